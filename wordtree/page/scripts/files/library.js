/** What the page holds: what `wordtree page` put in it, and the files opened since. */

import { Game } from "../game/game.js";
import { MODES } from "../game/rules.js";
import { Strategy } from "../game/strategy.js";
import { Fields, FileError, NUMBER, readDocument, TEXT } from "./fields.js";
import { Lists, unpack } from "./lists.js";
import { PLAN_VERSIONS, readPlan } from "./plan.js";
import { forget, isUnsaved, keysUnder, recall, store } from "./storage.js";

/** @import { ListId } from "../game/game.js" */
/** @import { Choice, Sheet, Tree } from "../game/strategy.js" */
/** @import { NamedLists, PackedList } from "./lists.js" */

/**
 * The figures are 0 unless the opener wins. So is `rank` unless its total is proven optimal.
 * @typedef {object} Opener
 * @property {number} rank
 * @property {string} word
 * @property {"wins" | "undecided" | "loses"} verdict
 * @property {number} total
 * @property {number} mean
 * @property {number} worst
 * @property {boolean} optimal
 */

/**
 * A batch's table. What is not known of its game is null.
 * @typedef {object} Table
 * @property {string} file
 * @property {string | null} mode
 * @property {string | null} lists
 * @property {number | null} maxGuesses
 * @property {string | null} net The name of the set that has to be won, beyond the answers.
 * @property {string | null} vocabulary
 * @property {string | null} weights
 * @property {Opener[]} openers
 */

/**
 * The page's data, as `content.py` writes it.
 * @typedef {object} Content
 * @property {Record<string, PackedList>} lists
 * @property {NamedLists} named
 * @property {{common: PackedList, dictionary: PackedList}} sets
 * @property {Record<string, string>} past
 * @property {{file: string, document: unknown, unwon: number[] | null}[]} strategies
 * @property {(Omit<Table, "openers"> & {rows: Row[]})[]} tables
 */

/** @typedef {[string[], Opener["verdict"], number?, number?, number?, boolean?]} Row */

const OPENED = "wordtree-file/";
/** The page's own copy of a file may lack these, or have a risk of its own working out. */
const IMMATERIAL = ["words", "pins", "curve", "risk"];

export class Library {
  /** @type {Strategy[]} */
  strategies = [];
  /** @type {Map<Strategy, string>} Those that the user opened, each with its key in storage. */
  opened = new Map();

  /** @param {Content} content */
  constructor({ lists, named, sets, past, strategies, tables }) {
    this.lists = new Lists(lists, named);
    const [common, dictionary] = [sets.common, sets.dictionary].map((set) => new Set(unpack(set)));
    const history = new Map(Object.entries(past));
    const picked = ["nyt-2026b", "original"].map((name) => this.lists.named(name, "answers"));
    const telling = [dictionary, ...picked.map((words) => new Set(words)), common];
    this.sets = { common, dictionary, telling, lists: new Set(Object.keys(named)), past: history };
    // Python has verified these, and put their lists in the page.
    for (const { file, document, unwon } of strategies) {
      this.#take(file, readPlan(new Fields(document)), unwon);
    }
    /** @type {Choice[]} The lists of the first strategy, in each mode. */
    this.alone = this.strategies.slice(0, 1).flatMap(({ game: { id, answers, guesses } }) =>
      MODES.map((mode) => {
        const plain = { ...id, mode, net: null, vocabulary: null, free: null, ban: [] };
        const game = new Game(plain, answers, guesses, this.sets);
        return { file: mode === "normal" ? "own" : `own.${mode}`, game, strategy: null };
      }),
    );
    for (const key of keysUnder(OPENED)) this.#reopen(key);
    /** @type {Table[]} */
    this.tables = tables.map(({ rows, ...table }) => ({ ...table, openers: openersOf(rows) }));
  }

  /** @returns {Choice[]} */
  get choices() {
    return [...this.strategies.map(({ choice }) => choice), ...this.alone];
  }

  /**
   * Hold a file that has passed its check, and store it for the next visit. One that the page has
   * already is not added again, and one that only shares a name gets a number.
   * @param {Strategy} strategy
   * @param {string} text
   * @returns {Strategy} The one that the page now holds.
   */
  add(strategy, text) {
    const { file: name, plan, game } = strategy;
    const same = this.#copyOf(name, plan);
    if (same && !this.opened.has(same)) return same;
    strategy.file = same?.file ?? this.#unusedName(name, keysUnder(OPENED));
    const key = (same && this.opened.get(same)) ?? OPENED + strategy.file;
    if (same) this.#drop(same);
    this.strategies.push(strategy);
    this.#hold(strategy, key);
    const needed = (/** @type {ListId} */ list, /** @type {string[] | null} */ words) =>
      list.words || this.lists.isNamed(list.sha256) ? [] : (words ?? []);
    const lists = {
      answers: needed(plan.game.answers, game.answers),
      guesses: needed(plan.game.guesses, game.guesses),
    };
    store(key, JSON.stringify({ ...JSON.parse(text), lists, unwon: strategy.unwon }));
    return strategy;
  }

