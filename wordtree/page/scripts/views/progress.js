/** The drill's progress: how much is learnt, and taking it to another browser. */

import { deckOf } from "../drill/deck.js";
import { LEARNT_STREAK, sharedWith, stages } from "../drill/schedule.js";
import { readProgress, storeOf } from "../drill/store.js";
import { FileError, readText } from "../files/fields.js";
import { numberText } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { fill, h, reveal } from "../ui/dom.js";
import { titleText } from "../ui/names.js";
import { button, figureList, fileButton, hint, notice, panel } from "../ui/parts.js";

/** @import { ProgressFile } from "../drill/store.js" */
/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */

const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {WeakMap<Strategy, HTMLElement>} An import's outcome, on its way to that strategy's drill. */
const arrivals = new WeakMap();

export class ProgressPanel {
  #summary = h("div", { class: "stack" });
  #outcome = h("div", { role: "status" });
  #strategy;
  #library;
  #deck;
  #store;
  #onChange;

  /**
   * @param {Strategy} strategy
   * @param {Library} library
   * @param {() => void} onChange Called when progress is imported or erased.
   */
  constructor(strategy, library, onChange) {
    const { file, plan } = strategy;
    this.#strategy = strategy;
    this.#library = library;
    this.#deck = deckOf(strategy);
    this.#store = storeOf(this.#deck);
    this.#onChange = onChange;
    const arrival = arrivals.get(strategy);
    if (arrivals.delete(strategy)) queueMicrotask(() => this.#report(arrival));
    const noun = plan.kind === "sheet" ? "An entry" : "A position";
    this.element = panel(
      "Your progress",
      this.#summary,
      hint(
        `${noun} is learnt after ${LEARNT_STREAK} right replies in a row. Those that you miss, `,
        "and those that you will meet most often, come back sooner.",
      ),
      hint(
        "Progress stays in this browser, which is asked to keep it. Safari may still clear it ",
        "after a week without a visit, so export it now and then.",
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
    const progress = this.#store.load();
    const { learnt, learning, unseen } = stages(this.#deck, progress);
    const { length } = this.#deck.told;
    const shares = { "--learnt": learnt / length, "--seen": (learnt + learning) / length };
    fill(
      this.#summary,
      this.#store.warning && notice("warning", this.#store.warning),
      figureList([
        ["Learnt", numberText(learnt)],
        ["Learning", numberText(learning)],
        ["New", numberText(unseen)],
        ["Replies", numberText(progress.turn)],
      ]),
      h("div", { class: "meter", ...shares }),
      this.#store.isInherited &&
        hint("You drilled these with another card or tree, which plays the same words."),
    );
  }

  /** @param {string} file */
  #export(file) {
    this.#store.load();
    const name = titleText(this.#strategy.choice);
    const href = URL.createObjectURL(
      new Blob([this.#store.text(name)], { type: "application/json" }),
    );
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  }

  /** @param {File} file */
  async #import(file) {
    try {
      const progress = readProgress(await readText(file));
      const owner = this.#ownerOf(progress);
      const outcome = importInto(owner, progress);
      if (owner === this.#strategy) {
        this.#onChange();
        this.#report(outcome);
      } else {
        outcome.append(h("p", {}, `It is the progress of ${titleText(owner.choice)}, now shown.`));
        arrivals.set(owner, outcome);
        location.hash = addressText({ view: "drill", file: owner.file });
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.#report(notice("bad", `${file.name} was not imported.`, h("p", {}, error.message)));
    }
  }

  /**
   * Its own strategy, or else this one, if they share anything.
   * @param {ProgressFile} progress
   */
  #ownerOf(progress) {
    const { id, name } = progress;
    const owner = [this.#strategy, ...this.#library.strategies].find((s) => deckOf(s).id === id);
    if (owner) return owner;
    if (sharedWith(this.#deck, progress).scores.size > 0) return this.#strategy;
    throw new FileError(
      `It is the progress of ${name ?? "a strategy"}, which this page does not hold. ` +
        "Open that tree or card under File, and import this again.",
    );
  }

  /** @param {HTMLElement | undefined} outcome */
  #report(outcome) {
    fill(this.#outcome, outcome);
    reveal(outcome);
  }

  #erase() {
    if (!confirm("Erase your progress with this strategy?")) return;
    this.#store.save({ turn: 0, scores: new Map() });
    fill(this.#outcome);
    this.#onChange();
  }
}

/**
 * @param {Strategy} strategy
 * @param {ProgressFile} progress
 */
function importInto(strategy, progress) {
  const deck = deckOf(strategy);
  const store = storeOf(deck);
  const counts = () => {
    const { learnt, learning } = stages(deck, store.load());
    return `${numberText(learnt)} learnt and ${numberText(learning)} learning`;
  };
  const before = counts();
  store.import(progress);
  return notice("good", `Imported: you now have ${counts()}.`, h("p", {}, `You had ${before}.`));
}
