/** The rows of a game: those that are played, the one in hand, and those to come. */

import { h } from "../ui/dom.js";
import { button } from "../ui/parts.js";
import { emptyTiles, tiles, wordlessTiles } from "../ui/tiles.js";

/** @import { Game } from "../game/game.js" */
/** @import { Rows } from "./record.js" */

/** With a higher guess limit, the board grows as the game goes on. */
const MOST_ROWS = 8;

/**
 * Every row but the one in hand, which then takes the place of one of these or follows them.
 * @param {Game} game
 * @param {Rows} rows
 * @param {(turn: number) => void} edit
 */
export function boardRows(game, { moves, pasted }, edit) {
  const played = moves.map((move, turn) => {
    const shown = tiles(move);
    const label = `Edit row ${turn + 1}, ${shown.ariaLabel}`;
    return button(shown, () => edit(turn), { class: "played", "aria-label": label });
  });
  const rows = [...played, ...pasted.map(wordlessTiles)];
  while (rows.length < Math.min(game.maxGuesses, MOST_ROWS)) rows.push(emptyTiles(game.length));
  return rows;
}

/**
 * The row in hand, until it has a word.
 * @param {Game} game
 * @param {string | undefined} pattern Its colours, if they were pasted.
 * @param {() => void} onclick
 */
export function waitingRow(game, pattern, onclick) {
  const row = pattern ? wordlessTiles(pattern) : emptyTiles(game.length);
  return h("div", { class: "current waiting", onclick }, row);
}
