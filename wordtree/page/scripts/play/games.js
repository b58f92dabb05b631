/** The ways from one game to another, and back. */

import { capitals } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button, notice } from "../ui/parts.js";
import { isBlank } from "./record.js";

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
