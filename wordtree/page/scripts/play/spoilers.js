/** Keeping the words that fit, and the suggestion, out of sight until they are asked for. */

import { recall, store } from "../files/storage.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/parts.js";

/** @typedef {"words" | "suggestion"} Spoiler */

const KEY = "wordtree-hidden";

export class Spoilers {
  /** @type {Set<Spoiler>} Those that were asked for in this position. */
  #shown = new Set();

  /** @param {() => void} onChange */
  constructor(onChange) {
    const box = (/** @type {Spoiler} */ spoiler, /** @type {string} */ label) =>
      checkbox(label, hidden().includes(spoiler), (isOn) => {
        const others = hidden().filter((other) => other !== spoiler);
        store(KEY, [...others, isOn ? spoiler : ""].join(" ").trim());
        this.#shown.delete(spoiler);
        onChange();
      });
    this.element = h(
      "fieldset",
      { class: "panel spoilers" },
      h("legend", {}, "Until I ask"),
      box("suggestion", "Hide the suggestion"),
      box("words", "Hide the words that fit"),
    );
  }

  /** @param {Spoiler} spoiler */
  hides(spoiler) {
    return hidden().includes(spoiler) && !this.#shown.has(spoiler);
  }

  /** @param {Spoiler} spoiler */
  show(spoiler) {
    this.#shown.add(spoiler);
  }

  /** For a new position. */
  reset() {
    this.#shown.clear();
  }
}

function hidden() {
  return recall(KEY)?.split(" ") ?? [];
}
