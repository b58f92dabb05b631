/** A guess whose colours the player sets, by tapping, typing or pasting. */

import { GREEN, GREY, readPattern, YELLOW } from "../game/rules.js";
import { capitals } from "../game/words.js";
import { h } from "./dom.js";
import { COLOUR_NAMES } from "./tiles.js";

/** @import { Move } from "../game/rules.js" */

const CYCLE = [GREY, YELLOW, GREEN];

export class ColourRow {
  #letters;
  #colours;
  #buttons;
  #onChange;
  /** The tile that the next typed colour goes to. */
  #cursor = 0;

  /**
   * @param {Move} move
   * @param {(move: Move) => void} onChange
   */
  constructor({ guess, pattern }, onChange) {
    this.guess = guess;
    this.#onChange = onChange;
    this.#letters = Array.from(guess, capitals);
    this.#colours = [...pattern];
    this.#buttons = this.#letters.map((letter, place) => {
      const onclick = () => this.#set(place, CYCLE[(CYCLE.indexOf(this.#colours[place]) + 1) % 3]);
      const tile = h("button", { type: "button", class: "tile", onclick }, letter);
      tile.addEventListener("focus", () => {
        if (tile.matches(":focus-visible")) this.#cursor = place;
      });
      return tile;
    });
    for (const place of this.#letters.keys()) this.#paint(place);
    const group = { role: "group", "aria-label": `The colours of ${capitals(guess)}` };
    this.element = h("div", { class: "tiles current", dir: "auto", ...group }, this.#buttons);
  }

  get move() {
    return { guess: this.guess, pattern: this.#colours.join("") };
  }

  /**
   * Act on a key, if it is one of the row's.
   * @param {string} key
   */
  press(key) {
    const colour = [...key].length === 1 && readPattern(key);
    const last = this.#letters.length - 1;
    if (colour) {
      if (this.#cursor <= last) this.#set(this.#cursor, colour);
      this.#moveTo(Math.min(this.#cursor + 1, last + 1));
    } else if (key === "Backspace") {
      this.#moveTo(Math.max(this.#cursor - 1, 0));
      this.#set(this.#cursor, GREY);
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      const step = (key === "ArrowLeft") === this.element.matches(":dir(ltr)") ? -1 : 1;
      this.#moveTo(Math.max(Math.min(Math.min(this.#cursor, last) + step, last), 0));
    } else {
      return false;
    }
    return true;
  }

  /**
   * Take all the colours at once.
   * @param {string} pattern
   */
  paste(pattern) {
    this.#cursor = 0;
    for (const colour of pattern) this.press(colour);
  }

  /** @param {number} place It may be one past the last tile. */
  #moveTo(place) {
    this.#buttons[Math.min(place, this.#buttons.length - 1)].focus();
    this.#cursor = place;
  }

  /**
   * @param {number} place
   * @param {string} colour
   */
  #set(place, colour) {
    this.#colours[place] = colour;
    this.#paint(place);
    this.#onChange(this.move);
  }

  /** @param {number} place */
  #paint(place) {
    const colour = COLOUR_NAMES[this.#colours[place]];
    this.#buttons[place].dataset.colour = colour;
    this.#buttons[place].ariaLabel = `Letter ${place + 1}, ${this.#letters[place]}: ${colour}`;
  }
}
