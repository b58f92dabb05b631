/** Open a file: any tree or sheet, which is checked by replay before it is shown. */

import { checkFile } from "../files/check.js";
import { FileError, readText } from "../files/fields.js";
import { count, numberText } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { fill, h } from "../ui/dom.js";
import { gameText, titleText } from "../ui/names.js";
import { fileButton, hint, notice } from "../ui/parts.js";

/** @import { Report } from "../files/check.js" */
/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */

const ERRORS_SHOWN = 10;
const LONGEST_ERROR = 400;

/** One serves the page's whole life, as files may be dropped on any view. */
export class FileOpener {
  #results = h("div", { class: "stack", "aria-live": "polite" });
  #library;
  #onOpen;

  /**
   * @param {Library} library
   * @param {(strategy: Strategy) => void} onOpen
   */
  constructor(library, onOpen) {
    this.#library = library;
    this.#onOpen = onOpen;
    const zone = h(
      "section",
      { class: "drop-zone" },
      h("h2", {}, "Open a tree or a sheet"),
      h("p", {}, "The page replays every answer through it before it shows it."),
      fileButton("Choose files", (files) => this.open(files), { primary: true, multiple: true }),
      hint("Or drop them anywhere on the page. Nothing leaves your device."),
    );
    const formats = hint(
      "It takes wordtree's JSON files, along with any word lists of your own. ",
      "For another solver's tree, run ",
      h("code", {}, "wordtree convert"),
      " first.",
    );
    this.element = h("div", { class: "narrow stack" }, zone, this.#results, formats);
  }

  /** @param {File[]} files */
  async open(files) {
    fill(this.#results, hint("Checking…"));
    const isList = (/** @type {File} */ file) => Number(!/\.json$/i.test(file.name));
    const notices = [];
    for (const file of files.toSorted((a, b) => isList(b) - isList(a))) {
      try {
        const text = await readText(file);
        const isPlan = !isList(file) || text.trimStart().startsWith("{");
        notices.push(await (isPlan ? this.#openPlan(file, text) : this.#openList(file, text)));
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        notices.push(notice("bad", `${file.name} can't be opened.`, errorList([error.message])));
      }
    }
    fill(this.#results, notices);
  }

  /**
   * @param {File} file
   * @param {string} text
   */
  async #openList(file, text) {
    const words = await this.#library.lists.add(text);
    return notice("plain", `${file.name} was taken as a list of ${count(words.length, "word")}.`);
  }

  /**
   * @param {File} file
   * @param {string} text
   */
  async #openPlan(file, text) {
    const report = await checkFile(file.name, text, this.#library.lists);
    if (report.errors.length > 0) {
      return notice("bad", `${file.name} is not valid.`, errorList(report.errors));
    }
    this.#library.add(report.strategy);
    this.#onOpen(report.strategy);
    return acceptance(report);
  }
}

/** @param {string[]} errors */
function errorList(errors) {
  const lines = errors
    .slice(0, ERRORS_SHOWN)
    .map((error) => (error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error));
  if (errors.length === 1) return h("p", {}, lines);
  if (errors.length > ERRORS_SHOWN)
    lines.push(`And ${numberText(errors.length - ERRORS_SHOWN)} more.`);
  return h(
    "ul",
    { class: "errors" },
    lines.map((line) => h("li", {}, line)),
  );
}

/** @param {Report} report */
function acceptance({ strategy, unchecked }) {
  const { file, plan, figures, lost } = strategy;
  const games = count(strategy.answers.length, "game");
  const title =
    lost.size > 0
      ? `${file} can be played, but it loses ${numberText(lost.size)} of ${games}.`
      : `${file} is valid: it wins all ${games}${plan.kind === "sheet" ? ", whatever is chosen" : ""}.`;
  const views = ["Play", "Explore", "Drill", ...(plan.kind === "sheet" ? ["Card"] : [])];
  const links = views.map((view) =>
    h("a", { class: "button", href: addressText({ view: view.toLowerCase(), file }) }, view),
  );
  return notice(
    lost.size > 0 ? "warning" : "good",
    title,
    h("p", {}, `${titleText(strategy)}: mean ${figures.mean.toFixed(4)}, worst ${figures.worst}.`),
    h("p", {}, gameText(plan.game)),
    unchecked.map((text) => hint(text)),
    h("div", { class: "buttons" }, links),
  );
}
