/**
 * Free play at random: how many games are still going after each guess, if none is a slip.
 *
 * The player draws each guess evenly from the m best of the words that fit, so each pick's buckets
 * are reached with the chance 1/m. A million sets can follow one opener, so a set is a string with
 * one character for each word's number, and equal sets are played as one.
 *
 * Only a free pick can be a slip. So games are counted by how many of their guesses the card named,
 * which is `told` below.
 */

import { TooManyWays } from "./free-play.js";
import { pickRank } from "./habit.js";

/** @import { Game } from "./game.js" */

/** @typedef {{guess: number, done: number}} Stage The guess being played, and the share done. */

const MOST_WORDS = 2 ** 16; // The characters that there are.
const MOST_SETS = 4e6; // Of one turn. This bounds the memory.
const FEW = 4; // To play so few words again is quicker than to look them up.
const PATTERNS_BETWEEN_PAUSES = 2e5;

export class RandomPlay {
  /**
   * Item `i` is the expected weight of the games that `i` guesses leave unwon. There is an item
   * for each number of guesses that can leave a word of the net so, though that weighs nothing.
   * @type {number[]}
   */
  unwon = [];
  /** @type {number[][]} The expected weight of the games won, by `told` and by their guesses. */
  won = [];
  /** @type {Map<string, number>[]} By the guesses played: `told` and a set, with their chance. */
  #waiting = [];
  /** By bucket number, while a pick is dealt: its first word, its bucket, and the pick that last gave it. */
  #firsts;
  /** @type {(number[] | null)[]} */
  #buckets;
  #lastPicks;
  #picks = 0;
  /**
   * For each pick, the numbers that its patterns have been given, and each word's if it is known.
   * They count from 1. Long words have too many patterns to serve as numbers themselves.
   * @type {{numbers: Map<number, number>, row: Uint8Array | Uint16Array}[]}
   */
  #table;
  #rowType;
  #numbers;
  #weights;
  #ranks;
  #isInNet;
  #patternOf;
  #effort;

  /**
   * @param {Game} game
   * @param {number} effort The patterns that it may work out.
   * @param {(word: string) => number} weigh
   * @param {string[]} net The words whose games are played.
   */
  constructor(game, effort, weigh, net) {
    if (game.free.length > MOST_WORDS) throw new TooManyWays();
    this.#numbers = new Map(game.free.map((word, number) => [word, number]));
    this.#weights = game.free.map(weigh);
    this.#ranks = game.id.habit ? game.free.map((word) => pickRank(game, word)) : null;
    const hidden = new Set(net);
    this.#isInNet = game.free.map((word) => hidden.has(word));
    this.#patternOf = numberedPatterns(game.free, game.length);
    this.#effort = effort;
    this.#table = Array.from({ length: game.free.length });
    const mostBuckets = Math.min(3 ** game.length, game.free.length);
    this.#rowType = mostBuckets < 256 ? Uint8Array : Uint16Array;
    this.#firsts = new Uint16Array(mostBuckets + 1);
    this.#buckets = Array.from(this.#firsts, () => null);
    this.#lastPicks = new Float64Array(mostBuckets + 1);
  }

  /**
   * @param {number} played
   * @param {number} weight Of games that so many guesses leave unwon.
   */
  count(played, weight) {
    this.unwon[played] = (this.unwon[played] ?? 0) + weight;
  }

  /**
   * @param {number} guesses
   * @param {number} told
   * @param {number} weight Of games that are won with the last of so many guesses.
   */
  win(guesses, told, weight) {
    this.won[told] ??= [];
    this.won[told][guesses] = (this.won[told][guesses] ?? 0) + weight;
  }

