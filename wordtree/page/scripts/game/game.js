/** A game with its words: `wordtree/model/game.py` in small. */

import { forecast, lastDays } from "./forecast.js";
import { fitting, positionsAfter } from "./position.js";
import { movesText } from "./rules.js";
import { cleanWord, lengthOf, sorted, withoutAccents } from "./words.js";

/** @import { Day } from "./forecast.js" */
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
 * @property {ListId | null} avoid The offensive words, which only the real game leaves out.
 * @property {number} slips The chance that a free pick is wasted.
 * @property {boolean} habit Free picks follow the habit.
 */

/**
 * What comes with wordtree.
 * @typedef {object} NamedSets
 * @property {Set<string>} common
 * @property {Set<string>} dictionary
 * @property {Set<string>} plausible
 * @property {Set<string>} inflected
 * @property {Set<string>} offensive
 * @property {Set<string>} listed The answers of the real game.
 * @property {Set<string>} classic The answers of 2022.
 * @property {Set<string>[]} telling Those that tell how common a word is. The last counts the most.
 * @property {Set<string>} lists The names of the named lists.
 * @property {Day[]} past The real game's history.
 * @property {Map<string, string | null>} lastDays Each word of that history, with its last day.
 */

export const SET_NAMES = ["answers", "common", "dictionary", "plausible", "accepted"];
export const REAL_LISTS = "nyt-2026c";
/** In a list's name, it comes before a list that was taken out. */
export const LESS = " w/o ";

const POSITIONS_KEPT = 50;

export class Game {
  /** @type {Map<string, string[]>} */
  #fitting = new Map();
  /** @type {Map<string[], Set<string>>} */
  #sets = new Map();
  #weights;
  /** @type {boolean | undefined} */
  #isForecast;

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
    /** Is it played with the real game's guesses? A game of your own words has no history. */
    this.isOurs = named.lists.has(splitName(id.guesses.name)[0]);
    this.isTurkish = !this.isOurs && (guesses ?? answers).some((word) => word.includes("ı"));
    const offensive = id.avoid ? named.offensive : new Set();
    /** The words that must be won. */
    this.net = this.#chosen(id.net, answers, offensive);
    /** These are never chosen and never listed, but a player may play one. */
    this.avoided = new Set([...offensive].filter((word) => !this.setOf(this.net).has(word)));
    /** The words that the player may pick, where a sheet leaves the choice open. */
    this.free = this.#chosen(id.free, this.net);
    this.suggestible = (guesses ?? this.free).filter((word) => !this.avoided.has(word));
    // A tree's vocabulary takes in the answers, and before version 4 a sheet's did too.
    const bare = id.vocabulary && this.#chosen(id.vocabulary, []);
    const isBare = bare?.length === id.vocabulary?.count;
    /** The words that a strategy may choose, with the banned and avoided. Null for any guess. */
    this.vocabulary = isBare ? bare : this.#chosen(id.vocabulary, answers);
    this.#weights = new Map(answers.map((word, index) => [word, id.weights?.values[index] ?? 1]));
    this.totalWeight = this.weightOf(answers);
    /** The words that have been the real game's answer, each with its last day if that is known. */
    this.history = this.isOurs ? named.lastDays : lastDays([]);
  }

  /** Is it the real game, perhaps with answers added or excluded? */
  get isReal() {
    const { avoid, answers, guesses } = this.id;
    const isListed = (/** @type {ListId} */ { name }) =>
      splitName(name)[0].split(LESS)[0] === REAL_LISTS;
    return avoid !== null && isListed(answers) && isListed(guesses);
  }

  /** Do its weights equal today's forecast? Only then are they called "likely". */
  get isForecast() {
    const { id, answers, named } = this;
    this.#isForecast ??=
      id.weights?.name === "likely" &&
      String(id.weights.values) === String(forecast(answers, named.past, named));
    return this.#isForecast;
  }

  /**
   * The game of a player who follows no strategy. In the real game, every plausible word counts.
   * @param {Mode} mode
   */
  withoutStrategy(mode) {
    const net = this.isReal ? { name: "plausible", count: 0, sha256: "", words: null } : null;
    const open = { net, vocabulary: null, free: null, ban: [], slips: 0, habit: false };
    return new Game({ ...this.id, mode, ...open }, this.answers, this.guesses, this.named);
  }

  withoutHabit() {
    return new Game({ ...this.id, habit: false }, this.answers, this.guesses, this.named);
  }

  /**
   * The game of a player who has seen these days too. A forecast is fitted again, and a word of
   * the net that has been the answer becomes one of its answers.
   * @param {Day[]} days
   */
  after(days) {
    const history = [...this.named.past, ...days];
    let { id, answers } = this;
    if (id.weights && this.isForecast) {
      const seen = days.map(([word]) => word).filter((word) => this.setOf(this.net).has(word));
      answers = sorted([...answers, ...seen]);
      id = { ...id, weights: { ...id.weights, values: forecast(answers, history, this.named) } };
    }
    return new Game(id, answers, this.guesses, { ...this.named, lastDays: lastDays(history) });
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
   * Is it in the guess list? If the page lacks that list, any word of the right length is.
   * @param {string} word
   */
  isGuess(word) {
    return this.guesses ? this.setOf(this.guesses).has(word) : lengthOf(word) === this.length;
  }

  /**
   * Is it offensive, and outside the net? The plain game may need such a word, but never offers it.
   * @param {string} word
   */
  isOffensive(word) {
    return this.isOurs && this.named.offensive.has(word) && !this.setOf(this.net).has(word);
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
   * How rare a word is: from 0, for one that anyone knows, to 15. It only ever breaks ties.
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
    const word = cleanWord(text, this.isTurkish);
    return this.id.ignoreAccents ? withoutAccents(word) : word;
  }

  /**
   * All the words that fit these moves, of those that the page knows and may name.
   * @param {Move[]} moves
   * @returns {string[]}
   */
  fitting(moves) {
    if (moves.length === 0) return this.suggestible;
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
   * The positions that a guess may lead to, the largest by `sizeOf` first.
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
   * @param {Set<string>} avoided A named set loses these.
   */
  #chosen(set, least, avoided = new Set()) {
    if (!set || set.name === "answers") return least;
    const { name } = set;
    const isNamed = name === "common" || name === "dictionary" || name === "plausible";
    const own = name === "accepted" ? this.guesses : set.words;
    const words = isNamed ? this.named[name] : this.setOf(own ?? []);
    const isChosen = (/** @type {string} */ word) =>
      words.has(word) && !(avoided.has(word) && SET_NAMES.includes(name));
    const known = this.guesses ?? sorted([...least, ...words]).filter((w) => this.isGuess(w));
    const kept = this.setOf(least);
    return known.filter((word) => kept.has(word) || isChosen(word));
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
