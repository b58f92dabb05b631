/** A game with its words: `wordtree/model/game.py` in small. */

import { fitting } from "./position.js";
import { brokenRule, movesText } from "./rules.js";
import { capitals, cleanWord, count, lengthOf, sorted, withoutAccents } from "./words.js";

/** @import { Position } from "./position.js" */
/** @import { Mode, Move } from "./rules.js" */

/**
 * Only a user's own list has its words here.
 * @typedef {{name: string, count: number, sha256: string, words: string[] | null}} ListId
 */

/**
 * What a file records of a game. A set is null if it is the default.
 * @typedef {object} GameId
 * @property {Mode} mode
 * @property {number} maxGuesses
 * @property {ListId} answers
 * @property {ListId} guesses
 * @property {ListId | null} net
 * @property {ListId | null} vocabulary
 * @property {ListId | null} free
 * @property {string[]} ban
 * @property {boolean} ignoreAccents
 */

/** @typedef {{common: Set<string>, dictionary: Set<string>}} NamedSets */

const POSITIONS_KEPT = 50;

export class Game {
  /** @type {Map<string, string[]>} */
  #fitting = new Map();
  /** @type {Map<string[], Set<string>>} */
  #sets = new Map();

  /**
   * Every list of words is in alphabetical order.
   * @param {GameId} id
   * @param {string[]} answers
   * @param {string[] | null} guesses Null if the page lacks the list.
   * @param {NamedSets} named
   */
  constructor(id, answers, guesses, named) {
    this.id = id;
    this.mode = id.mode;
    this.maxGuesses = id.maxGuesses;
    this.length = lengthOf(answers[0]);
    this.named = named;
    this.answers = answers;
    this.guesses = guesses;
    /** The words that must be won. */
    this.net = this.#chosen(id.net, answers);
    /** The words that the player may pick, where a sheet leaves the choice open. */
    this.free = this.#chosen(id.free, this.net);
    /** The words that a strategy may choose, before the ban. Null for any guess. */
    this.vocabulary = id.vocabulary && this.#chosen(id.vocabulary, answers);
  }

  /**
   * Without the guess list, any word of the right length is one.
   * @param {string} word
   */
  isGuess(word) {
    return this.guesses ? this.setOf(this.guesses).has(word) : lengthOf(word) === this.length;
  }

  /** @param {string[]} words One of the game's lists. */
  setOf(words) {
    const set = this.#sets.get(words) ?? new Set(words);
    this.#sets.set(words, set);
    return set;
  }

  /**
   * Those of these words that are answers.
   * @param {string[]} words
   */
  answersAmong(words) {
    return words.filter((word) => this.setOf(this.answers).has(word));
  }

  /**
   * 0 for a common word, 1 for another of the dictionary, and 2 for the rest.
   * @param {string} word
   */
  rarity(word) {
    return this.named.common.has(word) ? 0 : this.named.dictionary.has(word) ? 1 : 2;
  }

  /**
   * The answers, and then the other words from common to rare.
   * @param {string[]} words
   */
  likeliestFirst(words) {
    const answers = this.setOf(this.answers);
    const order = (/** @type {string} */ word) => (answers.has(word) ? -1 : this.rarity(word));
    return words.toSorted((a, b) => order(a) - order(b));
  }

  /**
   * A player's word, as the lists spell it.
   * @param {string} text
   */
  spelt(text) {
    return this.id.ignoreAccents ? withoutAccents(cleanWord(text)) : cleanWord(text);
  }

  /**
   * All the words that the page knows and that fit these moves.
   * @param {Move[]} moves
   * @returns {string[]}
   */
  fitting(moves) {
    if (moves.length === 0) return this.guesses ?? this.free;
    const key = movesText(moves);
    const words =
      this.#fitting.get(key) ?? fitting(this.fitting(moves.slice(0, -1)), moves.slice(-1));
    if (this.#fitting.size > POSITIONS_KEPT) this.#fitting.clear();
    this.#fitting.set(key, words);
    return words;
  }

  /**
   * @param {Move[]} moves
   * @returns {Position}
   */
  positionAfter(moves) {
    const net = this.setOf(this.net);
    const words = fitting(this.free, moves);
    const [answers, others] = [true, false].map((is) => words.filter((w) => net.has(w) === is));
    return { after: moves, answers, others };
  }

  /**
   * Why a word can't be played after these moves, or null if it can.
   * @param {string} word
   * @param {Move[]} moves
   */
  whyUnplayable(word, moves) {
    if (lengthOf(word) !== this.length) {
      return `${capitals(word)} has ${count(lengthOf(word), "letter")}, not ${this.length}`;
    }
    if (!this.isGuess(word)) return `${capitals(word)} is not in the guess list`;
    const broken = brokenRule(word, moves, this.mode);
    return broken && `${capitals(word)} is illegal in ${this.mode} mode, as ${broken}`;
  }

  /**
   * The words of a set that are guesses, with those of `least`.
   * @param {ListId | null} set
   * @param {string[]} least
   */
  #chosen(set, least) {
    if (!set) return least;
    const { name } = set;
    if (name === "accepted" && !set.words) return this.guesses ?? least;
    const words = set.words ?? (name === "common" || name === "dictionary" ? this.named[name] : []);
    return sorted([...least, ...[...words].filter((word) => this.isGuess(word))]);
  }
}
