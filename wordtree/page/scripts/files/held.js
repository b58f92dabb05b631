/**
 * A strategy as the page holds it, in its own data or in the browser's storage. It has been
 * checked already. The record is that of its file, with up to five more keys:
 *
 * - `file` is its name.
 * - `packed` stands for a tree's `tree`, which then holds only the opener.
 * - `unwon` and `figures` have a card's outcome, which can take seconds to work out.
 * - `lists` has the `answers` and the `guesses`, where neither the file nor every page has them.
 */

import { Game } from "../game/game.js";
import { Strategy } from "../game/strategy.js";
import { sorted, sum } from "../game/words.js";
import { FileError, NUMBER, TEXT } from "./fields.js";
import { unpackTree } from "./packed.js";
import { readPlan } from "./plan.js";

/** @import { Fields } from "./fields.js" */
/** @import { Lists, Role } from "./lists.js" */

/** @typedef {{file: string} & Record<string, unknown>} Held */

/**
 * Returns the strategy. Throws a `FileError` if the record is damaged.
 * @param {string} file
 * @param {Fields} record
 * @param {Lists} lists
 */
export function readHeld(file, record, lists) {
  const plan = readPlan(record);
  /** @type {(role: Role, more: string[]) => string[] | null} */
  const wordsOf = (role, more) => {
    const list = plan.game[role];
    const carried = record.values.has("lists") ? record.child("lists").listOf(role, TEXT) : [];
    const exact = carried.length > 0 ? carried : (lists.get(list.sha256) ?? list.words);
    const named = exact ? null : lists.find(list, role);
    return exact ?? (named && sorted([...named, ...more]));
  };
  const answers = wordsOf("answers", []);
  if (!answers) throw new FileError("The page lacks its answers.");
  const game = new Game(plan.game, answers, wordsOf("guesses", answers), lists.sets);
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
  if (!record.values.has("figures")) {
    // An earlier page stored this card, so it has no slips and no habit.
    return { unwon, total: sum(unwon), risk: (unwon[maxGuesses] ?? 0) / unwon[0], usualRisk: null };
  }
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
  const needed = (/** @type {Role} */ role) =>
    plan.game[role].words || known.isNamed(plan.game[role].sha256) ? [] : (game[role] ?? []);
  const lists = { answers: needed("answers"), guesses: needed("guesses") };
  // The tree that was checked is the one to hold, whatever else the file has.
  return JSON.stringify({ ...JSON.parse(text), packed: undefined, lists, unwon, figures });
}
