/** The player's own finished games of the real game, and the streak that they make. */

import { recall, store } from "../files/storage.js";
import { isWon, movesText, splitMove } from "../game/rules.js";

/** @import { Move } from "../game/rules.js" */

/**
 * The `answer` is null for a lost game that was not played on to its end.
 * @typedef {{day: string, isWin: boolean, answer: string | null}} Finished
 */

const KEY = "wordtree-history";
const LINE = /^\d{4}-\d\d-\d\d (won|lost)( [^\s:]+:[Gy.]+)+$/;

/** One line a game, the oldest first: such as "2027-01-02 won raise:y..yG shore:GGGGG". */
export function gameLines() {
  return (recall(KEY) ?? "").split("\n").filter((line) => LINE.test(line));
}

/**
 * Merge in the lines of another browser. Returns how many of them were new.
 * @param {string[]} lines
 */
export function addGames(lines) {
  const mine = gameLines();
  const all = [...new Set([...mine, ...lines.filter((line) => LINE.test(line))])];
  // The sort is stable, so the games of one day keep their order.
  all.sort((a, b) => a.slice(0, 10).localeCompare(b.slice(0, 10)));
  if (all.length > mine.length) store(KEY, all.join("\n"));
  return all.length - mine.length;
}

/**
 * Follow the player's change to a game. A game joins the history when it ends, and leaves it if
 * that end is taken back. One that is mended keeps its day.
 * @param {Move[]} before
 * @param {Move[]} after
 * @param {number} maxGuesses
 */
export function followGame(before, after, maxGuesses) {
  const isOver = (/** @type {Move[]} */ moves) => isWon(moves) || moves.length >= maxGuesses;
  if (!isOver(before) && !isOver(after)) return;
  const lines = gameLines();
  const old = lines.findLastIndex(
    (line) => line.split(" ").slice(2).join(" ") === movesText(before),
  );
  const day = old >= 0 ? lines[old].slice(0, 10) : today();
  const outcome = isWon(after) && after.length <= maxGuesses ? "won" : "lost";
  const added = isOver(after) ? [`${day} ${outcome} ${movesText(after)}`] : [];
  if (old >= 0) lines.splice(old, 1, ...added);
  else lines.push(...added);
  store(KEY, [...new Set(lines)].join("\n"));
}

/** @returns {Finished[]} */
export function finishedGames() {
  return gameLines().map((line) => {
    const [day, outcome, ...rows] = line.split(" ");
    const moves = rows.map(splitMove);
    const answer = isWon(moves) ? moves[moves.length - 1].guess : null;
    return { day, isWin: outcome === "won", answer };
  });
}

/**
 * The games won since the last one that was lost.
 * @param {Finished[]} games
 */
export function streakOf(games) {
  return games.length - 1 - games.findLastIndex(({ isWin }) => !isWin);
}

/** By the player's own clock, as the game's day is. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
