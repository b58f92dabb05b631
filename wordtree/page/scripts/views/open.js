/** Open a file: any tree or card, which is checked by replay before it is shown. */

import { forgetProgress, storeOf } from "../drill/store.js";
import { checkFile } from "../files/check.js";
import { FileError, isTable, readDocument, readText } from "../files/fields.js";
import { PLAN_VERSIONS, readPlan } from "../files/plan.js";
import { forget, isInUse } from "../files/storage.js";
import { splitName } from "../game/game.js";
import { count, numberText } from "../game/words.js";
import { gameKeys } from "../play/record.js";
import { addressText } from "../ui/address.js";
import { fill, h } from "../ui/dom.js";
import { gameText, riskText, titleText } from "../ui/names.js";
import { button, fileButton, hint, notice, panel, paragraph } from "../ui/parts.js";
import { passOn } from "../upgrade/progress.js";
import { checkingPanel } from "./checking.js";

/** @import { Report } from "../files/check.js" */
/** @import { Library } from "../files/library.js" */
/** @import { GameId } from "../game/game.js" */
/** @import { Sheet, Strategy, Tree } from "../game/strategy.js" */

const ERRORS_SHOWN = 10;
const LONGEST_ERROR = 400;

/** The File view. One serves the page's whole life, as files may be dropped on any view. */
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
      h("h2", {}, "Open a tree or a card"),
      paragraph("The page replays every answer through it before it shows it."),
      fileButton("Choose files", (files) => this.open(files), { primary: true, multiple: true }),
      hint("Or drop them anywhere on the page. Nothing leaves your device."),
    );
    const formats = hint(
      "It takes wordtree's JSON files. For another solver's tree, run ",
      h("code", {}, "wordtree convert"),
      " first.",
    );
    this.element = h("div", { class: "narrow stack" }, zone, this.#results, this.#held, formats);
    this.#listHeld();
    addEventListener("storage", ({ key }) => {
      if (library.follow(key ?? "")) this.#changed(null);
    });
  }

  /** @param {File[]} files */
  async open(files) {
    // A check that is still running keeps its place, and its outcome is shown when it ends.
    const place = h("div", { class: "stack", "aria-busy": "true" });
    const running = this.#results.querySelectorAll(":scope > [aria-busy=true]");
    fill(this.#results, place, [...running]);
    const opened = [];
    for (const file of files) opened.push(await readOpened(file));
    const games = opened.flatMap(({ plan }) => plan?.game ?? []);
    // The word lists come first, as the checks may need them.
    for (const file of opened.filter(({ plan }) => !plan)) {
      file.outcome = (await this.#offerList(file, games)) ?? file.outcome;
    }
    for (const file of opened) {
      if (!file.plan) continue;
      const { element, watcher } = checkingPanel(file.name);
      fill(place, element);
      file.outcome = await checkFile(file.name, file.plan, this.#library.lists, watcher)
        .then((report) => this.#accept(report, file.text))
        .catch((error) => refusal(file.name, error));
    }
    place.ariaBusy = "false";
    fill(place, ...opened.map(({ outcome }) => outcome));
  }

  /**
   * A notice of what became of a word list. Null if none of the games has a use for it.
   * @param {{name: string, text: string}} file
   * @param {GameId[]} games Those of the files that came with it.
   */
  async #offerList({ name, text }, games) {
    let served = false;
    for (const game of games) served = (await this.#library.lists.offer(text, game)) || served;
    if (served) return notice("plain", `${name} has the words of a file that came with it.`);
    const lists = games.flatMap((g) => [g.answers, g.guesses, g.net, g.vocabulary, g.free]);
    const namesakes = lists.filter((list) => list && splitName(list.name)[0] === name);
    if (namesakes.length === 0) return null;
    if (namesakes.every((list) => list?.words)) {
      return notice("plain", `${name} is not needed: the file that came with it has its words.`);
    }
    const why = "It has changed, or is more than a plain list. wordtree page reads any list.";
    return notice("plain", `${name} was not used.`, paragraph(why));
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
    const strategy = this.#library.add(report.strategy, text);
    this.#changed(strategy);
    const refused = isInUse()
      ? "This browser's storage is full. Remove a kept file, or open this one again after a reload."
      : "This browser won't store it, so open it again after a reload.";
    const remarks = [
      strategy.file !== name && `This page has another ${name}, so this one is ${strategy.file}.`,
      !this.#library.isStored(strategy) && refused,
    ];
    return acceptance(strategy, [...remarks.filter((r) => r !== false), ...report.unchecked]);
  }

  /**
   * Remove a strategy, with its games and its progress unless another strategy shares those. What
   * was learnt of an earlier strategy first goes to those that have taken its place.
   * @param {Strategy} strategy
   */
  #remove(strategy) {
    const library = this.#library;
    const isShared = library.strategies.some((s) => s !== strategy && s.playsAs(strategy));
    const losesProgress = !isShared && storeOf(strategy).hasOwn;
    if (losesProgress && !confirm(`Remove ${strategy.file}, and your progress in its drill?`))
      return;
    if (strategy.formerFile) passOn(library, strategy.id);
    library.remove(strategy);
    if (!isShared) {
      for (const key of gameKeys(strategy.id)) forget(key);
      forgetProgress(strategy.id);
    }
    this.#changed(null);
    fill(this.#results, notice("plain", `${strategy.file} was removed, with its games.`));
    this.element.querySelector("input")?.focus(); // The button that had the focus is gone.
  }

  /** @param {Strategy | null} opened */
  #changed(opened) {
    this.#onOpen(opened);
    this.#listHeld();
  }

  #listHeld() {
    const items = Array.from(this.#library.kept.keys(), (strategy) => {
      const label = { "aria-label": `Remove ${strategy.file}` };
      const name = [strategy.file, !this.#library.isStored(strategy) && " (until a reload)"];
      const remove = button("Remove", () => this.#remove(strategy), label);
      return h("li", {}, h("span", {}, name), remove);
    });
    fill(
      this.#held,
      items.length > 0 && panel("Kept in this browser", h("ul", { class: "held" }, items)),
    );
  }
}

/**
 * Returns a file's text, and its plan or else the notice of why it has none.
 * @param {File} file
 * @returns {Promise<{name: string, text: string, plan?: Tree | Sheet, outcome?: HTMLElement}>}
 */
async function readOpened(file) {
  const { name } = file;
  try {
    const text = await readText(file);
    if (/\.json$/i.test(name) || /^\s*\{/.test(text) || isTable(text)) {
      return { name, text, plan: readPlan(readDocument(text, PLAN_VERSIONS)) };
    }
    const command = `"wordtree convert ${name} --to json -o tree.json"`;
    const list = "A word list is of use only together with an older file that lacks its words.";
    const cause = `It is not wordtree's JSON. If it is a tree, run ${command}. ${list}`;
    return { name, text, outcome: refusal(name, new FileError(cause)) };
  } catch (error) {
    return { name, text: "", outcome: refusal(name, error) };
  }
}

/**
 * @param {string} name
 * @param {unknown} error Anything but a `FileError` is thrown again.
 */
function refusal(name, error) {
  if (!(error instanceof FileError)) throw error;
  return notice("bad", `${name} can't be opened.`, errorList([error.message]));
}

/** @param {string[]} errors */
function errorList(errors) {
  const lines = errors
    .slice(0, ERRORS_SHOWN)
    .map((error) => (error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error));
  if (errors.length === 1) return paragraph(lines);
  if (errors.length > ERRORS_SHOWN)
    lines.push(`And ${numberText(errors.length - ERRORS_SHOWN)} more.`);
  const items = lines.map((line) => h("li", {}, line));
  return h("ul", { class: "errors" }, items);
}

/**
 * @param {Strategy} strategy
 * @param {string[]} remarks
 */
function acceptance(strategy, remarks) {
  const { file, plan, game, figures, lost, canLose } = strategy;
  const games = count(game.net.length, "game");
  const valid = `${file} is valid: it wins all ${games}`;
  let title = plan.kind === "sheet" ? `${valid} if every word of your own fits.` : `${valid}.`;
  if (lost.size > 0)
    title = `${file} can be played, but it loses ${numberText(lost.size)} of ${games}.`;
  else if (canLose) title = `${file} is valid. ${riskText(strategy)}, as it states.`;
  const views = ["Play", "Explore", "Drill", ...(plan.kind === "sheet" ? ["Card"] : [])];
  const links = views.map((view) =>
    h("a", { class: "button", href: addressText({ view: view.toLowerCase(), file }) }, view),
  );
  return notice(
    canLose ? "warning" : "good",
    title,
    paragraph(
      `${titleText(strategy.choice)}: mean ${figures.mean.toFixed(4)}, worst ${figures.worst}.`,
    ),
    paragraph(gameText(game)),
    remarks.map((text) => hint(text)),
    h("div", { class: "buttons" }, links),
  );
}
