/** The frame around the views: the tabs, the choice of file, and following the address. */

import { addressText, readAddress } from "./ui/address.js";
import { byId, fill, h } from "./ui/dom.js";
import { gameText, tableGameText, tableTitleText, titleText } from "./ui/names.js";
import { notice } from "./ui/parts.js";
import { cardView } from "./views/card.js";
import { drillView } from "./views/drill.js";
import { exploreView } from "./views/explore.js";
import { FileOpener } from "./views/open.js";
import { openersView } from "./views/openers.js";
import { playView } from "./views/play.js";

/** @import { Library, Table } from "./files/library.js" */
/** @import { Strategy } from "./game/strategy.js" */
/** @import { Address } from "./ui/address.js" */
/** @import { Context } from "./views/view.js" */

const STRATEGY_VIEWS = new Map([
  ["play", playView],
  ["explore", exploreView],
  ["drill", drillView],
  ["card", cardView],
]);

export class App {
  #main = byId("view");
  #chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
  #tabs = new Map([...byId("tabs").querySelectorAll("a")].map((a) => [a.hash.slice(1), a]));
  /** @type {Map<string, string>} Where each view was left, by its address without state. */
  #visited = new Map();
  #leaving = new AbortController();
  #view = "";
  #library;
  #opener;
  /** @type {Strategy | undefined} */
  #strategy;
  /** @type {Table | undefined} */
  #table;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    [this.#strategy] = library.strategies;
    [this.#table] = library.tables;
    this.#opener = new FileOpener(library, (strategy) => {
      this.#strategy = strategy;
      if (this.#view === "open") this.#drawFrame();
    });
    // Arrow keys change the chooser a step at a time, so it keeps the focus unless it was clicked.
    let isClicked = false;
    for (const type of ["pointerdown", "keydown"]) {
      this.#chooser.addEventListener(type, () => {
        isClicked = type === "pointerdown";
      });
    }
    this.#chooser.addEventListener("change", () => {
      if (isClicked) this.#chooser.blur();
      const view = this.#view === "open" ? "play" : this.#view;
      location.hash = this.#lastAddress(view, this.#chooser.value);
    });
    addEventListener("hashchange", () => {
      this.show();
      const focused = document.activeElement;
      if (focused !== this.#chooser && !this.#main.contains(focused)) {
        this.#main.focus({ preventScroll: true });
      }
    });
  }

  /** Show what the address names. */
  show() {
    const address = readAddress(location.hash);
    this.#view = this.#isOffered(address.view) ? address.view : this.#strategy ? "play" : "openers";
    const isMissing = !this.#choose(address.file);
    this.#leaving.abort();
    this.#leaving = new AbortController();
    const state = isMissing ? { ...address, moves: [] } : address;
    const element = this.#draw({ ...state, view: this.#view, file: this.#fileOf(this.#view) });
    const advice = h("p", {}, "If you have that file, open it here and follow the link again.");
    this.#main.style.setProperty("--letters", String(this.#strategy?.length));
    fill(
      this.#main,
      isMissing && notice("warning", `This page does not hold ${address.file}.`, advice),
      element,
    );
    this.#drawFrame();
    scrollTo(0, 0);
  }

  /** @param {File[]} files */
  open(files) {
    location.hash = addressText({ view: "open" });
    this.#opener.open(files);
  }

  /** @param {Address} address */
  #draw(address) {
    let current = address;
    /** @type {Context["remember"]} */
    const remember = (change) => {
      current = { ...current, ...change };
      const text = addressText(current);
      this.#visited.set(addressText({ view: current.view, file: current.file }), text);
      this.#linkTabs();
      try {
        if (text !== location.hash) history.replaceState(null, "", text);
      } catch {
        // Safari refuses changes that come too fast, and a sandboxed frame may refuse all.
      }
    };
    if (address.moves.length > 0) remember({});
    const context = { library: this.#library, address, remember, signal: this.#leaving.signal };
    const view = STRATEGY_VIEWS.get(address.view);
    if (view && this.#strategy) return view({ ...context, strategy: this.#strategy });
    if (address.view === "openers" && this.#table)
      return openersView({ ...context, table: this.#table });
    return this.#opener.element;
  }

  /**
   * Take this file for the current view. False if the page does not have it.
   * @param {string} file
   */
  #choose(file) {
    if (file === "") return true;
    const table = this.#library.tables.find((other) => other.file === file);
    const strategy = this.#library.strategies.find((other) => other.file === file);
    this.#table = table ?? this.#table;
    this.#strategy = strategy ?? this.#strategy;
    return Boolean(table ?? strategy);
  }

  #drawFrame() {
    const { strategies, tables } = this.#library;
    const onTables = this.#view === "openers" || !this.#strategy;
    const choices = onTables ? tables : strategies;
    const titles = onTables ? tables.map(tableTitleText) : strategies.map(titleText);
    const options = choices.map(({ file }, index) => {
      const isShared = titles.filter((title) => title === titles[index]).length > 1;
      return h("option", { value: file }, titles[index], isShared && ` (${file})`);
    });
    fill(this.#chooser, options);
    this.#chooser.value = this.#fileOf(onTables ? "openers" : "play");
    this.#chooser.ariaLabel = onTables ? "Table" : "Strategy";
    const game = onTables
      ? this.#table && tableGameText(this.#table)
      : this.#strategy && gameText(this.#strategy.game);
    byId("byline").textContent = [this.#chooser.value, game].filter(Boolean).join(" · ");
    const name = this.#tabs.get(this.#view)?.textContent?.trim();
    byId("heading").textContent = `wordtree: ${name}`;
    document.title = `${name} · ${this.#chooser.selectedOptions[0]?.text} · wordtree`;
    this.#linkTabs();
  }

  #linkTabs() {
    for (const [view, tab] of this.#tabs) {
      tab.hidden = !this.#isOffered(view);
      tab.href = this.#lastAddress(view, this.#fileOf(view));
      tab.ariaCurrent = view === this.#view ? "page" : null;
    }
  }

  /** @param {string} view */
  #isOffered(view) {
    return view === "open" || this.#fileOf(view) !== "";
  }

  /** @param {string} view */
  #fileOf(view) {
    if (view === "openers") return this.#table?.file ?? "";
    return (STRATEGY_VIEWS.has(view) && this.#strategy?.file) || "";
  }

  /**
   * @param {string} view
   * @param {string} file
   */
  #lastAddress(view, file) {
    const plain = addressText({ view, file });
    return this.#visited.get(plain) ?? plain;
  }
}
