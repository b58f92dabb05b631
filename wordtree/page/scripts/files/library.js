/** What the page holds: what `wordtree page` put in it, and the files opened since. */

import { Strategy } from "../game/strategy.js";
import { Fields } from "./fields.js";
import { Lists } from "./lists.js";
import { readPlan } from "./plan.js";

/** @import { NamedLists, PackedList } from "./lists.js" */

/**
 * The figures are 0 unless the opener wins. `rank` counts from 1, the best first.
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
 * @property {Opener[]} openers
 */

/**
 * The page's data, as `content.py` writes it.
 * @typedef {object} Content
 * @property {Record<string, PackedList>} lists
 * @property {NamedLists} named
 * @property {{file: string, document: unknown}[]} strategies
 * @property {(Omit<Table, "openers"> & {rows: Row[]})[]} tables
 */

/** @typedef {[string, Opener["verdict"], number?, number?, number?, boolean?]} Row */

export class Library {
  /** @param {Content} content */
  constructor({ lists, named, strategies, tables }) {
    this.lists = new Lists(lists, named);
    /** Python has verified these, and put their lists in the page. */
    this.strategies = strategies.map(({ file, document }) => {
      const plan = readPlan(new Fields(document));
      const answers = this.lists.get(plan.game.answers.sha256) ?? [];
      return new Strategy(file, plan, answers, this.lists.get(plan.game.guesses.sha256));
    });
    /** @type {Table[]} */
    this.tables = tables.map(({ rows, ...table }) => ({ ...table, openers: rows.map(openerOf) }));
  }

  /**
   * It takes the place of one with the same file name.
   * @param {Strategy} strategy
   */
  add(strategy) {
    this.strategies = [...this.strategies.filter(({ file }) => file !== strategy.file), strategy];
  }
}

/**
 * @param {Row} row
 * @param {number} index
 * @returns {Opener}
 */
function openerOf([word, verdict, total = 0, mean = 0, worst = 0, optimal = false], index) {
  return { rank: index + 1, word, verdict, total, mean, worst, optimal };
}
