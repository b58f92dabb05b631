/**
 * The guesses that are legal where a search starts, in the form that it needs. A word is its place
 * in the list, and a set of words is a bitset.
 *
 * A feature is a letter in a place, or a letter's first, second or later copy. A pattern says
 * exactly which of the guess's features the answer has. So two answers share a bucket unless the
 * guess has a feature that tells them apart.
 *
 * A demand is a feature that a later guess must have. In ultra mode, `~feature` is one that it
 * must lack.
 */

import { drop, has, lowestBit, members, obeying } from "./word-sets.js";

/** @import { Mode } from "../game/rules.js" */
/** @import { Rule } from "./word-sets.js" */

/**
 * A position: its answers in rising order, the guesses left, and its demands, the newest first.
 * @typedef {{answers: number[], left: number, demands: number[]}} Node
 */

const [BEST_LETTERS, ENOUGH] = [6, 60];

export class Lexicon {
  /** @type {Map<number, number>} From a letter and its place or copy, to that feature. */
  #named = new Map();
  /** @type {Int32Array[]} For each feature, the words that have it. */
  #having = [];
  /** @type {WeakMap<number[], Int32Array[]>} Those of `#having` that tell some answers apart. */
  #telling = new WeakMap();
  /** Each word's features in turn, `#width` to a word. */
  #features;
  #width;
  /** @type {number[]} For each label, the last call that met it. */
  #met = [];
  /** @type {number[]} For each label that `crowding` has met, how often. */
  #crowds = [];
  #calls = 0;
  #numbers;
  /** For each feature, how many words have it. */
  #sizes;
  /** The features, the commonest first. */
  #bySize;
  /** @type {number[]} For each feature, its letter's first copy. A word that has one has both. */
  #letters = [];
  #tally;
  #mode;

  /**
   * @param {string[]} words
   * @param {Mode} mode
   */
  constructor(words, mode) {
    this.words = words;
    this.all = this.setOf(words.keys());
    this.#mode = mode;
    this.#numbers = new Map(words.map((word, number) => [word, number]));
    this.#width = 2 * [...words[0]].length;
    this.#features = new Int32Array(words.length * this.#width);
    words.forEach((word, number) => {
      const features = this.#nameFeatures(word);
      for (const feature of features) this.#having[feature][number >> 5] |= 1 << number;
      this.#features.set(features, number * this.#width);
    });
    this.#tally = new Int32Array(this.#having.length);
    const sizes = this.#counts([...words.keys()]).slice();
    this.#sizes = sizes;
    this.#bySize = Int32Array.from(sizes.keys()).sort((a, b) => sizes[b] - sizes[a]);
  }

