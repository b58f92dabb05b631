/**
 * A strategy as the page holds it, in its own data or in the browser's storage. It has been
 * checked already. The record is that of its file, with up to five more keys:
 *
 * - `file` is its name.
 * - `packed` stands for a tree's `tree`, which then holds only the opener.
 * - `unwon` and `figures` have a card's outcome, which can take seconds to work out.
 * - `lists` has the `answers` and the `guesses`, where neither the file nor every page has them.
 */

import { outcomeFrom } from "../game/figures.js";
import { Game } from "../game/game.js";
import { Strategy } from "../game/strategy.js";
import { sorted } from "../game/words.js";
import { FileError, NUMBER, TEXT } from "./fields.js";
import { unpackTree } from "./packed.js";
import { readPlan } from "./plan.js";

/** @import { NamedSets } from "../game/game.js" */
/** @import { Fields } from "./fields.js" */
/** @import { Kind, Lists } from "./lists.js" */

/** @typedef {{file: string} & Record<string, unknown>} Held */

/**
 * Throws a `FileError` if the record is damaged.
 * @param {string} file
 * @param {Fields} record
 * @param {Lists} lists
 * @param {NamedSets} sets
 */
export function readHeld(file, record, lists, sets) {
  const plan = readPlan(record);
  /** @type {(kind: Kind, more: string[]) => string[] | null} */
  const wordsOf = (kind, more) => {
    const list = plan.game[kind];
    const carried = record.values.has("lists") ? record.child("lists").listOf(kind, TEXT) : [];
    const exact = carried.length > 0 ? carried : (lists.get(list.sha256) ?? list.words);
    const named = exact ? null : lists.find(list, kind);
    return exact ?? (named && sorted([...named, ...more]));
  };
  const answers = wordsOf("answers", []);
  if (!answers) throw new FileError("The page lacks its answers.");
  const game = new Game(plan.game, answers, wordsOf("guesses", answers), sets);
  if (plan.kind === "tree" && record.values.has("packed")) {
    plan.root = unpackTree(record.get("packed", TEXT), game.net);
  }
  return new Strategy(file, plan, game, readOutcome(record, game));
}

/**
 * @param {Fields} record
 * @param {Game} game
 */
function readOutcome(record, { maxGuesses }) {
  if (!record.values.has("unwon")) return null;
  const unwon = record.listOf("unwon", NUMBER);
  if (!record.values.has("figures")) return outcomeFrom(unwon, maxGuesses);
  const figures = record.child("figures");
  const [total, risk, usualRisk] = ["total", "risk", "usualRisk"].map((k) =>
    figures.get(k, NUMBER),
  );
  return { unwon, total, risk, usualRisk };
}

/**
 * The record of a file that the player has opened.
 * @param {Strategy} strategy
 * @param {string} text The file's.
 * @param {Lists} known
 */
export function heldText({ plan, game, outcome }, text, known) {
  const { unwon, ...figures } = outcome;
  const needed = (/** @type {Kind} */ kind) =>
    plan.game[kind].words || known.isNamed(plan.game[kind].sha256) ? [] : (game[kind] ?? []);
  const lists = { answers: needed("answers"), guesses: needed("guesses") };
  // The tree that was checked is the one to hold, whatever else the file has.
  return JSON.stringify({ ...JSON.parse(text), packed: undefined, lists, unwon, figures });
}
