/** For a position that loses: the guess that goes on to lose the least weight of answers. */

import { keyOf } from "./verdict.js";
import { members } from "./word-sets.js";

/** @import { Lexicon, Node } from "./lexicon.js" */
/** @import { Verdicts } from "./verdict.js" */
/** @import { Weights } from "./weights.js" */

/**
 * Some way of playing on from `guess` loses no more than `lost`.
 * @typedef {{guess: number, lost: number}} Gamble
 */

/** How many guesses each attempt tries. Below them, it tries half as many at each step. */
const WIDTHS = [8, 32, Infinity];
const BUCKETS_IN_FULL = 8;

export class Odds {
  /** @type {Map<string, number>} */
  #memo = new Map();
  #lexicon;
  #verdicts;
  #weights;
  #ranked;

  /**
   * @param {Lexicon} lexicon
   * @param {Verdicts} verdicts
   * @param {Weights} weights
   * @param {(node: Node) => number[]} ranked Good guesses, in the order that breaks ties.
   */
  constructor(lexicon, verdicts, weights, ranked) {
    this.#lexicon = lexicon;
    this.#verdicts = verdicts;
    this.#weights = weights;
    this.#ranked = ranked;
  }

  /**
   * The best of a few guesses, and then of them all, for as long as the effort lasts.
   * @param {Node} node
   * @param {number} effort For each attempt.
   * @returns {Gamble & {isBest: boolean}}
   */
  best(node, effort) {
    let best = this.#byRote(node);
    const attempt = (/** @type {number} */ width) => {
      for (const gamble of this.#gambles(node, width, best.lost)) best = gamble;
      return width === Infinity || best.lost === 0;
    };
    const isBest = WIDTHS.some((width) => this.#verdicts.within(effort, () => attempt(width)));
    return { ...best, isBest };
  }

  /**
   * The same for a guess that is given. Many buckets have to share the effort.
   * @param {Node} node
   * @param {number} guess
   * @param {number} effort
   */
  after(node, guess, effort) {
    if (node.left <= 2) return { lost: this.#lostByRote(node, guess), isBest: true };
    const losing = this.#children(node, guess).filter((child) => this.#byRote(child).lost > 0);
    const share = Math.min(1, BUCKETS_IN_FULL / losing.length);
    const below = losing.map((child) => this.best(child, share * effort));
    return {
      lost: sum(below.map(({ lost }) => lost)),
      isBest: below.every(({ isBest }) => isBest),
    };
  }

  /**
   * Each guess is simply the first in rank. That takes no search, so there are always some odds.
   * @param {Node} node
   * @returns {Gamble}
   */
  #byRote(node) {
    const [guess] = this.#ranked(node);
    return { guess, lost: this.#lostByRote(node, guess) };
  }

  /**
   * With two guesses left or fewer, no way of playing on does better.
   * @param {Node} node
   * @param {number} guess
   * @returns {number}
   */
  #lostByRote(node, guess) {
    const [{ answers, left }, weights] = [node, this.#weights];
    if (left === 1) return weights.sum(answers) - weights.hitBy(guess, answers);
    if (left === 2) return weights.sum(answers) - weights.foundInTwo(guess, answers);
    const children = this.#children(node, guess);
    return sum(children.map((child) => this.#byRote(child).lost));
  }

  /**
   * Each gamble is better than the last. If `width` is Infinity, no guess beats the final one.
   * @param {Node} node
   * @param {number} width
   * @param {number} lost The first is better than this.
   * @returns {Generator<Gamble>}
   */
  *#gambles(node, width, lost) {
    // A floor costs as much as a wide search, so only the search of every guess takes one.
    const least = width === Infinity && lost > 0 ? this.#floor(node) : 0;
    if (lost === least) return;
    for (const guess of this.#guesses(node, width)) {
      const after = this.#lostAfter(node, guess, Math.ceil(width / 2), lost);
      if (after >= lost) continue;
      lost = after;
      yield { guess, lost };
      if (lost === least) return;
    }
  }

  /**
   * No way of playing loses less: of some cores with no answer in common, each costs one at least.
   * @param {Node} node
   * @returns {number}
   */
  #floor(node) {
    const weights = this.#weights;
    if (node.left === 1) return weights.sum(node.answers) - weights.most(node.answers);
    const core = this.#verdicts.coreOf(node);
    if (!core) return 0;
    const answers = node.answers.filter((answer) => !core.answers.includes(answer));
    return weights.least(core.answers) + this.#floor({ ...node, answers });
  }

  /**
   * The buckets that have too many answers to be tried in turn.
   * @param {Node} node
   * @param {number} guess
   */
  #children(node, guess) {
    const buckets = this.#lexicon.buckets(guess, node.answers);
    const open = buckets.filter(({ length }) => length >= node.left);
    return open.map((bucket) => this.#lexicon.child(node, guess, bucket));
  }

  /**
   * A guess that splits nothing need not be tried: it wastes a turn and can only add demands.
   * @param {Node} node
   * @param {number} width
   */
  *#guesses(node, width) {
    this.#verdicts.spend(2 * node.answers.length, 60);
    yield* this.#ranked(node).slice(0, width);
    if (width === Infinity) yield* members(this.#lexicon.splitters(node));
  }

  /**
   * Once it reaches `enough`, the count may be too low.
   * @param {Node} node
   * @param {number} guess
   * @param {number} width
   * @param {number} enough
   */
  #lostAfter(node, guess, width, enough) {
    const { answers, left } = node;
    this.#verdicts.spend((left > 2 ? 2 : 0.2) * (1 + answers.length / 8));
    if (left <= 2) return this.#lostByRote(node, guess);
    const children = this.#children(node, guess);
    const isExact = width === Infinity;
    const floors = children.map((child) => (isExact ? this.#floor(child) : 0));
    let lost = sum(floors);
    for (const [index, child] of children.entries()) {
      const isWon = isExact && floors[index] === 0;
      if (lost < enough && !isWon) lost += this.#lostIn(child, width) - floors[index];
    }
    return lost;
  }

  /**
   * @param {Node} node
   * @param {number} width
   */
  #lostIn(node, width) {
    const key = `${width} ${keyOf(node)}`;
    let lost = this.#memo.get(key);
    if (lost === undefined) {
      lost = Math.min(...Array.from(this.#gambles(node, width, Infinity), (gamble) => gamble.lost));
      this.#memo.set(key, lost);
    }
    return lost;
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
