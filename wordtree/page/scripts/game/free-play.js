/** Every way of playing only answers that still fit. Such a guess is legal in every mode. */

import { bucketsOf } from "./rules.js";

/** The ways grow faster than any power of the answers, so a file could freeze the page. */
export class TooManyWays extends Error {}

/** It remembers each set of answers that it meets, so keep one for all of a game's positions. */
export class FreePlay {
  /** @type {Map<string, number[]>} */
  #histograms = new Map();
  /** @type {Set<string>} */
  #safe = new Set();
  #effort;

  /** @param {number} effort The patterns that it may work out. */
  constructor(effort) {
    this.#effort = effort;
  }

  /**
   * Guesses that each fit and use up the game, then its answer. Empty if there are none.
   * @param {string[]} answers
   * @param {number} guessesLeft
   * @returns {string[]}
   */
  losingGame(answers, guessesLeft) {
    if (answers.length <= guessesLeft) return [];
    if (guessesLeft <= 0) return answers.slice(0, 1);
    const key = `${guessesLeft} ${answers.join(" ")}`;
    if (this.#safe.has(key)) return [];
    for (const guess of answers) {
      for (const bucket of this.#buckets(guess, answers)) {
        const rest = this.losingGame(bucket, guessesLeft - 1);
        if (rest.length > 0) return [guess, ...rest];
      }
    }
    this.#safe.add(key);
    return [];
  }

  /**
   * Item `i` is the expected number of games that end after `i + 1` more guesses, when each
   * guess is drawn uniformly.
   * @param {string[]} answers
   * @returns {number[]}
   */
  histogram(answers) {
    if (answers.length <= 2) return answers.map(() => 1);
    const key = answers.join(" ");
    let histogram = this.#histograms.get(key);
    if (!histogram) {
      const buckets = answers.flatMap((guess) => this.#buckets(guess, answers));
      const below = buckets.map((bucket) => this.histogram(bucket));
      histogram = [1, ...meanHistogram(below, answers.length)];
      this.#histograms.set(key, histogram);
    }
    return histogram;
  }

  /**
   * @param {string} guess
   * @param {string[]} answers
   */
  #buckets(guess, answers) {
    this.#effort -= answers.length;
    if (this.#effort < 0) throw new TooManyWays();
    return [...bucketsOf(guess, answers).values()];
  }
}

/**
 * The sum of the buckets' histograms, averaged over the guesses that made the buckets.
 * @param {number[][]} histograms
 * @param {number} guesses
 */
export function meanHistogram(histograms, guesses) {
  /** @type {number[]} */
  const sum = [];
  for (const histogram of histograms) {
    histogram.forEach((games, index) => {
      sum[index] = (sum[index] ?? 0) + games;
    });
  }
  return sum.map((games) => games / guesses);
}
