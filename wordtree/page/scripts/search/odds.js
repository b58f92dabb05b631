/**
 * For a position that loses: the guess that goes on to lose the least weight of answers.
 *
 * It is a beam search with branch-and-bound, as `wordtree/engine/losses/search.py` is. Only the
 * search of every guess asks for verdicts, since one of those costs as much as a wide beam.
 */

import { sum } from "../game/words.js";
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
const WIDTHS = [8, 32, 128];
/** Of a beam's effort. Work on exact verdicts takes longer, and seldom ends in a large position. */
const SHARE_FOR_EXACTNESS = 1 / 25;
const PATTERNS_FOR_AN_EFFORT = 60;

export class Odds {
  /** @type {Map<string, {lost: number, isFound: boolean}>} A loss found, or one not beaten. */
  #memo = new Map();
  #lexicon;
  #verdicts;
  #weights;
  #favourites;

  /**
   * @param {Lexicon} lexicon
   * @param {Verdicts} verdicts
   * @param {Weights} weights
   * @param {(node: Node) => number[]} favourites Good guesses that are found with no search, in the
   *   order that breaks ties.
   */
  constructor(lexicon, verdicts, weights, favourites) {
    this.#lexicon = lexicon;
    this.#verdicts = verdicts;
    this.#weights = weights;
    this.#favourites = favourites;
  }

  /**
   * The best of a few guesses, and then of them all, for as long as the effort lasts.
   * @param {Node} node
   * @param {number} effort For each attempt.
   * @returns {Gamble & {isBest: boolean}}
   */
  best(node, effort) {
    let best = this.#byRote(node);
    const first = this.#favourites(node).slice(0, 3);
    /** @type {(width: number, share: number) => boolean} False if the effort ran out. */
    const search = (width, share) =>
      this.#verdicts.within(share * effort, () => {
        for (const gamble of this.#gambles(node, width, best.lost, first)) best = gamble;
        return true;
      }) ?? false;
    // A small position is settled at once. A larger one may be, once the beams have set a limit.
    if (search(Infinity, SHARE_FOR_EXACTNESS / 5)) return { ...best, isBest: true };
    const isBest =
      WIDTHS.every((width) => search(width, 1)) && search(Infinity, SHARE_FOR_EXACTNESS);
    return { ...best, isBest: isBest || best.lost === 0 };
  }

  /**
   * The least loss found after a given guess, and whether none is less. Its buckets share the effort.
   * @param {Node} node
   * @param {number} guess
   * @param {number} effort
   */
  after(node, guess, effort) {
    if (node.left <= 2) return { lost: this.#lostByRote(node, guess), isBest: true };
    const mayLose = (/** @type {Node} */ child) =>
      this.#verdicts.within(effort * SHARE_FOR_EXACTNESS, () => this.#verdicts.coreOf(child)) !==
      null;
    const losing = this.#lexicon.largeChildren(node, guess).filter(mayLose);
    const below = losing.map((child) => this.best(child, effort / losing.length));
    return {
      lost: sum(below.map(({ lost }) => lost)),
      isBest: below.every(({ isBest }) => isBest),
    };
  }

  /**
   * The gamble of always playing the first favourite. It takes no search, so there are always odds.
   * @param {Node} node
   * @returns {Gamble}
   */
  #byRote(node) {
    const [guess] = this.#favourites(node);
    return { guess, lost: this.#lostByRote(node, guess) };
  }

  /**
   * The weight lost by playing on by rote. With two guesses left or fewer, no way loses less.
   * @param {Node} node
   * @param {number} guess
   * @returns {number}
   */
  #lostByRote(node, guess) {
    const [{ answers, left }, weights] = [node, this.#weights];
    if (left === 1) return weights.sum(answers) - weights.hitBy(guess, answers);
    if (left === 2) return weights.sum(answers) - weights.foundInTwo(answers)(guess);
    const children = this.#lexicon.largeChildren(node, guess);
    return sum(children.map((child) => this.#byRote(child).lost));
  }

  /**
   * Yields ever better gambles. If `width` is Infinity, no guess beats the final one.
   * @param {Node} node
   * @param {number} width
   * @param {number} lost The first is better than this.
   * @param {number[]} first These guesses are tried before the others.
   * @returns {Generator<Gamble>}
   */
  *#gambles(node, width, lost, first) {
    const { answers, left } = node;
    const least = lost > 0 && width === Infinity ? this.#floor(node) : 0;
    if (lost <= least) return;
    // A guess that splits nothing need not be tried: it wastes a turn and can only add demands.
    const splitters = left > 1 ? members(this.#lexicon.splitters(node)) : answers;
    this.#verdicts.spend((splitters.length * answers.length) / PATTERNS_FOR_AN_EFFORT, 10);
    const [weight, foundInTwo] = [this.#weights.sum(answers), this.#weights.foundInTwo(answers)];
    const guesses = left > 2 ? this.#rated(splitters, answers).slice(0, width) : splitters;
    for (const guess of [...first, ...guesses]) {
      const after =
        left === 2 ? weight - foundInTwo(guess) : this.#lostAfter(node, guess, width, lost);
      if (after >= lost) continue;
      lost = after;
      yield { guess, lost };
      if (lost === least) return;
    }
  }

  /**
   * The guesses that split the answers best come first, and above all those that split the heavy.
   * @param {number[]} guesses
   * @param {number[]} answers
   */
  #rated(guesses, answers) {
    const mean = this.#weights.sum(answers) / answers.length;
    const shares = answers.map((answer) => this.#weights.of(answer) + mean);
    const rated = guesses.map((guess) => ({
      guess,
      crowding: this.#lexicon.crowding(guess, answers, shares),
    }));
    return rated.sort((a, b) => a.crowding - b.crowding).map(({ guess }) => guess);
  }

  /**
   * No way of playing loses less: of some cores with no answer in common, each costs one at least.
   * It is 0 only if the position can be won.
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
   * The weight that is lost after a guess. Once that reaches `enough`, the figure may be too low.
   * @param {Node} node
   * @param {number} guess
   * @param {number} width
   * @param {number} enough
   */
  #lostAfter(node, guess, width, enough) {
    if (node.left === 1) return this.#lostByRote(node, guess);
    this.#verdicts.spend(2 * (1 + node.answers.length / 8));
    const children = this.#lexicon.largeChildren(node, guess);
    children.sort((a, b) => b.answers.length - a.answers.length);
    const isExact = width === Infinity;
    const floors = children.map((child) => (isExact ? this.#floor(child) : 0));
    let lost = sum(floors);
    for (const [index, child] of children.entries()) {
      if (lost >= enough || (isExact && floors[index] === 0)) continue;
      const others = lost - floors[index];
      lost = others + this.#lostIn(child, Math.ceil(width / 2), enough - others);
    }
    return lost;
  }

  /**
   * The least loss that is found, if that is below `enough`. Otherwise it is `enough` or more.
   * @param {Node} node
   * @param {number} width
   * @param {number} enough
   */
  #lostIn(node, width, enough) {
    const key = `${node.left > 2 ? width : Infinity} ${keyOf(node)}`;
    const known = this.#memo.get(key);
    if (known && (known.isFound || known.lost >= enough)) return known.lost;
    let lost = enough;
    for (const gamble of this.#gambles(node, width, enough, [])) lost = gamble.lost;
    this.#memo.set(key, { lost, isFound: lost < enough });
    return lost;
  }
}
