/** A game in progress, which outlives a reload, the Back button and a slip of the finger. */

import { forget, keysUnder, recall, store } from "../files/storage.js";
import { isWon, movesText } from "../game/rules.js";
import { addressText, readAddress } from "../ui/address.js";

/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */

/**
 * The rows that are played, and the next one if the player has chosen its word or a colour.
 * @typedef {{moves: Move[], row: Move | null}} Rows
 */

export class GameRecord {
  #key;
  #game;

  /**
   * @param {string} file Each strategy has a game of its own.
   * @param {Game} game
   */
  constructor(file, game) {
    this.#key = `wordtree-game/${file}`;
    this.#game = game;
  }

  /** Null if none is stored. */
  get current() {
    return this.#read(this.#key);
  }

  /** The game that the current one took the place of. */
  get earlier() {
    const rows = this.#read(`${this.#key}/earlier`);
    return rows && !isBlank(rows) ? rows : null;
  }

  /** @param {Rows} rows */
  save(rows) {
    store(this.#key, addressText({ view: "play", ...rows }));
  }

  /**
   * Make room for another game. One with no row entered does not push out the last.
   * @param {Rows | null} rows
   */
  setAside(rows) {
    if (!rows || isBlank(rows) || (rows.moves.length === 0 && this.earlier)) return;
    store(`${this.#key}/earlier`, addressText({ view: "play", ...rows }));
  }

  /**
   * As many of these rows as the game could hold.
   * @param {Rows} rows
   * @returns {Rows}
   */
  playable({ moves, row }) {
    const end = moves.findIndex(
      ({ guess }, turn) => !this.#game.isGuess(guess) || isWon(moves.slice(0, turn)),
    );
    if (end >= 0) return { moves: moves.slice(0, end), row: null };
    return { moves, row: row && this.#game.isGuess(row.guess) && !isWon(moves) ? row : null };
  }

  /** @param {string} key */
  #read(key) {
    const text = recall(key);
    return text === null ? null : this.playable(readAddress(text));
  }
}

/** @param {string} file */
export function forgetGames(file) {
  const key = `wordtree-game/${file}`;
  for (const stored of [key, ...keysUnder(`${key}/`)]) forget(stored);
}

/** @param {Rows} rows */
export function isBlank({ moves, row }) {
  return moves.length === 0 && row === null;
}

/**
 * @param {Rows} first
 * @param {Rows} second
 */
export function isSameGame(first, second) {
  const [one, other] = [first, second].map(({ moves, row }) => movesText(moves.concat(row ?? [])));
  return one === other;
}
