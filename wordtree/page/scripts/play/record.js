/** A game in progress, which outlives a reload, the Back button and a slip of the finger. */

import { keysUnder, recall, store } from "../files/storage.js";
import { isWon, movesText } from "../game/rules.js";
import { addressText, readAddress } from "../ui/address.js";
import { followGame } from "./history.js";
import { whyUnfit, whyUnplayable } from "./reasons.js";

/** @import { Choice } from "../game/strategy.js" */
/** @import { Address } from "../ui/address.js" */

/** @typedef {Pick<Address, "moves" | "row" | "pasted">} Rows */

/** @type {Rows} */
export const NO_ROWS = { moves: [], row: null, pasted: [] };

export const GAMES = "wordtree-game/";

const CHANGES_KEPT = 50;
const GAMES_KEPT = 5;

export class GameRecord {
  /** The rows as this tab last saw or left them. */
  rows = NO_ROWS;
  #key;
  #game;
  #onStep;

  /**
   * @param {Choice} choice Each has a game of its own, which follows a strategy by its identity.
   * @param {() => void} onStep Called after a change, a paste, an undo, or a change of game.
   */
  constructor({ file, game, strategy }, onStep = () => {}) {
    this.#onStep = onStep;
    this.#key = GAMES + (strategy?.id ?? file);
    this.#game = game;
  }

  /** The rows of the stored game, or null if there is none. */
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
    this.#setAside(linked);
    return leadsTo(before, linked) ? null : before;
  }

  /**
   * Put other rows on the board, with no step for Undo and no change to the player's history.
   * @param {Rows} rows
   */
  save(rows) {
    this.rows = rows;
    if (!isBlank(rows) || recall(this.#key) !== null) store(this.#key, textOf(rows));
  }

  /**
   * The player's change to this game that is no step of its own to Undo, such as one tile's colour.
   * @param {Partial<Rows>} change
   */
  amend(change) {
    const rows = { ...this.rows, ...change };
    const [before, after] = [this.rows, rows].map((some) => this.playable(some).moves);
    if (this.#game.isOurs) followGame(before, after, this.#game.maxGuesses);
    this.save(rows);
  }

  /**
   * Make a change that can be undone.
   * @param {Partial<Rows>} change
   */
  change(change) {
    if (this.addStep(change)) this.amend(change);
    this.#onStep();
  }

  /**
   * Let Undo bring back the rows as they stand before this change. False if it changes nothing.
   * @param {Partial<Rows>} change
   */
  addStep(change) {
    if (isSameGame({ ...this.rows, ...change }, this.rows)) return false;
    this.#keep("undo", [textOf(this.rows), ...this.#lines("undo")].slice(0, CHANGES_KEPT));
    return true;
  }

  /**
   * Put another game on the board, and this one among the earlier ones.
   * @param {Rows} rows
   */
  replace(rows) {
    this.#setAside(rows);
    this.#onStep();
  }

  /** @param {Rows} rows They take this game's place. */
  #setAside(rows) {
    if (this.rows.moves.length > 0) {
      this.#keep("earlier", [this.rows, ...this.earlier].slice(0, GAMES_KEPT).map(textOf));
    }
    this.addStep(rows);
    this.save(rows);
  }

  /**
   * Take the colours of a whole game. If they go on from the rows of an unfinished game, those keep
   * their words, and so does the row in hand. Otherwise that game is set aside.
   * @param {string[]} patterns
   */
  pasteGame(patterns) {
    const { moves, row } = this.rows;
    const isOver = isWon(moves) || moves.length >= this.#game.maxGuesses;
    if (isOver || moves.some(({ pattern }, turn) => pattern !== patterns[turn])) {
      return this.replace({ ...NO_ROWS, pasted: patterns });
    }
    const pattern = patterns[moves.length];
    const more = row && pattern ? [...moves, { guess: row.guess, pattern }] : moves;
    const kept = more === moves || whyUnfit(this.#game, more) ? moves : more;
    return this.change({ moves: kept, row: null, pasted: patterns.slice(kept.length) });
  }

  /**
   * While pasted rows wait for their words: the moves with the words of the game that was set aside,
   * as far as those fit. Null if that adds none, or the game was a finished one of another length.
   */
  get withEarlierWords() {
    const [{ moves, pasted }, [last]] = [this.rows, this.earlier];
    if (!last || (isWon(last.moves) && last.moves.length !== moves.length + pasted.length))
      return null;
    const words = [...last.moves, ...(last.row ? [last.row] : [])].map(({ guess }) => guess);
    if (moves.some(({ guess }, turn) => guess !== words[turn])) return null;
    let fitted = moves;
    for (const guess of words.slice(moves.length, moves.length + pasted.length)) {
      const more = [...fitted, { guess, pattern: pasted[fitted.length - moves.length] }];
      if (whyUnplayable(this.#game, guess, fitted) || whyUnfit(this.#game, more)) break;
      fitted = more;
    }
    return fitted === moves ? null : fitted;
  }

  /** A game with no row entered is not worth a step, which would stand before the last real one. */
  restart() {
    const isEmpty = this.rows.moves.length + this.rows.pasted.length === 0;
    if (isEmpty && this.earlier.length > 0) this.save(NO_ROWS);
    else this.#setAside(NO_ROWS);
    this.#onStep();
  }

  /** Before its first change, a game that came by a link goes back a row at a time. */
  undo() {
    const [last, ...older] = this.#lines("undo");
    const { moves } = this.rows;
    this.#keep("undo", older);
    const shorter = { ...NO_ROWS, moves: moves.slice(0, -1), row: moves.at(-1) ?? null };
    const rows = last ? this.playable(readAddress(last)) : shorter;
    // A step that replaced this game with another left it among the earlier ones.
    const isOther = this.#lines("earlier").includes(textOf(rows)) || isBlank(rows);
    if (isOther) this.save(rows);
    else this.amend(rows);
    this.#onStep();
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
