/** How much each word of a search counts. */

/** @import { Lexicon } from "./lexicon.js" */

export class Weights {
  #lexicon;

  /**
   * @param {Lexicon} lexicon
   * @param {(word: number) => number} of The weight of one word.
   */
  constructor(lexicon, of) {
    this.#lexicon = lexicon;
    this.of = of;
  }

  /** @param {number[]} words */
  sum(words) {
    return words.reduce((sum, word) => sum + this.of(word), 0);
  }

  /** @param {number[]} words */
  least(words) {
    return words.reduce((least, word) => Math.min(least, this.of(word)), Infinity);
  }

  /** @param {number[]} words */
  most(words) {
    return words.reduce((most, word) => Math.max(most, this.of(word)), 0);
  }

  /**
   * The weight that a guess finds at once.
   * @param {number} guess
   * @param {number[]} answers
   */
  hitBy(guess, answers) {
    return answers.includes(guess) ? this.of(guess) : 0;
  }

  /**
   * A function that gives the most weight that a guess and one more can find of these answers.
   * That is the heaviest word of each pattern.
   * @param {number[]} answers
   */
  foundInTwo(answers) {
    const heaviestFirst = answers.toSorted((a, b) => this.of(b) - this.of(a));
    const weights = heaviestFirst.map((answer) => this.of(answer));
    return (/** @type {number} */ guess) => this.#lexicon.patterns(guess, heaviestFirst, weights);
  }
}
