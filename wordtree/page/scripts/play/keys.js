/** Playing by keyboard. */

import { hasSquares } from "./squares.js";

/** @import { ColourRow } from "../ui/colour-row.js" */

/**
 * @typedef {object} Controls
 * @property {ColourRow | null} colours The row that takes colours, once it has a word.
 * @property {HTMLInputElement} field For the player's own word.
 * @property {{undo: () => void}} record
 * @property {(row: ColourRow) => void} enter
 * @property {(text: string) => void} paste
 * @property {() => void} cancel
 */

/**
 * @param {Controls} controls
 * @param {AbortSignal} signal
 */
export function listenForKeys(controls, signal) {
  const onPaste = (/** @type {ClipboardEvent} */ event) => {
    if (!isForAnotherControl(event)) controls.paste(event.clipboardData?.getData("text") ?? "");
  };
  // A phone pastes only into a field, and its keyboard may do so with no event but this.
  const { field } = controls;
  let typed = "";
  field.addEventListener("beforeinput", () => {
    typed = field.value;
  });
  field.addEventListener("input", () => {
    const text = field.value;
    if (!hasSquares(text)) return;
    field.value = text.includes(typed) ? typed : ""; // A word that was typed first stays.
    controls.paste(text);
  });
  document.addEventListener("keydown", (event) => onKey(controls, event), { signal });
  document.addEventListener("paste", onPaste, { signal });
}

/**
 * @param {Controls} controls
 * @param {KeyboardEvent} event
 */
function onKey(controls, event) {
  if (isForAnotherControl(event) || event.altKey) return;
  const [row, target] = [controls.colours, /** @type {Element} */ (event.target)];
  if (event.ctrlKey || event.metaKey) {
    if (event.key !== "z") return;
    controls.record.undo();
  } else if (!row) {
    if (/^\S$/u.test(event.key)) controls.field.focus(); // The letter starts a word.
    return;
  } else if (event.key === "Escape") {
    controls.cancel();
  } else if (event.key === "Enter") {
    if (target.closest("a, summary, button:not(.tile)")) return;
    if (!event.repeat) controls.enter(row);
  } else if (!row.press(event.key)) {
    return;
  }
  event.preventDefault();
}

/** @param {Event} event */
function isForAnotherControl({ target }) {
  const controls = "input:not([type=checkbox]), select, dialog";
  return target instanceof Element && target.closest(controls) !== null;
}