  /** @param {string[]} words Of the list, and in its order. */
  numbersOf(words) {
    return words.flatMap((word) => this.#numbers.get(word) ?? []);
  }

  /** @param {Iterable<number>} words */
  setOf(words) {
    const set = new Int32Array((this.words.length + 31) >> 5);
    for (const word of words) set[word >> 5] |= 1 << word;
    return set;
  }

  /**
   * The answers by their pattern, without the guess itself.
   * @param {number} guess
   * @param {number[]} answers
   */
  buckets(guess, answers) {
    /** @type {Map<number, number[]>} */
    const buckets = new Map();
    for (const answer of answers) {
      if (answer === guess) continue;
      const label = this.#label(guess, answer);
      buckets.get(label)?.push(answer) ?? buckets.set(label, [answer]);
    }
    return [...buckets.values()];
  }

  /**
   * Where a guess leads, for the bucket that holds these answers.
   * @param {Node} node
   * @param {number} guess
   * @param {number[]} answers
   * @returns {Node}
   */
  child({ left, demands }, guess, answers) {
    const added = [];
    for (let slot = 0; slot < this.#width && this.#mode !== "normal"; slot++) {
      const feature = this.#feature(guess, slot);
      const isHad = has(this.#having[feature], answers[0]);
      const demand = isHad ? feature : ~feature;
      const binds = (isHad || this.#mode === "ultra") && this.#sizes[feature] < this.words.length;
      if (binds && !demands.includes(demand)) added.push(demand);
    }
    const size = (/** @type {number} */ demand) => this.#sizes[demand < 0 ? ~demand : demand];
    added.sort((a, b) => size(a) - size(b));
    return { answers, left: left - 1, demands: [...added, ...demands] };
  }

  /**
   * Where a guess leads, for the buckets that have too many answers to be tried in turn.
   * @param {Node} node
   * @param {number} guess
   */
  largeChildren(node, guess) {
    const hard = this.buckets(guess, node.answers).filter(({ length }) => length >= node.left);
    return hard.map((bucket) => this.child(node, guess, bucket));
  }

  /**
   * The legal guesses that split the answers.
   * @param {Node} node
   * @param {Int32Array} among
   */
  splitters(node, among = this.all) {
    const [legal, idle] = [this.#legalRule(node), this.#keepersRule(node, node)];
    const live = among.slice();
    for (let at = 0; at < live.length; at++) live[at] = obeying(legal, live[at], at);
    return drop(live, idle);
  }

  /**
   * Drop the guesses that would leave all of `core` in one bucket, under all of its demands.
   * @param {Int32Array} live
   * @param {Node} node
   * @param {Node} core
   */
  dropKeepers(live, node, core) {
    drop(live, this.#keepersRule(node, core));
  }

  /**
   * Does every legal guess keep the position whole, or one of these cores?
   * @param {Node} node
   * @param {Node[]} cores
   * @param {number[]} only Further demands, which the guesses that are asked about meet.
   */
  isCovered(node, cores, only) {
    const legal = this.#legalRule({ ...node, demands: [...only, ...node.demands] });
    const rules = [this.#keepersRule(node, node)];
    for (let at = 0; at < this.all.length; at++) {
      let live = obeying(legal, this.all[at], at);
      for (let i = 0; live && i <= cores.length; i++) {
        rules[i] ??= this.#keepersRule(node, cores[i - 1]);
        live ^= obeying(rules[i], live, at);
      }
      if (live) return false;
    }
    return true;
  }

  /**
   * Of many live guesses, enough that have several of the letters which split the answers best.
   * @param {Int32Array} live
   * @param {number[]} answers
   */
  withBestLetters(live, answers) {
    if (members(live, 2 * ENOUGH).length < 2 * ENOUGH) return live;
    const weights = this.#weights(answers);
    const letters = [...new Set(this.#letters)].sort((a, b) => weights[b] - weights[a]);
    const best = letters.slice(0, BEST_LETTERS).map((letter) => this.#having[letter]);
    const [twice, thrice] = [this.setOf([]), this.setOf([])];
    for (let at = 0; at < live.length; at++) {
      for (let i = 0, once = 0; live[at] && i < best.length; i++) {
        const bits = best[i][at] & live[at];
        thrice[at] |= twice[at] & bits;
        twice[at] |= once & bits;
        once |= bits;
      }
    }
    return [thrice, twice].find((set) => members(set, ENOUGH).length >= ENOUGH) ?? live;
  }

  /**
   * A few live guesses that split the answers well, the best first.
   * @param {Int32Array} live
   * @param {number[]} answers
   */
  promising(live, answers, few = 12) {
    const [features, width, weights] = [this.#features, this.#width, this.#weights(answers)];
    /** @type {{guess: number, score: number}[]} */
    const best = [];
    let least = -1;
    for (let at = 0; at < live.length; at++) {
      for (let bits = live[at]; bits; bits &= bits - 1) {
        const guess = 32 * at + lowestBit(bits);
        let score = 0;
        for (let i = guess * width, end = i + width; i < end; i += 2) {
          score += weights[features[i]] + weights[features[i + 1]];
        }
        if (score <= least) continue;
        let place = Math.min(best.length, few - 1);
        for (; place > 0 && best[place - 1].score < score; place--) best[place] = best[place - 1];
        best[place] = { guess, score };
        if (best.length === few) least = best[few - 1].score;
      }
    }
    for (const item of best) item.score = this.patterns(item.guess, answers);
    return best.sort((a, b) => b.score - a.score).map(({ guess }) => guess);
  }

  /**
   * How many patterns a guess gets from these answers. With weights, each pattern counts as much as
   * the first answer that gives it.
   * @param {number} guess
   * @param {number[]} answers
   * @param {number[]} [weights] In the order of the answers.
   */
  patterns(guess, answers, weights) {
    const call = ++this.#calls;
    let patterns = 0;
    for (let at = 0; at < answers.length; at++) {
      const label = this.#label(guess, answers[at]);
      if (this.#met[label] !== call) patterns += weights ? weights[at] : 1;
      this.#met[label] = call;
    }
    return patterns;
  }

  /**
   * A number that is lower for a guess that splits better. Each answer adds its share for each
   * earlier answer in its bucket, and the first of a bucket takes some off.
   * @param {number} guess
   * @param {number[]} answers
   * @param {number[]} shares In the order of the answers.
   */
  crowding(guess, answers, shares) {
    const [call, counts, bonus] = [++this.#calls, this.#crowds, answers.length / 4];
    let crowding = 0;
    for (let at = 0; at < answers.length; at++) {
      const label = this.#label(guess, answers[at]);
      const before = this.#met[label] === call ? counts[label] : 0;
      const found = Number(before === 0) + Number(answers[at] === guess);
      crowding += shares[at] * (before - bonus * found);
      counts[label] = before + 1;
      this.#met[label] = call;
    }
    return crowding;
  }

  /**
   * How many features two words share.
   * @param {number} first
   * @param {number} second
   */
  likeness(first, second) {
    let shared = 0;
    for (let label = this.#label(first, second); label > 0; label >>>= 1) shared += label & 1;
    return shared;
  }

  /**
   * The groups of answers that differ in one place, and are too many to try in turn.
   * @param {Node} node
   */
  traps({ answers, left }) {
    const traps = [];
    const width = this.#width;
    for (let blank = 0; blank < width; blank += 2) {
      /** @type {Map<number, number[]>} A clash of keys makes a larger group, which is harmless. */
      const groups = new Map();
      for (const answer of answers) {
        let key = 0;
        for (let slot = 0; slot < width; slot += 2) {
          if (slot !== blank) key = (key * 997 + this.#feature(answer, slot)) & 0x3fffffff;
        }
        groups.get(key)?.push(answer) ?? groups.set(key, [answer]);
      }
      for (const group of groups.values()) {
        if (group.length > left && group.length < answers.length) traps.push(group);
      }
    }
    return traps;
  }

  /**
   * @param {Node} node
   * @returns {Rule}
   */
  #legalRule({ demands }) {
    return {
      all: demands.filter((demand) => demand >= 0).map((demand) => this.#having[demand]),
      none: demands.filter((demand) => demand < 0).map((demand) => this.#having[~demand]),
    };
  }

  /**
   * A guess keeps a core whole if it has no feature that tells its answers apart. Those answers
   * meet the core's demands, so a guess brings one about exactly if it has that feature.
   * @param {Node} node
   * @param {Node} core
   * @returns {Rule}
   */
  #keepersRule(node, { answers, demands }) {
    let none = this.#telling.get(answers);
    if (!none) {
      const counts = this.#counts(answers);
      none = [];
      // A common feature settles most words at once, and a letter that tells stands for its places.
      for (const feature of this.#bySize) {
        if (counts[feature] === 0 || counts[feature] === answers.length) continue;
        const letter = this.#letters[feature];
        if (letter === feature || counts[letter] === answers.length) {
          none.push(this.#having[feature]);
        }
      }
      this.#telling.set(answers, none);
    }
    const added = demands.filter((demand) => !node.demands.includes(demand));
    return { all: added.map((demand) => this.#having[demand < 0 ? ~demand : demand]), none };
  }

  /**
   * @param {number} word
   * @param {number} slot
   */
  #feature(word, slot) {
    return this.#features[word * this.#width + slot];
  }

  /**
   * For each place, its letter there, and which copy of the letter that is.
   * @param {string} word
   */
  #nameFeatures(word) {
    const letters = Array.from(word, (letter) => letter.codePointAt(0) ?? 0);
    const features = [];
    for (const [place, letter] of letters.entries()) {
      let copies = 0;
      for (let before = 0; before < place; before++) copies += Number(letters[before] === letter);
      for (const name of [64 * letter + place, 64 * letter + 32 + copies]) {
        if (!this.#named.has(name)) this.#named.set(name, this.#having.push(this.setOf([])) - 1);
        features.push(this.#named.get(name) ?? 0);
      }
      const first = this.#named.get(64 * letter + 32) ?? 0;
      this.#letters[features[2 * place]] = this.#letters[features[2 * place + 1]] = first;
    }
    return features;
  }

  /**
   * A bit for each of the guess's features that the answer has.
   * @param {number} guess
   * @param {number} answer
   */
  #label(guess, answer) {
    let label = 0;
    for (let slot = 0; slot < this.#width; slot++) {
      label = 2 * label + has(this.#having[this.#feature(guess, slot)], answer);
    }
    return label;
  }

  /**
   * For each feature, how many pairs of these answers it tells apart. It overwrites `#counts`.
   * @param {number[]} answers
   */
  #weights(answers) {
    const weights = this.#counts(answers);
    for (let at = 0; at < weights.length; at++) weights[at] *= answers.length - weights[at];
    return weights;
  }

  /**
   * For each feature, how many of these answers have it. The next call overwrites it.
   * @param {number[]} answers
   */
  #counts(answers) {
    const [features, width, counts] = [this.#features, this.#width, this.#tally.fill(0)];
    for (const answer of answers) {
      for (let i = answer * width; i < (answer + 1) * width; i++) counts[features[i]]++;
    }
    return counts;
  }
}
