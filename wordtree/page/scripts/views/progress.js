/** The drill's progress: how much is learnt, and taking it to another browser. */

import { LEARNT_STREAK } from "../drill/schedule.js";
import { FileError, readText } from "../files/fields.js";
import { count, numberText } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { button, figureList, fileButton, hint, notice, panel } from "../ui/parts.js";

/** @import { Deck } from "../drill/deck.js" */
/** @import { ProgressStore } from "../drill/store.js" */
/** @import { Strategy } from "../game/strategy.js" */

const DOWNLOAD_MILLISECONDS = 60_000;

export class ProgressPanel {
  #summary = h("div", { class: "stack" });
  #outcome = h("div", { role: "status" });
  #deck;
  #store;
  #onChange;

  /**
   * @param {Strategy} strategy
   * @param {Deck} deck
   * @param {ProgressStore} store
   * @param {() => void} onChange Called when progress is imported or erased.
   */
  constructor({ file, plan }, deck, store, onChange) {
    this.#deck = deck;
    this.#store = store;
    this.#onChange = onChange;
    const noun = plan.kind === "sheet" ? "An entry" : "A position";
    this.element = panel(
      "Your progress",
      this.#summary,
      hint(
        `${noun} is learnt after ${LEARNT_STREAK} right replies in a row. Those that you miss, `,
        "and those that you will meet most often, come back sooner. Progress stays in this browser.",
      ),
      h(
        "div",
        { class: "buttons" },
        button("Export", () => this.#export(`${file.replace(/\.json$/, "")}.drill.json`)),
        fileButton("Import", ([chosen]) => chosen && this.#import(chosen)),
        button("Erase", () => this.#erase()),
      ),
      this.#outcome,
    );
  }

  update() {
    const { turn, scores } = this.#store.load();
    const { told } = this.#deck;
    const streaks = told.flatMap(({ key }) => scores.get(key)?.streak ?? []);
    const learnt = streaks.filter((streak) => streak >= LEARNT_STREAK).length;
    const shares = { "--learnt": learnt / told.length, "--seen": streaks.length / told.length };
    fill(
      this.#summary,
      this.#store.warning && notice("warning", this.#store.warning),
      figureList([
        ["Learnt", numberText(learnt)],
        ["Learning", numberText(streaks.length - learnt)],
        ["New", numberText(told.length - streaks.length)],
        ["Replies", numberText(turn)],
      ]),
      h("div", { class: "meter", ...shares }),
    );
  }

  /** @param {string} name */
  #export(name) {
    this.#store.load();
    const href = URL.createObjectURL(new Blob([this.#store.text()], { type: "application/json" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  }

  /** @param {File} file */
  async #import(file) {
    try {
      const positions = this.#store.merge(await readText(file));
      this.#onChange();
      fill(this.#outcome, notice("good", `Imported ${count(positions, "position")}.`));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      fill(
        this.#outcome,
        notice("bad", `${file.name} was not imported.`, h("p", {}, error.message)),
      );
    }
  }

  #erase() {
    if (!confirm("Erase your progress with this strategy?")) return;
    this.#store.save({ turn: 0, scores: new Map() });
    fill(this.#outcome);
    this.#onChange();
  }
}
