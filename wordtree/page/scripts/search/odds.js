/** For a position that loses: the guess that goes on to lose the fewest answers. */

import { keyOf } from "./verdict.js";
import { members } from "./word-sets.js";

/** @import { Lexicon, Node } from "./lexicon.js" */
/** @import { Verdicts } from "./verdict.js" */

/**
 * Some way of playing on from `guess` loses no more than `lost`.
 * @typedef {{guess: number, lost: number}} Gamble
 */

export class Odds {
  /** @type {Map<string, number>} */
  #memo = new Map();
  #lexicon;
  #verdicts;
  #ranked;

  /**
   * @param {Lexicon} lexicon
   * @param {Verdicts} verdicts
   * @param {(node: Node) => number[]} ranked Good guesses, in the order that breaks ties.
   */
  constructor(lexicon, verdicts, ranked) {
    this.#lexicon = lexicon;
    this.#verdicts = verdicts;
    this.#ranked = ranked;
  }

  /**
   * Each gamble is better than the last. If `width` is Infinity, no guess beats the final one.
   * @param {Node} node
   * @param {number} width How many guesses to try. Below them, half as many at each step.
   * @returns {Generator<Gamble>}
   */
  *gambles(node, width) {
    const least = this.floor(node);
    let lost = node.answers.length;
    for (const guess of this.#guesses(node, width)) {
      const after = this.#lostAfter(node, guess, Math.ceil(width / 2), lost);
      if (after >= lost) continue;
      lost = after;
      yield { guess, lost };
      if (lost === least) return;
    }
  }

  /**
   * No way of playing loses fewer: each of some cores with no answer in common costs one.
   * @param {Node} node
   * @returns {number}
   */
  floor(node) {
    if (node.left <= 1) return node.answers.length - node.left;
    const core = this.#verdicts.coreOf(node);
    if (!core) return 0;
    const answers = node.answers.filter((answer) => !core.answers.includes(answer));
    return 1 + this.floor({ ...node, answers });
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
    if (left === 1) return answers.length - Number(answers.includes(guess));
    if (left === 2) return answers.length - this.#lexicon.patterns(guess, answers);
    const buckets = this.#lexicon.buckets(guess, answers).filter(({ length }) => length >= left);
    const children = buckets.map((bucket) => this.#lexicon.child(node, guess, bucket));
    const floors = children.map((child) => this.floor(child));
    let lost = floors.reduce((sum, floor) => sum + floor, 0);
    for (const [index, child] of children.entries()) {
      if (lost < enough && floors[index] > 0) lost += this.#lostIn(child, width) - floors[index];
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
      lost = Math.min(...Array.from(this.gambles(node, width), (gamble) => gamble.lost));
      this.#memo.set(key, lost);
    }
    return lost;
  }
}
