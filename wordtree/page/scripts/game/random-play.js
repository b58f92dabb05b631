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
const FEW = 4; // To play so few words again is quicker than to look them up.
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
  /** By pattern, while a pick is dealt: its first word, its bucket, and the pick that last gave it. */
  #firsts;
  /** @type {(number[] | null)[]} */
  #buckets;
  #lastPicks;
  #picks = 0;
  /** @type {(Uint8Array | Uint16Array)[]} By pick and word: 1 more than the pattern, once it is known. */
  #table;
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
    this.#table = Array.from({ length: game.free.length });
    this.#firsts = new Uint16Array(3 ** game.length);
    this.#buckets = Array.from(this.#firsts, () => null);
    this.#lastPicks = new Float64Array(3 ** game.length);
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
        const words = [];
        for (let at = 0; at < set.length; at++) words.push(set.charCodeAt(at));
        this.#pick(played, words, chance);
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
    let weight = 0;
    for (const word of words) weight += this.#weights[word];
    if (weight === 0 && !words.some((word) => this.#isInNet[word])) return;
    this.count(played + 1, chance * weight * (1 - 1 / words.length));
    if (words.length === 2) return; // The other word is found next.
    if (words.length <= FEW) return this.#pick(played, words, chance);
    this.#waiting[played] ??= new Map();
    const [sets, set] = [this.#waiting[played], String.fromCharCode(...words)];
    const before = sets.get(set);
    if (before === undefined) this.#effort -= words.length ** 2;
    if (this.#effort < 0 || sets.size > MOST_SETS) throw new TooManyWays();
    sets.set(set, (before ?? 0) + chance);
  }

  /**
   * Play each of the words in turn.
   * @param {number} played
   * @param {number[]} words
   * @param {number} chance
   */
  #pick(played, words, chance) {
    for (const pick of words) {
      for (const bucket of this.#deal(pick, words)) {
        this.#reach(played + 1, bucket, chance / words.length);
      }
    }
  }

  /**
   * The buckets of two words or more. Most have one, and those are never made.
   * @param {number} pick
   * @param {number[]} words
   */
  #deal(pick, words) {
    const dealt = [];
    const size = this.#weights.length;
    this.#table[pick] ??= this.#firsts.length < 256 ? new Uint8Array(size) : new Uint16Array(size);
    const row = this.#table[pick];
    this.#picks++;
    for (const word of words) {
      if (word === pick) continue;
      row[word] ||= 1 + this.#patternOf(pick, word);
      const pattern = row[word] - 1;
      const bucket = this.#buckets[pattern];
      if (this.#lastPicks[pattern] !== this.#picks) {
        this.#lastPicks[pattern] = this.#picks;
        this.#firsts[pattern] = word;
        this.#buckets[pattern] = null;
      } else if (bucket) {
        bucket.push(word);
      } else {
        const pair = [this.#firsts[pattern], word];
        this.#buckets[pattern] = pair;
        dealt.push(pair);
      }
    }
    return dealt;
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