  /**
   * False for an opened file that the browser has refused to store.
   * @param {Strategy} strategy
   */
  isKept(strategy) {
    return !isUnsaved(this.opened.get(strategy) ?? "");
  }

  /** @param {Strategy} strategy One that was opened. */
  remove(strategy) {
    forget(this.opened.get(strategy) ?? "");
    this.#drop(strategy);
  }

  /**
   * Follow a change that another tab has made. False if it was not to a file.
   * @param {string} key
   */
  follow(key) {
    if (!key.startsWith(OPENED)) return false;
    for (const [strategy, held] of this.opened) if (held === key) this.#drop(strategy);
    this.#reopen(key);
    return true;
  }

  /**
   * Its lists then serve any file that records them, as when it is opened again without them.
   * @param {Strategy} strategy
   * @param {string} key
   */
  #hold(strategy, key) {
    const { id, answers, guesses } = strategy.game;
    this.opened.set(strategy, key);
    this.lists.keep(id.answers.sha256, answers);
    if (guesses) this.lists.keep(id.guesses.sha256, guesses);
  }

  /** @param {Strategy} strategy */
  #drop(strategy) {
    this.strategies = this.strategies.filter((other) => other !== strategy);
    this.opened.delete(strategy);
  }

  /**
   * The same strategy under this name, or under this name and a number.
   * @param {string} name
   * @param {Tree | Sheet} plan
   */
  #copyOf(name, plan) {
    const namesakes = this.strategies.filter(({ file }) => unnumbered(file) === unnumbered(name));
    return namesakes.find((other) => isSame(other.plan, plan));
  }

  /**
   * What this page can't read, or was made with, is left for other pages.
   * @param {string} key
   */
  #reopen(key) {
    const name = key.slice(OPENED.length);
    try {
      const document = readDocument(recall(key) ?? "", PLAN_VERSIONS);
      const lists = ["answers", "guesses"].map((k) => document.child("lists").listOf(k, TEXT));
      const plan = readPlan(document);
      const unwon = document.values.has("unwon") ? document.listOf("unwon", NUMBER) : null;
      const copy = this.#copyOf(name, plan);
      if (copy && !this.opened.has(copy)) return;
      const others = keysUnder(OPENED).filter((other) => other !== key);
      this.#hold(this.#take(this.#unusedName(name, others), plan, unwon, ...lists), key);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  }

  /**
   * @param {string} file
   * @param {Tree | Sheet} plan
   * @param {number[] | null} unwon
   * @param {string[][]} stored Its answers and its guesses, unless it or the page has them.
   */
  #take(file, plan, unwon, ...stored) {
    const [answers, guesses] = [plan.game.answers, plan.game.guesses].map((list, index) =>
      stored[index]?.length ? stored[index] : (this.lists.get(list.sha256) ?? list.words),
    );
    if (!answers) throw new FileError("The page lacks its answers.");
    const game = new Game(plan.game, answers, guesses, this.sets);
    const strategy = new Strategy(file, plan, game, unwon);
    this.strategies.push(strategy);
    return strategy;
  }

  /**
   * @param {string} name
   * @param {string[]} keys Those of stored files, which another tab or another page may hold.
   */
  #unusedName(name, keys) {
    const stored = keys.map((key) => key.slice(OPENED.length));
    const used = new Set([...this.choices.map(({ file }) => file), ...stored]);
    let file = name;
    for (let copy = 2; used.has(file); copy++) file = `${name} (${copy})`;
    return file;
  }
}

/** @param {string} file */
function unnumbered(file) {
  return file.replace(/ \(\d+\)$/, "");
}

/**
 * @param {Tree | Sheet} first
 * @param {Tree | Sheet} second
 */
function isSame(first, second) {
  const [one, other] = [first, second].map((plan) =>
    JSON.stringify(plan, (key, value) => {
      if (IMMATERIAL.includes(key)) return undefined;
      return value instanceof Map ? [...value] : value;
    }),
  );
  return one === other;
}

/**
 * @param {Row[]} rows The best first.
 * @returns {Opener[]}
 */
function openersOf(rows) {
  const openers = rows.flatMap(
    ([words, verdict, total = 0, mean = 0, worst = 0, optimal = false]) =>
      words.map((word) => ({ rank: 0, word, verdict, total, mean, worst, optimal })),
  );
  // Equal totals share a rank. An unproven one that is lower is surely better, so it counts.
  let first = 0;
  for (const [place, opener] of openers.entries()) {
    if (opener.total !== openers[first].total) first = place;
    if (opener.optimal) opener.rank = first + 1;
  }
  return openers;
}
