/** What the page holds: what `wordtree page` put in it, and the files opened since. */

import { Game } from "../game/game.js";
import { MODES } from "../game/rules.js";
import { Strategy } from "../game/strategy.js";
import { Fields, FileError, readDocument, TEXT } from "./fields.js";
import { Lists, unpack } from "./lists.js";
import { PLAN_VERSIONS, readPlan } from "./plan.js";
import { forget, keysUnder, recall, store } from "./storage.js";

/** @import { Choice, Sheet, Tree } from "../game/strategy.js" */
/** @import { NamedLists, PackedList } from "./lists.js" */

/**
 * The figures are 0 unless the opener wins. `rank` counts from 1, and equal totals share one.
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
 * @property {Opener[]} openers
 */

/**
 * The page's data, as `content.py` writes it.
 * @typedef {object} Content
 * @property {Record<string, PackedList>} lists
 * @property {NamedLists} named
 * @property {{common: PackedList, dictionary: PackedList}} sets
 * @property {{file: string, document: unknown}[]} strategies
 * @property {(Omit<Table, "openers"> & {rows: Row[]})[]} tables
 */

/** @typedef {[string[], Opener["verdict"], number?, number?, number?, boolean?]} Row */

const OPENED = "wordtree-file/";

export class Library {
  /** @type {Strategy[]} */
  strategies = [];
  /** @type {Set<Strategy>} Those that the user opened. */
  opened = new Set();

  /** @param {Content} content */
  constructor({ lists, named, sets, strategies, tables }) {
    this.lists = new Lists(lists, named);
    const [common, dictionary] = [sets.common, sets.dictionary].map((set) => new Set(unpack(set)));
    this.sets = { common, dictionary };
    // Python has verified these, and put their lists in the page.
    for (const { file, document } of strategies) this.#take(file, readPlan(new Fields(document)));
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
   * @returns {{strategy: Strategy, isKept: boolean}}
   */
  add(strategy, text) {
    const { file: name, plan, game } = strategy;
    const isNamesake = (/** @type {Strategy} */ { file }) => file.replace(/ \(\d+\)$/, "") === name;
    const same = this.strategies.filter(isNamesake).find((s) => isSame(s.plan, plan));
    if (same && !this.opened.has(same)) return { strategy: same, isKept: true };
    if (same) this.remove(same);
    strategy.file = same?.file ?? this.#unusedName(name);
    this.strategies.push(strategy);
    this.opened.add(strategy);
    const lists = {
      answers: this.lists.get(plan.game.answers.sha256) ? [] : game.answers,
      guesses: this.lists.get(plan.game.guesses.sha256) ? [] : (game.guesses ?? []),
    };
    const kept = JSON.stringify({ ...JSON.parse(text), lists });
    return { strategy, isKept: store(OPENED + strategy.file, kept) };
  }

  /** @param {Strategy} strategy One that was opened. */
  remove(strategy) {
    this.strategies = this.strategies.filter((other) => other !== strategy);
    this.opened.delete(strategy);
    forget(OPENED + strategy.file);
  }

  /**
   * What this page can't read, or has a strategy of the same name for, is left for other pages.
   * @param {string} key
   */
  #reopen(key) {
    const file = key.slice(OPENED.length);
    try {
      const document = readDocument(recall(key) ?? "", PLAN_VERSIONS);
      const lists = ["answers", "guesses"].map((k) => document.child("lists").listOf(k, TEXT));
      if (this.#unusedName(file) !== file) return;
      this.opened.add(this.#take(file, readPlan(document), ...lists));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  }

  /**
   * @param {string} file
   * @param {Tree | Sheet} plan
   * @param {string[][]} stored Its answers and its guesses, unless they are the page's own.
   */
  #take(file, plan, ...stored) {
    const [answers, guesses] = [plan.game.answers, plan.game.guesses].map(({ sha256 }, index) =>
      stored[index]?.length ? stored[index] : this.lists.get(sha256),
    );
    if (!answers) throw new FileError("The page lacks its answers.");
    const strategy = new Strategy(file, plan, new Game(plan.game, answers, guesses, this.sets));
    this.strategies.push(strategy);
    return strategy;
  }

  /** @param {string} name */
  #unusedName(name) {
    const used = new Set(this.choices.map(({ file }) => file));
    let file = name;
    for (let copy = 2; used.has(file); copy++) file = `${name} (${copy})`;
    return file;
  }
}

/**
 * @param {Tree | Sheet} first
 * @param {Tree | Sheet} second
 */
function isSame(first, second) {
  const [one, other] = [first, second].map((plan) =>
    JSON.stringify(plan, (key, value) => {
      if (key === "words") return undefined;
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
  /** @type {Opener[]} */
  const openers = [];
  for (const [words, verdict, total = 0, mean = 0, worst = 0, optimal = false] of rows) {
    for (const word of words) {
      const last = openers.at(-1);
      const rank = total > 0 && total === last?.total ? last.rank : openers.length + 1;
      openers.push({ rank, word, verdict, total, mean, worst, optimal });
    }
  }
  return openers;
}
