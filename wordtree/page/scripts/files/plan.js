/** The tree and sheet files, versions 1 to 4. Reading one checks its shape alone. */

import { fitting } from "../game/position.js";
import { MODES, splitMove } from "../game/rules.js";
import { isList, sorted, sum } from "../game/words.js";
import { FileError, FLAG, NUMBER, TEXT, WHOLE } from "./fields.js";

/** @import { GameId, ListId, WeightsId } from "../game/game.js" */
/** @import { Pin, Sheet, Tree, TreeNode } from "../game/strategy.js" */
/** @import { Fields } from "./fields.js" */

export const PLAN_VERSIONS = { wordtree: 4, "wordtree-sheet": 4 };

/** Far beyond any real game, and well within a browser's limit on recursion. */
const DEEPEST = 250;
const MOST_SLIPS = 0.5;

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
  const histogram = stats.listOf("histogram", WHOLE);
  const lacksWeight = isBeforeVersion3(document) && !stats.values.has("weight");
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
      histogram,
      weight: lacksWeight ? sum(histogram) : stats.get("weight", WHOLE),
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
  const pins = document.values.has("pins") ? document.children("pins").map(readPin) : [];
  const entries = document.children("entries").map(readPin);
  if (isBeforeVersion3(document) && game.net) {
    const fits = entries.flatMap(({ after, play }) => fitting([play], after));
    game.ban = game.ban.filter((word) => !fits.includes(word));
  }
  const stopAt = document.values.has("stop_at") ? document.get("stop_at", WHOLE) : null;
  if (stopAt !== null && stopAt < 1) throw document.error("stop_at", "must be 1 or more");
  const risk = document.values.has("risk") ? document.get("risk", NUMBER) : null;
  if (risk !== null && (risk < 0 || risk > 1)) throw document.error("risk", "must be from 0 to 1");
  const curve = document.values.has("curve") ? document.listOf("curve", NUMBER) : [];
  if (curve.some((point) => point < 0 || point > 1)) {
    throw document.error("curve", "must have only risks from 0 to 1");
  }
  return { kind: "sheet", game, opening, stopAt, risk, curve, pins, entries };
}

/**
 * Until then every answer weighed 1, and an entry could play a banned word of the net that fits.
 * @param {Fields} document
 */
function isBeforeVersion3(document) {
  return document.get("version", WHOLE) < 3;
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
  const [answers, guesses] = [fields.child("answers"), fields.child("guesses")].map(readList);
  const [net, vocabulary, free, avoid] = ["net", "vocabulary", "free", "avoid"].map((kind) =>
    fields.values.has(kind) ? readList(fields.child(kind)) : null,
  );
  const ban = fields.values.has("ban") ? fields.listOf("ban", TEXT) : [];
  const ignoreAccents = fields.values.has("ignore_accents") && fields.get("ignore_accents", FLAG);
  const weights = fields.values.has("weights") ? readWeights(fields.child("weights")) : null;
  const slips = fields.values.has("slips") ? fields.get("slips", NUMBER) : 0;
  if (slips < 0 || slips > MOST_SLIPS)
    throw fields.error("slips", `must be from 0 to ${MOST_SLIPS}`);
  const habit = fields.values.has("habit") && fields.get("habit", FLAG);
  const sets = { net, vocabulary, free, avoid, ban };
  return { mode, maxGuesses, answers, guesses, ...sets, ignoreAccents, weights, slips, habit };
}

/**
 * @param {Fields} fields
 * @returns {WeightsId}
 */
function readWeights(fields) {
  const [name, sha256] = [fields.get("name", TEXT), fields.get("sha256", TEXT)];
  return {
    name,
    total: fields.get("total", WHOLE),
    sha256,
    values: fields.listOf("values", WHOLE),
  };
}

/**
 * @param {Fields} fields
 * @returns {ListId}
 */
function readList(fields) {
  const words = fields.values.has("words") ? sorted(fields.listOf("words", TEXT)) : null;
  if (words && !isList(words)) throw fields.error("words", "must be words of one length");
  const [name, sha256] = [fields.get("name", TEXT), fields.get("sha256", TEXT)];
  return { name, count: fields.get("count", WHOLE), sha256, words };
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
