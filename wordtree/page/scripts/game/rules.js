/** The rules of the game: patterns, moves and legal guesses. A letter is one code point. */

import { capitals } from "./words.js";

/** @typedef {"normal" | "hard" | "ultra"} Mode */
/** @typedef {{guess: string, pattern: string}} Move */

export const GREEN = "G";
export const YELLOW = "y";
export const GREY = ".";

/** @type {Mode[]} */
export const MODES = ["normal", "hard", "ultra"];

/** @type {Record<string, string>} */
const SPELLINGS = { [GREEN]: "g2🟩🟧", [YELLOW]: "y1🟨🟦🟪", [GREY]: ".bx-_0⬛⬜" };

/**
 * Greens first; then, from the left, yellow while the answer has an unmatched copy.
 * @param {string} guess
 * @param {string} answer
 */
export function patternOf(guess, answer) {
  const tried = [...guess];
  const hidden = [...answer];
  const unmatched = hidden.filter((letter, place) => letter !== tried[place]);
  let pattern = "";
  for (let place = 0; place < tried.length; place++) {
    if (tried[place] === hidden[place]) {
      pattern += GREEN;
    } else {
      const copy = unmatched.indexOf(tried[place]);
      pattern += copy < 0 ? GREY : YELLOW;
      if (copy >= 0) unmatched[copy] = "";
    }
  }
  return pattern;
}

/**
 * The answers by the pattern that they give, without the guess itself.
 * @param {string} guess
 * @param {string[]} answers
 */
export function bucketsOf(guess, answers) {
  const others = answers.filter((answer) => answer !== guess);
  return Map.groupBy(others, (answer) => patternOf(guess, answer));
}

/**
 * Why a guess is illegal after these moves, or null if it is legal.
 * @param {string} guess
 * @param {Move[]} moves
 * @param {Mode} mode
 */
export function brokenRule(guess, moves, mode) {
  if (mode === "ultra") {
    const misfit = moves.find((move) => patternOf(move.guess, guess) !== move.pattern);
    return misfit ? `it would not have given ${movesText([misfit])}` : null;
  }
  const last = moves.at(-1);
  return mode === "hard" && last ? ignoredHint([...guess], last) : null;
}

/**
 * @param {string[]} letters
 * @param {Move} move
 */
function ignoredHint(letters, { guess, pattern }) {
  const before = [...guess];
  const moved = before.findIndex((letter, at) => pattern[at] === GREEN && letters[at] !== letter);
  if (moved >= 0) return `letter ${moved + 1} must be ${capitals(before[moved])}`;
  const shown = before.filter((_, place) => pattern[place] !== GREY);
  for (const letter of shown) {
    const [needed, had] = [shown, letters].map((all) => all.filter((l) => l === letter).length);
    if (had < needed) {
      return `it must have ${needed > 1 ? `${needed} ${capitals(letter)}s` : capitals(letter)}`;
    }
  }
  return null;
}

/**
 * The colours in a text, spelt in any of the usual ways. Null if it holds anything else.
 * @param {string} text
 */
export function readPattern(text) {
  const symbols = [...text.toLowerCase().replaceAll("\ufe0f", "")];
  const colours = symbols.map((symbol) =>
    Object.keys(SPELLINGS).find((colour) => [...SPELLINGS[colour]].includes(symbol)),
  );
  return colours.length > 0 && colours.every(Boolean) ? colours.join("") : null;
}

/**
 * `word:pattern`, taken as it is written.
 * @param {string} text
 * @returns {Move}
 */
export function splitMove(text) {
  const colon = text.lastIndexOf(":");
  if (colon < 0) return { guess: text, pattern: "" };
  return { guess: text.slice(0, colon), pattern: text.slice(colon + 1) };
}

/** @param {Move[]} moves */
export function movesText(moves) {
  return moves.map(({ guess, pattern }) => `${guess}:${pattern}`).join(" ");
}

/** @param {Move[]} moves */
export function isWon(moves) {
  const last = moves.at(-1);
  return last !== undefined && [...last.pattern].every((colour) => colour === GREEN);
}
