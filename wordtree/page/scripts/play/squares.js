/** The coloured squares that the game gives a player to share. */

import { GREEN, GREY, readPattern, YELLOW } from "../game/rules.js";

/** @import { Move } from "../game/rules.js" */

/** @type {Record<string, string>} */
const SQUARES = { [GREEN]: "🟩", [YELLOW]: "🟨", [GREY]: "⬜" };
const RUN = /[🟩🟧🟨🟦🟪⬛⬜]+/gu;

/** @param {string} text */
export function hasSquares(text) {
  return text.search(RUN) >= 0;
}

/**
 * The rows of squares in a text, whatever stands around them. A field of one line may have run
 * them together. Null if there are squares, but not in rows of this length.
 * @param {string} text
 * @param {number} length
 */
export function patternsIn(text, length) {
  const runs = text.replaceAll("\ufe0f", "").match(RUN) ?? [];
  const colours = runs.map((run) => readPattern(run) ?? "");
  if (colours.some((run) => run.length % length > 0)) return null;
  return colours.join("").match(new RegExp(`.{${length}}`, "g")) ?? [];
}

/**
 * Does a text have a game's score, such as "1/6" or "X/6"? Then one row is a whole game.
 * @param {string} text
 */
export function hasScore(text) {
  return /[\dX]\/\d/.test(text);
}

/**
 * @param {Move[]} moves A whole game.
 * @param {number} maxGuesses
 */
export function shareText(moves, maxGuesses) {
  const score = `${moves.length > maxGuesses ? "X" : moves.length}/${maxGuesses}`;
  const rows = moves.map(({ pattern }) => Array.from(pattern, (c) => SQUARES[c]).join(""));
  return [`wordtree ${score}`, ...rows].join("\n");
}
