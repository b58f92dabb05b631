/**
 * Is a guess as good as a tree's? It is if every word can be found after it, and the answers in no
 * more guesses in all, by weight. This looks for such a way to play on, and proves nothing else.
 */

import { sum } from "../game/words.js";
import { keyOf } from "./verdict.js";
import { members } from "./word-sets.js";

/** @import { Lexicon, Node } from "./lexicon.js" */
/** @import { Verdicts } from "./verdict.js" */
/** @import { Weights } from "./weights.js" */

/** With more answers than this, only the guesses that are ranked first are tried. */
const MOST_FOR_EVERY_GUESS = 12;

export class Totals {
  /** @type {Map<string, {total: number, isFound: boolean}>} A total found, or one not beaten. */
  #memo = new Map();
  #lexicon;
  #verdicts;
  #weights;
  #ranked;

  /**
   * @param {Lexicon} lexicon
   * @param {Verdicts} verdicts
   * @param {Weights} weights A word of the net that is no answer weighs 0.
   * @param {(node: Node, answers: number[]) => number[]} ranked Good guesses, the best first.
   */
  constructor(lexicon, verdicts, weights, ranked) {
    this.#lexicon = lexicon;
    this.#verdicts = verdicts;
    this.#weights = weights;
    this.#ranked = ranked;
  }

  /**
   * The total of some way to play that starts with this guess, if one below `enough` is found.
   * Otherwise it returns `enough` or more.
   * @param {Node} node
   * @param {number} guess
   * @param {number} enough
   * @returns {number}
   */
  after(node, guess, enough) {
    this.#verdicts.spend(0.2 * (1 + node.answers.length / 8));
    const buckets = this.#lexicon.buckets(guess, node.answers);
    let total = this.#weights.sum(node.answers) + sum(buckets.map((words) => this.#floor(words)));
    for (const bucket of buckets) {
      if (total >= enough) break;
      const rest = total - this.#floor(bucket);
      total = rest + this.#least(this.#lexicon.child(node, guess, bucket), enough - rest);
    }
    return total;
  }

  /**
   * The least total found for a position, if that is below `enough`. Otherwise `enough` or more.
   * @param {Node} node
   * @param {number} enough
   */
  #least(node, enough) {
    const floor = this.#floor(node.answers);
    if (node.answers.length <= 2) return node.answers.length <= node.left ? floor : Infinity;
    const key = keyOf(node);
    const known = this.#memo.get(key);
    if (known && (known.isFound || known.total >= enough)) return known.total;
    if (this.#verdicts.coreOf(node)) return Infinity;
    if (floor === 0) return 0;
    let best = enough;
    const answers = node.answers.filter((word) => this.#weights.of(word) > 0);
    for (const guess of this.#guesses(node, answers, () => best)) {
      best = Math.min(best, this.after(node, guess, best));
      if (best === floor) break;
    }
    this.#memo.set(key, { total: best, isFound: best < enough });
    return best;
  }

  /**
   * Yields the guesses worth trying. One that is no answer finds none in fewer than two guesses.
   * @param {Node} node
   * @param {number[]} answers
   * @param {() => number} best The total to beat, as it falls.
   */
  *#guesses(node, answers, best) {
    const isFew = answers.length <= MOST_FOR_EVERY_GUESS;
    if (isFew) yield* answers;
    const isOfUse = () => best() > 2 * this.#weights.sum(answers);
    if (isFew && !isOfUse()) return;
    this.#verdicts.spend(2 * answers.length, 60);
    yield* this.#ranked(node, answers);
    for (const guess of isFew && isOfUse() ? members(this.#lexicon.splitters(node)) : []) {
      if (!isOfUse()) return;
      yield guess;
    }
  }

  /**
   * A lower bound on the total: one word may be hit at once, and the others take two guesses.
   * @param {number[]} words
   */
  #floor(words) {
    return 2 * this.#weights.sum(words) - this.#weights.most(words);
  }
}
