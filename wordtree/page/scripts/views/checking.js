/** What stands under File while a file is checked: how far that is, and a way to stop it. */

import { FileError } from "../files/fields.js";
import { h } from "../ui/dom.js";
import { button, hint, paragraph } from "../ui/parts.js";

/** @import { Watcher } from "../game/figures.js" */

/**
 * A card with few entries has millions of games. They are played one guess at a time, and only
 * then is it known how many the next guess has. So each guess has the bar to itself.
 * @param {string} name
 */
export function checkingPanel(name) {
  let isStopped = false;
  const bar = h("progress", { "aria-label": `Checking ${name}` });
  const stage = h("p", { class: "hint", "aria-hidden": "true" });
  const stop = button("Stop", () => {
    isStopped = true;
  });
  const element = h(
    "div",
    { class: "panel checking" },
    paragraph(`Checking ${name}…`),
    bar,
    stage,
    hint("You can use the other views meanwhile."),
    stop,
  );
  /** @type {Watcher} */
  const watcher = ({ guess, done }) => {
    if (isStopped) throw new FileError("You stopped its check.");
    bar.value = done;
    stage.textContent = `Playing every game's guess ${guess}: ${Math.floor(100 * done)}%`;
  };
  return { element, watcher };
}
