/** Words as rows of tiles. */

import { GREEN, GREY, YELLOW } from "../game/rules.js";
import { capitals } from "../game/words.js";
import { h } from "./dom.js";

/** @import { Move } from "../game/rules.js" */

/** @type {Record<string, string>} */
export const COLOUR_NAMES = { [GREEN]: "green", [YELLOW]: "yellow", [GREY]: "grey" };

/**
 * A screen reader takes the row as one picture. With an empty pattern, the tiles have no colour.
 * @param {Move} move
 */
export function tiles({ guess, pattern }) {
  const colours = Array.from(pattern, (colour) => COLOUR_NAMES[colour]);
  const label = capitals(guess) + (pattern ? `: ${colours.join(", ")}` : "");
  return h(
    "span",
    { class: "tiles", role: "img", "aria-label": label, dir: "auto" },
    Array.from(guess, (letter, place) => tile(capitals(letter), colours[place])),
  );
}

/**
 * The colours of a row whose word is not known.
 * @param {string} pattern
 */
export function wordlessTiles(pattern) {
  const colours = Array.from(pattern, (colour) => COLOUR_NAMES[colour]);
  return h(
    "span",
    { class: "tiles wordless", role: "img", "aria-label": `No word yet, ${colours.join(", ")}` },
    colours.map((colour) => tile("", colour)),
  );
}

/**
 * A row that is still to be played.
 * @param {number} length
 * @param {string} typed Its letters so far.
 */
export function emptyTiles(length, typed = "") {
  const letters = Array.from(typed, capitals);
  const row = Array.from({ length }, (_, place) => tile(letters[place] ?? ""));
  return h("span", { class: "tiles empty", "aria-hidden": "true" }, row);
}

/**
 * @param {string} letter
 * @param {string} [colour]
 */
export function tile(letter, colour) {
  return h("span", { class: "tile", "data-colour": colour }, letter);
}
