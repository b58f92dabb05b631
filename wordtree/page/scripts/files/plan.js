/** The tree and sheet files, version 1. Reading one checks its shape alone. */

import { MODES, splitMove } from "../game/rules.js";
import { FileError, FLAG, NUMBER, TEXT, WHOLE } from "./fields.js";

/** @import { GameId, Pin, Sheet, Tree, TreeNode } from "../game/strategy.js" */
/** @import { Fields } from "./fields.js" */

export const PLAN_VERSIONS = { wordtree: 1, "wordtree-sheet": 1 };

/** Far beyond any real game, and well within a browser's limit on recursion. */
const DEEPEST = 250;

/**
 * @param {Fields} document
 * @returns {Tree | Sheet}
 */
export function readPlan(document) {
  return document.get("format", TEXT) === "wordtree" ? readTree(document) : readSheet(document);
}

/**
 * @param {Fields} document
 * @returns {Tree}
 */
function readTree(document) {
  const game = readGame(document.child("game"));
  const request = document.child("request");
  const stats = document.child("stats");
  return {
    kind: "tree",
    game,
    opening: request.listOf("opening", TEXT),
    pins: request.children("pins").map(readPin),
    method: request.get("strategy", TEXT),
    stats: {
      total: stats.get("total", WHOLE),
      mean: stats.get("mean", NUMBER),
      worst: stats.get("worst", WHOLE),
      histogram: stats.listOf("histogram", WHOLE),
      optimal: stats.get("optimal", FLAG),
    },
    root: readNode(document, "tree", 1),
  };
}

/**
 * @param {Fields} document
 * @returns {Sheet}
 */
function readSheet(document) {
  const game = readGame(document.child("game"));
  const opening = document.listOf("opening", TEXT);
  if (opening.length === 0) throw document.error("opening", "must have a word");
  checkDepth(opening.length);
  return { kind: "sheet", game, opening, entries: document.children("entries").map(readPin) };
}

/**
 * @param {Fields} fields
 * @returns {GameId}
 */
function readGame(fields) {
  const mode = MODES.find((known) => known === fields.get("mode", TEXT));
  if (!mode) throw fields.error("mode", `must be one of ${MODES.join(", ")}`);
  const maxGuesses = fields.get("max_guesses", WHOLE);
  if (maxGuesses < 1) throw fields.error("max_guesses", "must be 1 or more");
  const [answers, guesses] = [fields.child("answers"), fields.child("guesses")].map((list) => ({
    name: list.get("name", TEXT),
    count: list.get("count", WHOLE),
    sha256: list.get("sha256", TEXT),
  }));
  return { mode, maxGuesses, answers, guesses };
}

/**
 * @param {Fields} fields
 * @returns {Pin}
 */
function readPin(fields) {
  const after = fields.listOf("after", TEXT).map(splitMove);
  checkDepth(after.length);
  return { after, play: fields.get("play", TEXT) };
}

/**
 * @param {Fields} parent
 * @param {string} key
 * @param {number} depth
 * @returns {TreeNode}
 */
function readNode(parent, key, depth) {
  const value = parent.values.get(key);
  if (TEXT.has(value)) return { guess: value, left: 1, next: new Map() };
  checkDepth(depth);
  const fields = parent.child(key);
  const then = fields.child("then");
  const next = new Map([...then.values.keys()].map((p) => [p, readNode(then, p, depth + 1)]));
  return { guess: fields.get("guess", TEXT), left: fields.get("left", WHOLE), next };
}

/** @param {number} depth */
function checkDepth(depth) {
  if (depth > DEEPEST) throw new FileError(`It is more than ${DEEPEST} guesses deep.`);
}
