/** A game in progress, which outlives a reload, the Back button and a slip of the finger. */

import { keysUnder, recall, store } from "../files/storage.js";
import { isWon, movesText } from "../game/rules.js";
import { addressText, readAddress } from "../ui/address.js";

/** @import { Choice } from "../game/strategy.js" */
/** @import { Address } from "../ui/address.js" */

/** @typedef {Pick<Address, "moves" | "row" | "pasted">} Rows */

/** @type {Rows} */
export const NO_ROWS = { moves: [], row: null, pasted: [] };

export const GAMES = "wordtree-game/";

const CHANGES_KEPT = 50;
const GAMES_KEPT = 5;

export class GameRecord {
  /** As this tab last saw or left them. */
  rows = NO_ROWS;
  #key;
  #game;

  /** @param {Choice} choice Each has a game of its own, which follows a strategy by its identity. */
  constructor({ file, game, strategy }) {
    this.#key = GAMES + (strategy?.id ?? file);
    this.#game = game;
  }

  /** Null if none is stored. */
  get stored() {
    const text = recall(this.#key);
    return text === null ? null : this.playable(readAddress(text));
  }

  /** The games that others took the place of, the latest first. */
  get earlier() {
    const games = this.#lines("earlier").map((line) => this.playable(readAddress(line)));
    return games.filter((rows) => !leadsTo(rows, this.rows));
  }

  /** Has the stored game begun, and not yet been won? */
  get isUnderWay() {
    const { moves, pasted } = this.stored ?? NO_ROWS;
    return moves.length + pasted.length > 0 && !isWon(moves);
  }

  get canUndo() {
    return !isBlank(this.rows) || this.#lines("undo").length > 0;
  }

  /**
   * Go on with the stored game, or else with that of a link. Returns the game that the link took
   * the place of, if there was one.
   * @param {Rows} address
   * @param {boolean} isLink An address that the page wrote is none, and may be out of date.
   */
  open(address, isLink) {
    const [stored, linked] = [this.stored, this.playable(address)];
    this.save(stored ?? linked);
    if (!isLink || isBlank(linked) || isSameGame(this.rows, linked)) return null;
    const before = this.rows;
    this.replace(linked);
    return leadsTo(before, linked) ? null : before;
  }

  /**
   * For what is no step of its own to Undo, such as the colour of one tile.
   * @param {Rows} rows
   */
  save(rows) {
    this.rows = rows;
    if (!isBlank(rows) || recall(this.#key) !== null) store(this.#key, textOf(rows));
  }

  /**
   * A step that can be undone. False if it changes nothing.
   * @param {Partial<Rows>} change
   */
  change(change) {
    const rows = { ...this.rows, ...change };
    if (isSameGame(rows, this.rows)) return false;
    this.#keep("undo", [textOf(this.rows), ...this.#lines("undo")].slice(0, CHANGES_KEPT));
    this.save(rows);
    return true;
  }

  /**
   * Set this game aside for another.
   * @param {Rows} rows
   */
  replace(rows) {
    if (this.rows.moves.length > 0) {
      this.#keep("earlier", [this.rows, ...this.earlier].slice(0, GAMES_KEPT).map(textOf));
    }
    this.change(rows);
  }

  /**
   * Take rows of colours, which then wait for their words. One row follows those that are played.
   * More are a whole game, which keeps the words of this one if it starts in the same way.
   * @param {string[]} patterns
   */
  paste(patterns) {
    const { moves } = this.rows;
    const played = moves.map(({ pattern }) => pattern);
    const all = patterns.length === 1 && !isWon(moves) ? [...played, ...patterns] : patterns;
    const isSame = played.every((pattern, turn) => pattern === all[turn]);
    if (isSame) this.change({ row: null, pasted: all.slice(moves.length) });
    else this.replace({ ...NO_ROWS, pasted: all });
  }

  /** A game with no row entered is not worth a step, which would stand before the last real one. */
  restart() {
    const isEmpty = this.rows.moves.length + this.rows.pasted.length === 0;
    if (isEmpty && this.earlier.length > 0) this.save(NO_ROWS);
    else this.replace(NO_ROWS);
  }

  /** Before its first change, a game that came by a link goes back a row at a time. */
  undo() {
    const [last, ...older] = this.#lines("undo");
    const { moves } = this.rows;
    this.#keep("undo", older);
    if (last) this.save(this.playable(readAddress(last)));
    else this.save({ ...NO_ROWS, moves: moves.slice(0, -1), row: moves.at(-1) ?? null });
  }

  /**
   * As many of these rows as the game could hold.
   * @param {Rows} rows
   * @returns {Rows}
   */
  playable({ moves, row, pasted }) {
    const game = this.#game;
    const end = moves.findIndex(
      ({ guess }, turn) => !game.isGuess(guess) || isWon(moves.slice(0, turn)),
    );
    if (end >= 0 || isWon(moves))
      return { ...NO_ROWS, moves: end < 0 ? moves : moves.slice(0, end) };
    if (pasted.some(({ length }) => length !== game.length)) return { ...NO_ROWS, moves };
    return { moves, row: row && game.isGuess(row.guess) && !pasted[0] ? row : null, pasted };
  }

  /** @param {"earlier" | "undo"} list */
  #lines(list) {
    return (recall(`${this.#key}/${list}`) ?? "").split("\n").filter(Boolean);
  }

  /**
   * @param {"earlier" | "undo"} list
   * @param {string[]} lines
   */
  #keep(list, lines) {
    store(`${this.#key}/${list}`, lines.join("\n"));
  }
}

/**
 * The keys in storage that hold a strategy's games.
 * @param {string} id
 */
export function gameKeys(id) {
  return keysUnder(GAMES + id).filter((key) => `${key}/`.startsWith(`${GAMES}${id}/`));
}

/** @param {Rows} rows */
export function isBlank(rows) {
  return isSameGame(rows, NO_ROWS);
}

/**
 * @param {Rows} first
 * @param {Rows} second
 */
export function isSameGame(first, second) {
  return textOf(first) === textOf(second);
}

/**
 * Does the second game have all of the first's entered rows?
 * @param {Rows} first
 * @param {Rows} second
 */
export function leadsTo(first, second) {
  return movesText(second.moves).startsWith(movesText(first.moves));
}

/** @param {Rows} rows */
function textOf({ moves, row, pasted }) {
  return addressText({ view: "play", moves, row, pasted });
}
