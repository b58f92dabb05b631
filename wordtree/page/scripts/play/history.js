/** The player's own finished games of the real game, and the streak that they make. */

import { recall, store } from "../files/storage.js";
import { isWon, movesText, splitMove } from "../game/rules.js";

/** @import { Day } from "../game/forecast.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */

/**
 * The `answer` is null for a lost game that was not played on to its end.
 * @typedef {{day: string, isWin: boolean, answer: string | null}} Finished
 */

const KEY = "wordtree-history";
const LINE = /^\d{4}-\d\d-\d\d (won|lost)( [^\s:]+:[Gy.]+)+$/;

/** @type {WeakMap<Game, {text: string, game: Game}>} Each game, after that stored history. */
const fitted = new WeakMap();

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
  const [lines, old] = [gameLines(), placeOf(before)];
  // A finished game that is not in the history came by a link, or has been left out.
  if (isOver(before) && old < 0) return;
  const day = old >= 0 ? lines[old].slice(0, 10) : today();
  const outcome = isWon(after) && after.length <= maxGuesses ? "won" : "lost";
  const added = isOver(after) ? [`${day} ${outcome} ${movesText(after)}`] : [];
  if (old >= 0) lines.splice(old, 1, ...added);
  else lines.push(...added);
  store(KEY, [...new Set(lines)].join("\n"));
}

/**
 * Take a game out of the history, as one that was only for practice.
 * @param {Move[]} moves
 */
export function leaveOut(moves) {
  const place = placeOf(moves);
  if (place >= 0) store(KEY, gameLines().toSpliced(place, 1).join("\n"));
}

/**
 * The place of a game in the history, or -1.
 * @param {Move[]} moves
 */
export function placeOf(moves) {
  return gameLines().findLastIndex(
    (line) => line.split(" ").slice(2).join(" ") === movesText(moves),
  );
}

/**
 * The game as it stands after the player's own answers. The real game has one answer a day, so any
 * further one counts as used, on a day that is not known.
 * @param {Game} game
 */
export function withOwnHistory(game) {
  const text = (game.isOurs && recall(KEY)) || "";
  if (text === "") return game;
  if (fitted.get(game)?.text !== text) {
    const dated = new Set(game.named.past.map(([, date]) => date));
    /** @type {Day[]} */
    const days = [];
    for (const { day, answer } of finishedGames()) {
      if (!answer || !game.isGuess(answer)) continue;
      days.push([answer, dated.has(day) ? null : day]);
      dated.add(day);
    }
    fitted.set(game, { text, game: game.after(days) });
  }
  return fitted.get(game)?.game ?? game;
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

/** By the player's own clock, as the game's day is. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
