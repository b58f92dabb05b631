/** The part of the address after "#", such as `explore?file=raise.json&move=raise:ybbyg`. */

import { GREY, readPattern, splitMove } from "../game/rules.js";
import { cleanWord, lengthOf } from "../game/words.js";

/** @import { Move } from "../game/rules.js" */

/**
 * @typedef {object} Address
 * @property {string} view
 * @property {string} file A strategy, or for the openers a table.
 * @property {Move[]} moves
 * @property {Move | null} row In Play, the row that is not yet entered.
 * @property {string[]} pasted In Play, the patterns after the moves, which wait for their words.
 * @property {string} word What is searched for.
 */

const MOST_MOVES = 250;

/**
 * The moves end before the first one that is malformed.
 * @param {string} hash
 * @returns {Address}
 */
export function readAddress(hash) {
  const [view, ...rest] = hash.replace(/^#/, "").split("?");
  const query = new URLSearchParams(rest.join("?"));
  const [moves, [row = null]] = [readMoves(query.getAll("move")), readMoves(query.getAll("row"))];
  const patterns = query.getAll("colours").slice(0, MOST_MOVES);
  const pasted = patterns.flatMap((text) => readPattern(text) ?? []);
  return { view, file: query.get("file") ?? "", moves, row, pasted, word: query.get("word") ?? "" };
}

/** @param {string[]} texts */
function readMoves(texts) {
  const moves = [];
  for (const move of texts.slice(0, MOST_MOVES).map(splitMove)) {
    const [guess, pattern] = [cleanWord(move.guess), readPattern(move.pattern)];
    if (pattern?.length !== lengthOf(guess)) break;
    moves.push({ guess, pattern });
  }
  return moves;
}

/**
 * Grey is spelt "b", because a messaging app drops the dots at the end of a link.
 * @param {Partial<Address> & {view: string}} address
 */
export function addressText({ view, file, moves = [], row, pasted = [], word }) {
  const query = new URLSearchParams(file ? { file } : {});
  const spelt = (/** @type {string} */ pattern) => pattern.replaceAll(GREY, "b").toLowerCase();
  for (const { guess, pattern } of moves) query.append("move", `${guess}:${spelt(pattern)}`);
  if (row) query.append("row", `${row.guess}:${spelt(row.pattern)}`);
  for (const pattern of pasted) query.append("colours", spelt(pattern));
  if (word) query.append("word", word);
  const text = String(query).replaceAll("%3A", ":");
  return `#${view}${text && `?${text}`}`;
}
