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
import { button, fileButton, hint, notice, panel } from "../ui/parts.js";
import { passOn } from "../upgrade/progress.js";
import { checkingPanel } from "./checking.js";

/** @import { Report } from "../files/check.js" */
/** @import { Library } from "../files/library.js" */
/** @import { GameId } from "../game/game.js" */
/** @import { Sheet, Strategy, Tree } from "../game/strategy.js" */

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
      h("h2", {}, "Open a tree or a card"),
      h("p", {}, "The page replays every answer through it before it shows it."),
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
    /** @type {Map<File, HTMLElement>} */
    const notices = new Map();
    /** @type {(file: File, step: () => Promise<unknown>) => Promise<unknown>} */
    const attempt = (file, step) =>
      step().catch((error) => {
        if (!(error instanceof FileError)) throw error;
        notices.set(file, refusal(file.name, error.message));
      });
    /** @type {{file: File, text: string, plan: Tree | Sheet | null}[]} */
    const read = [];
    for (const file of files) {
      await attempt(file, async () => {
        const text = await readText(file);
        const isOurs = /\.json$/i.test(file.name) || /^\s*\{/.test(text) || isTable(text);
        read.push({
          file,
          text,
          plan: isOurs ? readPlan(readDocument(text, PLAN_VERSIONS)) : null,
        });
      });
    }
    const games = read.flatMap(({ plan }) => plan?.game ?? []);
    for (const file of files) {
      const found = read.find((other) => other.file === file);
      if (found?.plan) continue;
      const use = await this.#offerList(file.name, found?.text ?? "", games);
      notices.set(file, use ?? notices.get(file) ?? strangerNotice(file.name));
    }
    for (const { file, text, plan } of read) {
      if (!plan) continue;
      const { element, watcher } = checkingPanel(file.name);
      fill(place, element);
      await attempt(file, async () => {
        const report = await checkFile(file.name, plan, this.#library.lists, watcher);
        notices.set(file, this.#accept(report, text));
      });
    }
    place.ariaBusy = "false";
    fill(
      place,
      files.map((file) => notices.get(file)),
    );
  }

  /**
   * What became of a word list. Null if none of the games has a use for it.
   * @param {string} name
   * @param {string} text
   * @param {GameId[]} games Those of the files that came with it.
   */
  async #offerList(name, text, games) {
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
    return notice("plain", `${name} was not used.`, h("p", {}, why));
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
      !this.#library.isKept(strategy) && refused,
    ];
    return acceptance(strategy, [...remarks.filter((r) => r !== false), ...report.unchecked]);
  }

  /**
   * With its games and its progress, unless another strategy shares those. What was learnt of an
   * earlier strategy first goes to those that have taken its place.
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
      const name = [strategy.file, !this.#library.isKept(strategy) && " (until a reload)"];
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
 * @param {string} name
 * @param {string} cause
 */
function refusal(name, cause) {
  return notice("bad", `${name} can't be opened.`, errorList([cause]));
}

/** @param {string} name */
function strangerNotice(name) {
  const command = `"wordtree convert ${name} --to json -o tree.json"`;
  const list = "A word list is of use only together with an older file that lacks its words.";
  return refusal(name, `It is not wordtree's JSON. If it is a tree, run ${command}. ${list}`);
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
    h(
      "p",
      {},
      `${titleText(strategy.choice)}: mean ${figures.mean.toFixed(4)}, worst ${figures.worst}.`,
    ),
    h("p", {}, gameText(game)),
    remarks.map((text) => hint(text)),
    h("div", { class: "buttons" }, links),
  );
}
