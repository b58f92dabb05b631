/** Every way of playing only words that still fit. Such a guess is legal in every mode. */

import { bucketsOf } from "./rules.js";

/** The ways grow faster than any power of the words, so a file could freeze the page. */
export class TooManyWays extends Error {}

/**
 * It takes the words that the player may pick, of which the game picks one in the net. It
 * remembers each set of words that it meets, so keep one for all of a game's positions.
 */
export class FreePlay {
  /** @type {Map<string, number[]>} */
  #histograms = new Map();
  /** @type {Set<string>} */
  #safe = new Set();
  #answers;
  #net;
  #effort;
  #weight;

  /**
   * @param {Set<string>} answers
   * @param {Set<string>} net
   * @param {number} effort The patterns that it may work out.
   * @param {(word: string) => number} weight
   */
  constructor(answers, net, effort, weight = (word) => Number(answers.has(word))) {
    this.#weight = weight;
    this.#answers = answers;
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
    if (words.length <= guessesLeft) return [];
    if (guessesLeft <= 0) {
      const within = (/** @type {Set<string>} */ set) => words.filter((word) => set.has(word));
      return [...within(this.#answers), ...within(this.#net)].slice(0, 1);
    }
    const key = `${guessesLeft} ${words.join(" ")}`;
    if (this.#safe.has(key)) return [];
    for (const guess of words) {
      for (const bucket of this.#buckets(guess, words, this.#net)) {
        const rest = this.losingGame(bucket, guessesLeft - 1);
        if (rest.length > 0) return [guess, ...rest];
      }
    }
    this.#safe.add(key);
    return [];
  }

  /**
   * Item `i` is the expected weight of the games that end after `i + 1` more guesses,
   * when each guess is drawn uniformly.
   * @param {string[]} words
   * @returns {number[]}
   */
  histogram(words) {
    const share = words.reduce((sum, word) => sum + this.#weight(word), 0) / words.length;
    if (words.length <= 2) return share > 0 ? words.map(() => share) : [];
    const key = words.join(" ");
    let histogram = this.#histograms.get(key);
    if (!histogram) {
      const buckets = words.flatMap((guess) => this.#buckets(guess, words, this.#answers));
      const below = buckets.map((bucket) => this.histogram(bucket));
      histogram = share > 0 ? [share, ...meanHistogram(below, words.length)] : [];
      this.#histograms.set(key, histogram);
    }
    return histogram;
  }

  /**
   * @param {string} guess
   * @param {string[]} words
   * @param {Set<string>} hidden Only a bucket with one of these can happen.
   */
  #buckets(guess, words, hidden) {
    this.#effort -= words.length;
    if (this.#effort < 0) throw new TooManyWays();
    const buckets = [...bucketsOf(guess, words).values()];
    return buckets.filter((bucket) => bucket.some((word) => hidden.has(word)));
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
