/** The ways from one game to another, and back. */

import { isWon } from "../game/rules.js";
import { capitals, count } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button, hint } from "../ui/parts.js";
import { finishedGames, leaveOut, placeOf } from "./history.js";
import { isBlank, NO_ROWS } from "./record.js";

/** @import { Move } from "../game/rules.js" */
/** @import { GameRecord } from "./record.js" */

/** @param {GameRecord} record */
export function gameActions(record) {
  const { rows } = record;
  const [last, ...older] = record.earlier;
  const look = isWon(rows.moves) ? { class: "button primary" } : { disabled: isBlank(rows) };
  const buttons = [
    button("Undo", () => record.undo(), { disabled: !record.canUndo }),
    button("New game", () => record.restart(), look),
    last && button("Last game", () => record.replace(last)),
  ];
  const games = older.map((game) =>
    button(game.moves.map(({ guess }) => capitals(guess)).join(", "), () => record.replace(game)),
  );
  const list = [h("summary", {}, "Games before that"), h("div", { class: "buttons" }, games)];
  return [
    h("div", { class: "actions" }, buttons),
    older.length > 0 && h("details", { class: "earlier" }, list),
  ];
}

/**
 * The player's streak, once they have finished a game.
 * @param {Move[]} moves The game on the board.
 * @param {() => void} onChange
 */
export function streakPanel(moves, onChange) {
  const games = finishedGames();
  if (games.length === 0) return null;
  const wins = games.filter(({ isWin }) => isWin).length;
  const lastLoss = games.findLastIndex(({ isWin }) => !isWin);
  const streak = games.slice(lastLoss + 1).length;
  const leave = () => {
    leaveOut(moves);
    onChange();
  };
  return h(
    "section",
    { class: "panel streak" },
    h("h2", {}, `Your streak: ${count(streak, "game")}`),
    hint(
      `You have won ${wins} of ${count(games.length, "game")} here. Their answers count as used.`,
    ),
    placeOf(moves) >= 0 && button("Don't count this game", leave),
  );
}

/**
 * While pasted rows wait for their words: the ways to take or to drop the words of other rows.
 * @param {GameRecord} record
 */
export function pasteButtons(record) {
  const [{ moves, pasted }, fitted] = [record.rows, record.withEarlierWords];
  const words = (fitted ?? []).slice(moves.length).map(({ guess }) => capitals(guess));
  const take = () => record.change({ moves: fitted ?? moves, pasted: pasted.slice(words.length) });
  const drop = () =>
    record.replace({ ...NO_ROWS, pasted: [...moves.map(({ pattern }) => pattern), ...pasted] });
  return [
    fitted && button(`Keep ${words.join(", ")}`, take, { class: "button keep" }),
    !fitted && moves.length > 0 && button("Other words", drop),
  ];
}
