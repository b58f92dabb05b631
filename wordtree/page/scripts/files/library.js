/**
 * What the page holds: what `wordtree page` put in it, the files opened since, and the earlier
 * strategies, which an earlier page had and the player has used.
 */

import { MODES } from "../game/rules.js";
import { Fields, FileError, readDocument, TEXT } from "./fields.js";
import { heldText, readHeld } from "./held.js";
import { Lists } from "./lists.js";
import { unpackTable } from "./packed.js";
import { PLAN_VERSIONS } from "./plan.js";
import { forget, isUnsaved, keysUnder, recall, store } from "./storage.js";

/** @import { Choice, Strategy } from "../game/strategy.js" */
/** @import { Held } from "./held.js" */
/** @import { PackedWords } from "./lists.js" */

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
 * The page's data besides its words, as `content.py` writes it.
 * @typedef {object} Content
 * @property {Held[]} strategies
 * @property {(Held & {id: string, hadUndo: boolean})[]} former What came with the releases that
 *   kept no copies. `hadUndo` tells the later of the two, whose games had a list for Undo.
 * @property {(Omit<Table, "openers"> & {rows: string})[]} tables
 */

const OPENED = "wordtree-file/";
const COPIES = "wordtree-strategy/";
/** The page's own copy of a file may lack these, or have a risk of its own working out. */
const IMMATERIAL = ["words", "pins", "curve", "risk", "root"];

export class Library {
  /** @type {Map<Strategy, string>} Those that are opened or earlier, each with its stored key. */
  kept = new Map();
  /** @type {Map<Strategy, Held>} Those that `wordtree page` put in. */
  #builtIn = new Map();

  /** @param {Content & PackedWords} content */
  constructor(content) {
    const { strategies, former, tables } = content;
    this.lists = new Lists(content);
    this.former = former;
    for (const record of strategies) this.#builtIn.set(this.read(record), record);
    /** @type {Choice[]} The game of the first strategy, in each mode. */
    this.alone = this.strategies.slice(0, 1).flatMap(({ game }) =>
      MODES.map((mode) => {
        const file = mode === "normal" ? "own" : `own.${mode}`;
        return { file, game: game.withoutStrategy(mode), strategy: null };
      }),
    );
    for (const key of keysUnder(OPENED)) this.#reopen(key);
    /** @type {Table[]} */
    this.tables = tables.map(({ rows, ...table }) => {
      /** @type {Opener[] | undefined} */
      let openers;
      return {
        ...table,
        get openers() {
          openers ??= unpackTable(rows);
          return openers;
        },
      };
    });
  }