  /**
   * After so many guesses, and with this chance, the player is left to pick from these words.
   * @param {number} played
   * @param {number} told
   * @param {string[]} words
   * @param {number} chance
   */
  leave(played, told, words, chance) {
    const numbers = words.map((word) => this.#numbers.get(word) ?? 0);
    this.win(played + 1, told, chance * this.#weightOf(numbers));
    if (numbers.length > 1) this.#reach(played, told, numbers, chance);
  }

  /**
   * Play all that was left to its end. It yields now and then, so that the page can be drawn.
   * @returns {Generator<Stage>}
   */
  *play() {
    for (const [played, sets] of this.#waiting.entries()) {
      let [all, done, pausedAt] = [0, 0, 0];
      for (const set of sets?.keys() ?? []) all += set.length ** 2;
      for (const [set, chance] of sets ?? []) {
        const words = [];
        for (let at = 1; at < set.length; at++) words.push(set.charCodeAt(at));
        this.#pick(played, set.charCodeAt(0), words, chance);
        done += set.length ** 2;
        if (done - pausedAt < PATTERNS_BETWEEN_PAUSES) continue;
        pausedAt = done;
        yield { guess: played + 1, done: done / all };
      }
      sets?.clear();
    }
  }

  /**
   * The games of these words have been counted as won by the next pick. Those that it misses are
   * moved on to the pick after that.
   * @param {number} played
   * @param {number} told
   * @param {number[]} words Two or more.
   * @param {number} chance
   */
  #reach(played, told, words, chance) {
    const [weight, picks] = [this.#weightOf(words), this.#best(words)];
    const canGoOn = (/** @type {number} */ word) =>
      this.#isInNet[word] && (picks.length > 1 || word !== picks[0]);
    if (!words.some(canGoOn)) return;
    const missed = chance * (weight - this.#weightOf(picks) / picks.length);
    this.count(played + 1, missed);
    this.win(played + 1, told, -missed);
    this.win(played + 2, told, missed);
    if (words.length === 2) return; // The other word is found next.
    if (words.length <= FEW) return this.#pick(played, told, words, chance);
    this.#waiting[played] ??= new Map();
    const [sets, set] = [this.#waiting[played], String.fromCharCode(told, ...words)];
    const before = sets.get(set);
    if (before === undefined) this.#effort -= picks.length * words.length;
    if (this.#effort < 0 || sets.size > MOST_SETS) throw new TooManyWays();
    sets.set(set, (before ?? 0) + chance);
  }

  /**
   * Play each of the best words in turn.
   * @param {number} played
   * @param {number} told
   * @param {number[]} words
   * @param {number} chance
   */
  #pick(played, told, words, chance) {
    const picks = this.#best(words);
    for (const pick of picks) {
      for (const bucket of this.#deal(pick, words)) {
        this.#reach(played + 1, told, bucket, chance / picks.length);
      }
    }
  }

  /** @param {number[]} words */
  #best(words) {
    const ranks = this.#ranks;
    if (!ranks) return words;
    const best = words.reduce((most, word) => Math.max(most, ranks[word]), 0);
    return words.filter((word) => ranks[word] === best);
  }

  /** @param {number[]} words */
  #weightOf(words) {
    let weight = 0;
    for (const word of words) weight += this.#weights[word];
    return weight;
  }

  /**
   * The buckets of two words or more. Most have one, and those are never made.
   * @param {number} pick
   * @param {number[]} words
   */
  #deal(pick, words) {
    const dealt = [];
    this.#table[pick] ??= { numbers: new Map(), row: new this.#rowType(this.#weights.length) };
    const { numbers, row } = this.#table[pick];
    this.#picks++;
    for (const word of words) {
      if (word === pick) continue;
      row[word] ||= numberIn(numbers, this.#patternOf(pick, word));
      const pattern = row[word];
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
 * The number of a pattern, which is the next one if it has none yet.
 * @param {Map<number, number>} numbers
 * @param {number} pattern
 */
function numberIn(numbers, pattern) {
  if (!numbers.has(pattern)) numbers.set(pattern, numbers.size + 1);
  return numbers.get(pattern) ?? 0;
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
