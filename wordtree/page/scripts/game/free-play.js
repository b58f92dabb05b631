/** Every way of playing only words that still fit. Such a guess is legal in every mode. */

import { bucketsOf } from "./rules.js";

/** The ways grow faster than any power of the words, so a file could freeze the page. */
export class TooManyWays extends Error {}

/**
 * A search for a lost game, where the player may pick any word given but the answer is in the net.
 * It remembers each set of words that it meets, so keep one for all of a game's positions.
 */
export class FreePlay {
  /** @type {Set<string>} */
  #safe = new Set();
  #net;
  #effort;

  /**
   * @param {Set<string>} net
   * @param {number} effort The patterns that it may work out.
   */
  constructor(net, effort) {
    this.#net = net;
    this.#effort = effort;
  }

  /**
   * Guesses that each fit and use up the game, then its answer. Empty if there are none.
   * @param {string[]} words
   * @param {number} guessesLeft
   * @returns {string[]}
   */
  losingGame(words, guessesLeft) {
    if (words.length <= guessesLeft || longestGame(words) <= guessesLeft) return [];
    if (guessesLeft <= 0) return words.filter((word) => this.#net.has(word)).slice(0, 1);
    const key = `${guessesLeft} ${words.join(" ")}`;
    if (this.#safe.has(key)) return [];
    for (const guess of words) {
      for (const bucket of this.#buckets(guess, words)) {
        const rest = this.losingGame(bucket, guessesLeft - 1);
        if (rest.length > 0) return [guess, ...rest];
      }
    }
    this.#safe.add(key);
    return [];
  }

  /**
   * The guess's buckets that can happen: those with a word of the net.
   * @param {string} guess
   * @param {string[]} words
   */
  #buckets(guess, words) {
    this.#effort -= words.length;
    if (this.#effort < 0) throw new TooManyWays();
    const buckets = [...bucketsOf(guess, words).values()];
    return buckets.filter((bucket) => bucket.some((word) => this.#net.has(word)));
  }
}

/**
 * An upper bound on the guesses that these words take, as each guess fits. Some place is wrong in
 * every miss, and so has a new letter in each guess.
 * @param {string[]} words
 */
function longestGame(words) {
  const spelt = words.map((word) => [...word]);
  const places = spelt[0].map((_, place) => new Set(spelt.map((letters) => letters[place])));
  return Math.max(...places.map(({ size }) => size));
}
