/** A game with its words: `wordtree/model/game.py` in small. */

import { fitting, positionsAfter } from "./position.js";
import { movesText } from "./rules.js";
import { cleanWord, lengthOf, sorted, withoutAccents } from "./words.js";

/** @import { Position } from "./position.js" */
/** @import { Mode, Move } from "./rules.js" */

/**
 * Only a user's own list has its words here.
 * @typedef {{name: string, count: number, sha256: string, words: string[] | null}} ListId
 */

/**
 * The `values` are the answers', in alphabetical order.
 * @typedef {{name: string, total: number, sha256: string, values: number[]}} WeightsId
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
 * @property {WeightsId | null} weights
 */

/**
 * What comes with wordtree.
 * @typedef {object} NamedSets
 * @property {Set<string>} common
 * @property {Set<string>} dictionary
 * @property {Set<string>[]} telling Those that tell how common a word is. The last counts the most.
 * @property {Set<string>} lists The names of the named lists.
 * @property {Map<string, string>} past The real game's answers, each with its last day.
 */

export const SET_NAMES = ["answers", "common", "dictionary", "accepted"];

const POSITIONS_KEPT = 50;

export class Game {
  /** @type {Map<string, string[]>} */
  #fitting = new Map();
  /** @type {Map<string[], Set<string>>} */
  #sets = new Map();
  #weights;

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
    this.#weights = new Map(answers.map((word, index) => [word, id.weights?.values[index] ?? 1]));
    this.totalWeight = this.weightOf(answers);
    /**
     * The words that have been the real game's answer, each with its last day, as "2021-06-19".
     * The day is null if only the weights tell of it. A game of your own words has no history.
     * @type {Map<string, string | null>}
     */
    this.history = new Map(named.lists.has(splitName(id.guesses.name)[0]) ? named.past : []);
    if (id.weights && splitName(id.weights.name)[0] === "likely") {
      for (const word of answers) {
        if (this.weight(word) === 1 && !this.history.has(word)) this.history.set(word, null);
      }
    }
  }

  /**
   * Would a player of the one call the other the same game? Our lists of answers differ little.
   * @param {Game} other
   */
  isLike(other) {
    const outline = (/** @type {Game} */ { id, named }) => {
      const answers = named.lists.has(splitName(id.answers.name)[0]) ? "" : id.answers.sha256;
      return [answers, id.guesses.sha256, id.maxGuesses].join();
    };
    return outline(this) === outline(other);
  }

  /**
   * How much its game counts in a total: 1 with no weights, and 0 for a word that is no answer.
   * @param {string} word
   */
  weight(word) {
    return this.#weights.get(word) ?? 0;
  }

  /** @param {string[]} words */
  weightOf(words) {
    return words.reduce((sum, word) => sum + this.weight(word), 0);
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
   * From 0, for a word that anyone knows, to 15. It only ever breaks ties.
   * @param {string} word
   */
  rarity(word) {
    return this.named.telling.reduce((sum, set, at) => sum + (set.has(word) ? 0 : 2 ** at), 0);
  }

  /**
   * The answers by their weight, and then the other words from common to rare.
   * @param {string[]} words
   */
  likeliestFirst(words) {
    const order = (/** @type {string} */ word) => -this.weight(word) || this.rarity(word);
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
   * How much of a picture a position gets: its weight, or with no weights its words.
   * @param {Position} at
   */
  sizeOf({ answers }) {
    return this.id.weights ? this.weightOf(answers) : answers.length;
  }

  /**
   * Where a guess may lead, by that size.
   * @param {Position} at
   * @param {string} guess
   */
  bucketsAfter(at, guess) {
    return positionsAfter(at, guess).sort((a, b) => this.sizeOf(b) - this.sizeOf(a));
  }

  /**
   * The words of a set that are guesses, with those of `least`. A name that comes with wordtree
   * means the words that come with it, whatever the file carries.
   * @param {ListId | null} set
   * @param {string[]} least
   */
  #chosen(set, least) {
    if (!set) return least;
    const { name } = set;
    if (name === "answers") return least;
    if (name === "accepted") return this.guesses ?? least;
    const words = name === "common" || name === "dictionary" ? this.named[name] : (set.words ?? []);
    return sorted([...least, ...[...words].filter((word) => this.isGuess(word))]);
  }
}

/**
 * The list that a name starts from, and the words that were added: "nyt-2026 + aloha,geoid".
 * @param {string} name
 * @returns {[string, string[]]}
 */
export function splitName(name) {
  const [base, ...added] = name.split(" + ");
  return [base, added.length > 0 ? added.join(" + ").split(",") : []];
}