  get strategies() {
    return [...this.#builtIn.keys(), ...this.kept.keys()];
  }

  /** @returns {Choice[]} */
  get choices() {
    return [...this.strategies.map(({ choice }) => choice), ...this.alone];
  }

  /** @param {string | null} file */
  choiceNamed(file) {
    return this.choices.find((choice) => choice.file === file);
  }

  /**
   * The strategy of a record that came with the page.
   * @param {Held} record
   */
  read(record) {
    return readHeld(record.file, new Fields(record), this.lists);
  }

  /**
   * The file that the player opened under this name, if there is one.
   * @param {string} name
   */
  openedAs(name) {
    return [...this.kept].find(([, key]) => key === OPENED + name)?.[0];
  }

  /**
   * Hold a file that has passed its check, and store it for the next visit. One that the page has
   * already is not added again, and one that only shares a name gets a number.
   * @param {Strategy} strategy
   * @param {string} text
   * @returns {Strategy} The one that the page now holds.
   */
  add(strategy, text) {
    const same = this.#copyOf(strategy);
    if (same && !this.kept.has(same)) return same;
    strategy.file = same?.file ?? this.#unusedName(strategy.file, keysUnder(OPENED));
    const key = (same && this.kept.get(same)) ?? OPENED + strategy.file;
    if (same) this.kept.delete(same);
    this.#hold(strategy, key);
    store(key, heldText(strategy, text, this.lists));
    return strategy;
  }

  /**
   * Store a copy of a strategy that the player uses, in case the next page has another instead.
   * @param {Strategy} strategy
   */
  keepCopy(strategy) {
    const [record, key] = [this.#builtIn.get(strategy), COPIES + strategy.id];
    if (record && recall(key) !== JSON.stringify(record)) store(key, JSON.stringify(record));
  }

  /**
   * Hold a strategy of an earlier page, from its stored copy or from what the former releases came
   * with. Returns it, or null if it is not known or this page has it anyway.
   * @param {string} id
   */
  revive(id) {
    if ([...this.kept.values()].includes(COPIES + id)) return null;
    const former = this.former.find((record) => record.id === id);
    const text = former ? JSON.stringify(former) : recall(COPIES + id);
    const records = [...this.#builtIn.values()];
    if (!text || records.some((record) => JSON.stringify(record) === text)) return null;
    const strategy = this.#readStored(text);
    if (!strategy || this.strategies.some((other) => other.playsAs(strategy))) return null;
    strategy.formerFile = strategy.file;
    const isTaken = this.choiceNamed(strategy.file) !== undefined;
    strategy.file = this.#unusedName(strategy.file + (isTaken ? " (earlier)" : ""), []);
    this.#hold(strategy, COPIES + id);
    // Another tab learns that it has been removed from the removal of this key.
    if (recall(COPIES + id) === null) store(COPIES + id, text);
    return strategy;
  }

  /**
   * The earlier strategies that had this one's name.
   * @param {Strategy} strategy
   */
  predecessorsOf({ file, formerFile }) {
    return formerFile ? [] : this.strategies.filter((other) => other.formerFile === file);
  }

  /**
   * Will it outlast a reload? Not if it is an opened file that the browser has refused to store.
   * @param {Strategy} strategy
   */
  isStored(strategy) {
    return !isUnsaved(this.kept.get(strategy) ?? "");
  }

  /** @param {Strategy} strategy One that is opened or earlier. */
  remove(strategy) {
    forget(this.kept.get(strategy) ?? "");
    this.kept.delete(strategy);
  }

  /**
   * Follow a change that another tab has made. False if it was not to a file.
   * @param {string} key
   */
  follow(key) {
    const isRemovedCopy = key.startsWith(COPIES) && recall(key) === null;
    if (!key.startsWith(OPENED) && !isRemovedCopy) return false;
    for (const [strategy, held] of this.kept) if (held === key) this.kept.delete(strategy);
    if (!isRemovedCopy) this.#reopen(key);
    return true;
  }

  /**
   * Add a stored strategy. Its lists then serve any file that records them but comes without them.
   * @param {Strategy} strategy
   * @param {string} key
   */
  #hold(strategy, key) {
    const { id, answers, guesses } = strategy.game;
    this.kept.set(strategy, key);
    this.lists.keep(id.answers.sha256, answers);
    if (guesses) this.lists.keep(id.guesses.sha256, guesses);
  }

  /**
   * The page's copy of this strategy, under its name with or without a number, if there is one.
   * @param {Strategy} strategy
   */
  #copyOf(strategy) {
    const name = unnumbered(strategy.file);
    const namesakes = this.strategies.filter((s) => !s.formerFile && unnumbered(s.file) === name);
    return namesakes.find(
      (other) => planText(other) === planText(strategy) && other.playsAs(strategy),
    );
  }

  /**
   * Hold a stored file. One that this page can't read, or was made with, is left for other pages.
   * @param {string} key
   */
  #reopen(key) {
    const strategy = this.#readStored(recall(key) ?? "", key.slice(OPENED.length));
    const copy = strategy && this.#copyOf(strategy);
    if (!strategy || (copy && !this.kept.has(copy))) return;
    const others = keysUnder(OPENED).filter((other) => other !== key);
    strategy.file = this.#unusedName(strategy.file, others);
    this.#hold(strategy, key);
  }

  /**
   * The strategy of a stored text, or null if that is damaged or from a newer page.
   * @param {string} text
   * @param {string} [name] Without it, the record has the name.
   */
  #readStored(text, name) {
    try {
      const record = readDocument(text, PLAN_VERSIONS);
      return readHeld(name ?? record.get("file", TEXT), record, this.lists);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return null;
    }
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
 * What a strategy's file says, apart from a tree's guesses.
 * @param {Strategy} strategy
 */
function planText({ plan }) {
  return JSON.stringify(plan, (key, value) => (IMMATERIAL.includes(key) ? undefined : value));
}
