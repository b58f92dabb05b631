/** Open a file: any tree or sheet, which is checked by replay before it is shown. */

import { checkFile } from "../files/check.js";
import { FileError, readText } from "../files/fields.js";
import { splitName } from "../files/lists.js";
import { count, numberText, sorted } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { fill, h } from "../ui/dom.js";
import { gameText, titleText } from "../ui/names.js";
import { button, fileButton, hint, notice, panel } from "../ui/parts.js";

/** @import { Report } from "../files/check.js" */
/** @import { Library } from "../files/library.js" */
/** @import { ListId } from "../game/game.js" */
/** @import { Strategy } from "../game/strategy.js" */

const ERRORS_SHOWN = 10;
const LONGEST_ERROR = 400;

/** One serves the page's whole life, as files may be dropped on any view. */
export class FileOpener {
  #results = h("div", { class: "stack", "aria-live": "polite" });
  #held = h("div");
  #library;
  #onOpen;

  /**
   * @param {Library} library
   * @param {(strategy: Strategy | null) => void} onOpen Told null when one is removed.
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
    this.element = h("div", { class: "narrow stack" }, zone, this.#results, this.#held, formats);
    this.#listHeld();
  }

  /** @param {File[]} files */
  async open(files) {
    fill(this.#results, hint("Checking…"));
    const isList = (/** @type {File} */ file) => Number(!/\.json$/i.test(file.name));
    /** @type {Map<File, HTMLElement>} */
    const notices = new Map();
    /** @type {Map<string, string[] | null>} The lists as they were read, by their files' names. */
    const lists = new Map();
    /** @type {ListId[]} */
    const carried = [];
    for (const file of files.toSorted((a, b) => isList(b) - isList(a))) {
      try {
        if (isList(file)) lists.set(file.name, null);
        const text = await readText(file);
        if (isList(file) && !text.trimStart().startsWith("{")) {
          const words = await this.#library.lists.add(file.name, text);
          lists.set(file.name, words);
          notices.set(file, listNotice(file.name, words));
        } else {
          const report = await checkFile(file.name, text, this.#library);
          const { answers, guesses } = report.strategy.game.id;
          carried.push(...[answers, guesses].filter(({ words }) => words));
          notices.set(file, this.#accept(report, text));
        }
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        notices.set(
          file,
          notice("bad", `${file.name} can't be opened.`, errorList([error.message])),
        );
      }
    }
    for (const file of files.filter(({ name }) => lists.has(name))) {
      const copy = carried.find(({ name }) => splitName(name)[0] === file.name);
      if (copy) notices.set(file, needlessNotice(file.name, lists.get(file.name), copy));
    }
    fill(this.#results, [...notices.values()]);
  }

  /**
   * @param {Report} report
   * @param {string} text
   */
  #accept(report, text) {
    const name = report.strategy.file;
    if (report.errors.length > 0) {
      return notice("bad", `${name} is not valid.`, errorList(report.errors));
    }
    const { strategy, isKept } = this.#library.add(report.strategy, text);
    this.#onOpen(strategy);
    this.#listHeld();
    const remarks = [
      strategy.file !== name && `This page has another ${name}, so this one is ${strategy.file}.`,
      !isKept && "This browser won't store it, so open it again after a reload.",
    ];
    return acceptance({
      ...report,
      strategy,
      unchecked: [...remarks.filter((r) => r !== false), ...report.unchecked],
    });
  }

  #listHeld() {
    const items = Array.from(this.#library.opened, (strategy) => {
      const remove = () => {
        this.#library.remove(strategy);
        this.#onOpen(null);
        fill(this.#results);
        this.#listHeld();
      };
      const label = { "aria-label": `Remove ${strategy.file}` };
      return h("li", {}, h("span", {}, strategy.file), button("Remove", remove, label));
    });
    fill(
      this.#held,
      items.length > 0 && panel("Kept in this browser", h("ul", { class: "held" }, items)),
    );
  }
}

/**
 * @param {string} name
 * @param {string[]} words
 */
function listNotice(name, words) {
  const use = hint("It serves a tree or a sheet that was made from it.");
  return notice("plain", `${name} was taken as a list of ${count(words.length, "word")}.`, use);
}

/**
 * For a list that came with a file that carries the words itself.
 * @param {string} name
 * @param {string[] | null | undefined} words Null if it is no plain list.
 * @param {ListId} copy
 */
function needlessNotice(name, words, copy) {
  const title = `${name} is not needed: the file that was made from it carries its words.`;
  const whole = words && sorted([...words, ...splitName(copy.name)[1]]);
  if (!whole || String(whole) === String(copy.words)) return notice("plain", title);
  const why = "it has changed since, or has a heading";
  return notice("warning", title, h("p", {}, `The file's sha256 is not that of ${name}: ${why}.`));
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
  const { file, plan, game, figures, lost } = strategy;
  const games = count(game.net.length, "game");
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
    h(
      "p",
      {},
      `${titleText(strategy.choice)}: mean ${figures.mean.toFixed(4)}, worst ${figures.worst}.`,
    ),
    h("p", {}, gameText(plan.game)),
    unchecked.map((text) => hint(text)),
    h("div", { class: "buttons" }, links),
  );
}
