/**
 * Free play at random: how many games are still going after each guess.
 *
 * The player draws each guess evenly from the m words that fit. So the game of each of them goes on
 * with the chance 1 - 1/m, and each pick's buckets are reached with the chance 1/m. A million sets
 * can follow one opener, so a set is a string with one character for each word's number, and equal
 * sets are played as one.
 */

import { TooManyWays } from "./free-play.js";

/** @import { Game } from "./game.js" */

const MOST_WORDS = 2 ** 16; // The characters that there are.
const MOST_SETS = 4e6; // Of one turn. This bounds the memory.
const PATTERNS_BETWEEN_PAUSES = 1e6;

export class RandomPlay {
  /**
   * Item `i` is the expected weight of the games that `i` guesses leave unwon. There is an item
   * for each number of guesses that can leave a word of the net so, though that weighs nothing.
   * @type {number[]}
   */
  unwon = [];
  /** @type {Map<string, number>[]} By the guesses played: each set, with its chance. */
  #waiting = [];
  #numbers;
  #weights;
  #isInNet;
  #patternOf;
  #effort;

  /**
   * @param {Game} game
   * @param {number} effort The patterns that it may work out.
   */
  constructor(game, effort) {
    if (game.free.length > MOST_WORDS) throw new TooManyWays();
    this.#numbers = new Map(game.free.map((word, number) => [word, number]));
    this.#weights = game.free.map((word) => game.weight(word));
    this.#isInNet = game.free.map((word) => game.setOf(game.net).has(word));
    this.#patternOf = numberedPatterns(game.free, game.length);
    this.#effort = effort;
  }

  /**
   * @param {number} played
   * @param {number} weight Of games that so many guesses leave unwon.
   */
  count(played, weight) {
    this.unwon[played] = (this.unwon[played] ?? 0) + weight;
  }

  /**
   * After so many guesses, and with this chance, the player is left to pick from these words.
   * @param {number} played
   * @param {string[]} words
   * @param {number} chance
   */
  leave(played, words, chance) {
    const numbers = words.map((word) => this.#numbers.get(word) ?? 0);
    if (numbers.length > 1) this.#reach(played, numbers, chance);
  }

  /** Play all that was left to its end. It yields now and then, so that the page can be drawn. */
  *play() {
    let sincePause = 0;
    for (const [played, sets] of this.#waiting.entries()) {
      for (const [set, chance] of sets ?? []) {
        this.#pick(played, set, chance / set.length);
        sincePause += set.length ** 2;
        if (sincePause < PATTERNS_BETWEEN_PAUSES) continue;
        sincePause = 0;
        yield;
      }
      sets?.clear();
    }
  }

  /**
   * @param {number} played
   * @param {number[]} words Two or more.
   * @param {number} chance
   */
  #reach(played, words, chance) {
    if (!words.some((word) => this.#isInNet[word])) return;
    const weight = words.reduce((sum, word) => sum + this.#weights[word], 0);
    this.count(played + 1, chance * weight * (1 - 1 / words.length));
    if (words.length === 2) return; // The other word is found next.
    this.#waiting[played] ??= new Map();
    const [sets, set] = [this.#waiting[played], String.fromCharCode(...words)];
    const before = sets.get(set);
    if (before === undefined) this.#effort -= words.length ** 2;
    if (this.#effort < 0 || sets.size > MOST_SETS) throw new TooManyWays();
    sets.set(set, (before ?? 0) + chance);
  }

  /**
   * @param {number} played
   * @param {string} set
   * @param {number} chance Of each pick.
   */
  #pick(played, set, chance) {
    const dealt = new Float64Array(set.length);
    for (let pick = 0; pick < set.length; pick++) {
      for (let at = 0; at < set.length; at++) {
        const word = set.charCodeAt(at);
        dealt[at] = this.#patternOf(set.charCodeAt(pick), word) * MOST_WORDS + word;
      }
      dealt.sort(); // Now each bucket is a run of words.
      let bucket = [];
      for (let at = 0; at < set.length; at++) {
        const word = dealt[at] % MOST_WORDS;
        bucket.push(word);
        if (dealt[at + 1] < dealt[at] - word + MOST_WORDS) continue;
        if (bucket.length > 1) this.#reach(played + 1, bucket, chance);
        bucket = [];
      }
    }
  }
}

/**
 * `patternOf` for words by their numbers, with a pattern as a number too: some ten times as fast.
 * @param {string[]} words
 * @param {number} length
 */
function numberedPatterns(words, length) {
  const spelt = [...words.join("")];
  const alphabet = new Map(Array.from(new Set(spelt), (letter, number) => [letter, number]));
  const letters = Uint32Array.from(spelt, (letter) => alphabet.get(letter) ?? 0);
  const unmatched = new Uint8Array(alphabet.size);
  return (/** @type {number} */ guess, /** @type {number} */ answer) => {
    const tried = guess * length;
    const hidden = answer * length;
    let pattern = 0;
    for (let place = 0; place < length; place++) {
      if (letters[tried + place] !== letters[hidden + place]) unmatched[letters[hidden + place]]++;
    }
    for (let place = 0; place < length; place++) {
      const letter = letters[tried + place];
      pattern *= 3;
      if (letter === letters[hidden + place]) {
        pattern += 2;
      } else if (unmatched[letter] > 0) {
        pattern += 1;
        unmatched[letter]--;
      }
    }
    for (let place = 0; place < length; place++) unmatched[letters[hidden + place]] = 0;
    return pattern;
  };
}
