/** The drill's progress: how much is learnt, and taking it to another browser. */

import { deckOf } from "../drill/deck.js";
import { exportText, readExport } from "../drill/progress-file.js";
import { LEARNT_STREAK, stages } from "../drill/schedule.js";
import { allProgress, storeOf } from "../drill/store.js";
import { FileError, readText } from "../files/fields.js";
import { count, numberText } from "../game/words.js";
import { addGames, gameLines } from "../play/history.js";
import { addressText } from "../ui/address.js";
import { fill, h, reveal } from "../ui/dom.js";
import { titleText } from "../ui/names.js";
import {
  button,
  figureList,
  fileButton,
  hint,
  notice,
  panel,
  paragraph,
  stack,
} from "../ui/parts.js";
import { goneHints } from "../upgrade/notices.js";
import { takeProgress, withOpenerOf } from "../upgrade/progress.js";

/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */

const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {WeakMap<Strategy, HTMLElement>} An import's outcome, on its way to that strategy's drill. */
const arrivals = new WeakMap();

export class ProgressPanel {
  #summary = stack();
  #outcome = h("div", { role: "status" });
  #strategy;
  #library;
  #onChange;

  /**
   * @param {Strategy} strategy
   * @param {Library} library
   * @param {() => void} onChange Called when progress is imported or erased.
   */
  constructor(strategy, library, onChange) {
    const { plan } = strategy;
    this.#strategy = strategy;
    this.#library = library;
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
        "after a week without a visit, so export it now and then. An export has your progress ",
        "with every card and tree, and your finished games.",
      ),
      !strategy.formerFile && goneHints(library),
      h(
        "div",
        { class: "buttons" },
        button("Export", () => this.#export()),
        fileButton("Import", ([chosen]) => chosen && this.#import(chosen)),
        button("Erase", () => this.#erase()),
      ),
      this.#outcome,
    );
  }

  update() {
    const [deck, store] = [deckOf(this.#strategy), storeOf(this.#strategy)];
    const progress = store.load();
    const { learnt, learning, unseen } = stages(deck, progress);
    const { length } = deck.told;
    const shares = { "--learnt": learnt / length, "--seen": (learnt + learning) / length };
    fill(
      this.#summary,
      store.warning && notice("warning", store.warning),
      figureList({ Learnt: learnt, Learning: learning, New: unseen, Replies: progress.turn }),
      h("div", { class: "meter", ...shares }),
      store.isInherited &&
        hint("You drilled these with another card or tree, which plays the same words."),
    );
  }

  #export() {
    const drills = allProgress().map((drilled) => {
      const owner = withOpenerOf(this.#library, drilled).find(({ id }) => id === drilled.id);
      return { ...drilled, name: owner && titleText(owner.choice) };
    });
    const text = exportText(drills, gameLines());
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: "wordtree-progress.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  }

  /** @param {File} file */
  async #import(file) {
    try {
      const { drills, games } = readExport(await readText(file));
      const added = addGames(games);
      const owners = drills.map((drilled) => takeProgress(this.#library, drilled));
      const lines = drills.map(({ name }, index) => importedText(name, owners[index]));
      if (added > 0) lines.push(`Your history has ${count(added, "game")} more.`);
      const outcome = notice("good", "Imported.", ...lines.map((line) => paragraph(line)));
      const shown = this.#toShow(owners.filter((owner) => owner !== undefined));
      if (shown === this.#strategy) {
        this.#onChange();
        this.#report(outcome);
      } else {
        arrivals.set(shown, outcome);
        location.hash = addressText({ view: "drill", file: shown.file });
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.#report(notice("bad", `${file.name} was not imported.`, paragraph(error.message)));
    }
  }

  /**
   * The strategy to show after an import. If that was for one alone, it is that or its successor.
   * @param {Strategy[]} owners
   */
  #toShow(owners) {
    if (owners.length !== 1 || owners[0].playsAs(this.#strategy)) return this.#strategy;
    const [owner] = owners;
    return this.#library.strategies.find(({ file }) => file === owner.formerFile) ?? owner;
  }

  /** @param {HTMLElement | undefined} outcome */
  #report(outcome) {
    fill(this.#outcome, outcome);
    reveal(outcome);
  }

  #erase() {
    if (!confirm("Erase your progress with this strategy?")) return;
    storeOf(this.#strategy).save({ turn: 0, scores: new Map() });
    fill(this.#outcome);
    this.#onChange();
  }
}

/**
 * @param {string | undefined} name What the export calls the strategy.
 * @param {Strategy | undefined} strategy Undefined if the page does not have it.
 */
function importedText(name, strategy) {
  if (!strategy) {
    return (
      `${name ?? "One strategy"} is not on this page. Its progress is kept for when you open it ` +
      "under File, and counts for any other that plays the same words."
    );
  }
  const { learnt, learning } = stages(deckOf(strategy), storeOf(strategy).load());
  const counts = `${numberText(learnt)} learnt and ${numberText(learning)} learning`;
  return `${titleText(strategy.choice)}: you now have ${counts}.`;
}
