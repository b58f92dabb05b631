/** Keeping the words that fit, and the suggestion, out of sight until they are asked for. */

import { recall, store } from "../files/storage.js";
import { h } from "../ui/dom.js";
import { button, checkbox } from "../ui/parts.js";

/** @typedef {"words" | "suggestion"} Spoiler */

const KEY = "wordtree-hidden";
const NAMES = { suggestion: "the suggestion", words: "the words that fit" };

export class Spoilers {
  /** @type {Set<Spoiler>} Those that were asked for in this position. */
  #shown = new Set();
  #onShow;

  /**
   * @param {() => void} onChange
   * @param {() => void} refocus For when a button has done its job, and is gone.
   */
  constructor(onChange, refocus) {
    this.#onShow = () => {
      onChange();
      refocus();
    };
    const box = (/** @type {Spoiler} */ spoiler) =>
      checkbox(`Hide ${NAMES[spoiler]}`, hidden().includes(spoiler), (isOn) => {
        const others = hidden().filter((other) => other !== spoiler);
        store(KEY, [...others, isOn ? spoiler : ""].join(" ").trim());
        this.#shown.delete(spoiler);
        onChange();
      });
    this.element = h(
      "fieldset",
      { class: "panel spoilers" },
      h("legend", {}, "Until I ask"),
      box("suggestion"),
      box("words"),
    );
  }

  /** @param {Spoiler} spoiler */
  hides(spoiler) {
    return hidden().includes(spoiler) && !this.#shown.has(spoiler);
  }

  /** @param {Spoiler} spoiler */
  button(spoiler) {
    return button(`Show ${NAMES[spoiler]}`, () => {
      this.#shown.add(spoiler);
      this.#onShow();
    });
  }

  /** Hide them again, as the position is a new one. */
  reset() {
    this.#shown.clear();
  }
}

function hidden() {
  return recall(KEY)?.split(" ") ?? [];
}
