/** The ways from one game to another, and back. */

import { capitals, count } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button, hint, notice } from "../ui/parts.js";
import { finishedGames, leaveOut, placeOf, streakOf } from "./history.js";
import { isBlank, NO_ROWS } from "./record.js";

/** @import { Move } from "../game/rules.js" */
/** @import { GameRecord, Rows } from "./record.js" */

/**
 * @param {GameRecord} record
 * @param {boolean} isWon
 * @param {() => void} onChange
 */
export function gameActions(record, isWon, onChange) {
  const acting = (/** @type {() => void} */ act) => () => {
    act();
    onChange();
  };
  const restoring = (/** @type {Rows} */ rows) => acting(() => record.replace(rows));
  const [last, ...older] = record.earlier;
  const look = isWon ? { class: "button primary" } : { disabled: isBlank(record.rows) };
  const buttons = [
    button(
      "Undo",
      acting(() => record.undo()),
      { disabled: !record.canUndo },
    ),
    button(
      "New game",
      acting(() => record.restart()),
      look,
    ),
    last && button("Last game", restoring(last)),
  ];
  const games = older.map((rows) =>
    button(rows.moves.map(({ guess }) => capitals(guess)).join(", "), restoring(rows)),
  );
  const list = [h("summary", {}, "Games before that"), h("div", { class: "buttons" }, games)];
  return [
    h("div", { class: "actions" }, buttons),
    older.length > 0 && h("details", { class: "earlier" }, list),
  ];
}

/** @param {() => void} goBack */
export function linkNotice(goBack) {
  return notice("plain", "This game came with the link.", button("Back to my game", goBack));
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
  const leave = () => {
    leaveOut(moves);
    onChange();
  };
  return h(
    "section",
    { class: "panel streak" },
    h("h2", {}, `Your streak: ${count(streakOf(games), "game")}`),
    hint(
      `You have won ${wins} of ${count(games.length, "game")} here. Their answers count as used.`,
    ),
    placeOf(moves) >= 0 && button("Don't count this game", leave),
  );
}

/**
 * While pasted rows wait for their words: the ways to take or to drop the words of other rows.
 * @param {GameRecord} record
 * @param {() => void} onChange
 */
export function pasteButtons(record, onChange) {
  const [{ moves, pasted }, fitted] = [record.rows, record.withEarlierWords];
  const words = (fitted ?? []).slice(moves.length).map(({ guess }) => capitals(guess));
  const take = () => {
    record.change({ moves: fitted ?? moves, pasted: pasted.slice(words.length) });
    onChange();
  };
  const drop = () => {
    record.replace({ ...NO_ROWS, pasted: [...moves.map(({ pattern }) => pattern), ...pasted] });
    onChange();
  };
  return [
    fitted && button(`Keep ${words.join(", ")}`, take, { class: "button keep" }),
    !fitted && moves.length > 0 && button("Other words", drop),
  ];
}
