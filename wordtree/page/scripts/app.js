/** The frame around the views: the tabs, the choice of file, and following the address. */

import { forget, recall, store } from "./files/storage.js";
import { showTurkish } from "./game/words.js";
import { NO_ROWS } from "./play/record.js";
import { addressText, readAddress } from "./ui/address.js";
import { byId, fill, h } from "./ui/dom.js";
import { gameText, tableGameText, tableTitleText, titleText } from "./ui/names.js";
import { notice, paragraph } from "./ui/parts.js";
import { upgradeNotice } from "./upgrade/notices.js";
import { upgradeStorage } from "./upgrade/storage.js";
import { cardView } from "./views/card.js";
import { drillView } from "./views/drill.js";
import { exploreView } from "./views/explore.js";
import { FileOpener } from "./views/open.js";
import { openersView } from "./views/openers.js";
import { playView } from "./views/play.js";
import { startView } from "./views/start.js";

/** @import { Library, Table } from "./files/library.js" */
/** @import { Choice, Strategy } from "./game/strategy.js" */
/** @import { Address } from "./ui/address.js" */
/** @import { Context } from "./views/view.js" */

const STRATEGY_VIEWS = new Map([
  ["explore", exploreView],
  ["drill", drillView],
  ["card", cardView],
]);

const LAST_CHOICE = "wordtree-last";
/** The state of a history entry whose address the page wrote. A link's entry has none. */
const OWN_ENTRY = "wordtree";

export class App {
  #main = byId("view");
  #chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
  #tabs = new Map([...byId("tabs").querySelectorAll("a")].map((a) => [a.hash.slice(1), a]));
  /** @type {Map<string, string>} Where each view was left, by its address without state. */
  #visited = new Map();
  #leaving = new AbortController();
  #view = "";
  /** A tab was pressed, and its view is not yet shown. */
  #isByTab = false;
  #library;
  #opener;
  /** @type {Strategy | undefined} */
  #strategy;
  /** @type {Choice | undefined} For Play: the strategy, unless the player has their own opener. */
  #choice;
  /** @type {Table | undefined} */
  #table;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    upgradeStorage(library, recall(LAST_CHOICE));
    this.#take(library.choices[0]);
    this.#take(this.#lastChoice);
    [this.#table] = library.tables;
    this.#opener = new FileOpener(library, (opened) => this.#onFilesChanged(opened));
    this.#listenToChooser();
    for (const tab of this.#tabs.values()) {
      tab.addEventListener("click", () => {
        this.#isByTab = !tab.ariaCurrent;
      });
    }
    // A link in a view is the player's own choice. One from outside may be a friend's.
    this.#main.addEventListener("click", ({ target }) => {
      const link = /** @type {Element} */ (target).closest("a");
      const { file } = readAddress(link?.hash ?? "");
      if (library.choiceNamed(file)) store(LAST_CHOICE, file);
    });
    addEventListener("hashchange", () => {
      this.show();
      this.#isByTab = false;
      const focused = document.activeElement;
      if (focused !== this.#chooser && !this.#main.contains(focused)) {
        this.#main.focus({ preventScroll: true });
      }
    });
  }

  #listenToChooser() {
    // Arrow keys change the chooser a step at a time, so it keeps the focus unless it was clicked.
    let isClicked = false;
    for (const type of ["pointerdown", "keydown"]) {
      this.#chooser.addEventListener(type, () => {
        isClicked = type === "pointerdown";
      });
    }
    this.#chooser.addEventListener("change", () => {
      if (isClicked) this.#chooser.blur();
      const file = this.#chooser.value;
      if (this.#view === "openers") {
        // The opener that was looked up is the one to look up in the next table.
        location.hash = addressText({ ...readAddress(location.hash), view: "openers", file });
      } else {
        store(LAST_CHOICE, file);
        const stays = STRATEGY_VIEWS.has(this.#view) && this.#library.choiceNamed(file)?.strategy;
        location.hash = this.#lastAddress(stays ? this.#view : "play", file);
      }
    });
  }

  /** @param {Strategy | null} opened Null if a file was removed, or another tab has changed one. */
  #onFilesChanged(opened) {
    const { strategies } = this.#library;
    // A long check may end while the player is in another view, which then keeps its strategy.
    if (opened && this.#view === "open") {
      this.#take(opened.choice);
      store(LAST_CHOICE, opened.file);
    } else if (this.#strategy && !strategies.includes(this.#strategy)) {
      // Another tab may only have opened the file again.
      const again = strategies.find(({ file }) => file === this.#strategy?.file);
      this.#strategy = again ?? strategies[0];
      this.#choice = this.#strategy?.choice;
      // Its view would go on storing games and progress for a file that is gone.
      if (this.#view !== "open" && this.#view !== "openers") this.show();
    }
    if (!opened && !this.#lastChoice) forget(LAST_CHOICE);
    this.#drawFrame();
  }

  /** Show what the address names. */
  show() {
    const address = readAddress(location.hash);
    this.#view = this.#isOffered(address.view) ? address.view : this.#firstView(address);
    const isMissing = !this.#choose(address);
    this.#leaving.abort();
    this.#leaving = new AbortController();
    const state = isMissing ? { ...address, ...NO_ROWS } : address;
    const game = this.#view === "play" ? this.#choice?.game : this.#strategy?.game;
    showTurkish(Boolean(game?.isTurkish));
    const parts = this.#draw({ ...state, view: this.#view, file: this.#fileOf(this.#view) });
    const advice = paragraph("If you have that file, open it here and follow the link again.");
    this.#main.style.setProperty("--letters", String(game?.length));
    fill(
      this.#main,
      isMissing && notice("warning", `This page does not hold ${address.file}.`, advice),
      parts,
    );
    this.#drawFrame();
    scrollTo(0, 0);
  }

  /** @param {File[]} files */
  open(files) {
    location.hash = addressText({ view: "open" });
    this.#opener.open(files);
  }

  /**
   * Returns the view, with any notice that stands above it.
   * @param {Address} address
   */
  #draw(address) {
    let current = address;
    /** @type {Context["remember"]} */
    const remember = (change) => {
      current = { ...current, ...change };
      const text = addressText(current);
      // Play keeps its own game, and would take an address with moves for a link to another.
      const plain = addressText({ view: current.view, file: current.file });
      if (current.view !== "play") this.#visited.set(plain, text);
      this.#linkTabs();
      try {
        if (text !== location.hash || !history.state) history.replaceState(OWN_ENTRY, "", text);
      } catch {
        // Safari refuses changes that come too fast, and a sandboxed frame may refuse all.
      }
    };
    const isRevisit = history.state === OWN_ENTRY;
    const { signal } = this.#leaving;
    const context = { library: this.#library, address, isRevisit, remember, signal };
    if (address.view === "start") return startView(this.#library);
    if (address.view === "play" && this.#choice) {
      return playView({ ...context, choice: this.#choice }, () => this.show());
    }
    remember({}); // So that Share gives a whole address.
    const view = STRATEGY_VIEWS.get(address.view);
    if (view && this.#strategy) {
      const news = view !== exploreView && upgradeNotice(this.#library, this.#strategy);
      return [news, view({ ...context, strategy: this.#strategy })];
    }
    if (address.view === "openers" && this.#table) {
      return openersView({ ...context, table: this.#table });
    }
    return this.#opener.element;
  }

  /**
   * Take the file of this address for the current view. False if the page does not have it.
   * @param {Address} address
   */
  #choose({ file, moves }) {
    if (file === "") return true;
    const table = this.#library.tables.find((other) => other.file === file);
    const choice = this.#library.choiceNamed(file);
    this.#table = table ?? this.#table;
    // A mere look at another view does not end a game with the player's own opener.
    const isLook = this.#view !== "play" && (this.#isByTab || history.state === OWN_ENTRY);
    if (choice && isLook && !this.#choice?.strategy) {
      this.#strategy = choice.strategy ?? this.#strategy;
    } else if (choice) {
      this.#take(choice);
      // A newcomer who is sent to a strategy, and not to a place in one, starts with that.
      const isPlace = this.#view === "explore" || moves.length > 0;
      if (!this.#lastChoice && !isPlace && history.state !== OWN_ENTRY) store(LAST_CHOICE, file);
    }
    return Boolean(table ?? choice);
  }

  /** @param {Choice | undefined} choice */
  #take(choice) {
    if (!choice) return;
    this.#choice = choice;
    this.#strategy = choice.strategy ?? this.#strategy;
  }

  get #lastChoice() {
    return this.#library.choiceNamed(recall(LAST_CHOICE));
  }

  /**
   * The view for an address that names none. A newcomer is asked, if there are several strategies.
   * @param {Address} address
   */
  #firstView({ file }) {
    if (!this.#choice) return "openers";
    return file || this.#lastChoice || this.#library.strategies.length === 1 ? "play" : "start";
  }

  #drawFrame() {
    const { tables, choices } = this.#library;
    const table = this.#table;
    const choice = STRATEGY_VIEWS.has(this.#view) ? this.#strategy?.choice : this.#choice;
    let byline;
    if (choice && this.#view !== "openers") {
      this.#offer("Strategy", choices, choices.map(titleText), choice.file);
      byline = [choice.strategy?.file, gameText(choice.game)];
    } else if (table) {
      this.#offer("Table", tables, tables.map(tableTitleText), table.file);
      byline = [table.file, tableGameText(table)];
    }
    const isStart = this.#view === "start";
    if (isStart) {
      this.#chooser.prepend(h("option", { selected: true, disabled: true }, "Or pick a strategy"));
    }
    fill(byId("byline"), !isStart && byline?.filter(Boolean).join(" · "));
    const name = this.#tabs.get(this.#view)?.textContent?.trim() ?? "Start";
    const chosen = this.#chooser.selectedOptions[0]?.text;
    fill(byId("heading"), `wordtree: ${name}`);
    fill(byId("chosen"), chosen);
    document.title = isStart ? "wordtree" : `${name} · ${chosen} · wordtree`;
    this.#linkTabs();
  }

  /**
   * Fill the chooser. Files that share a title get their names too.
   * @param {string} label
   * @param {{file: string}[]} files
   * @param {string[]} titles
   * @param {string} chosen
   */
  #offer(label, files, titles, chosen) {
    const options = files.map(({ file }, index) => {
      const isShared = titles.filter((title) => title === titles[index]).length > 1;
      return h("option", { value: file }, titles[index], isShared && ` (${file})`);
    });
    fill(this.#chooser, options);
    this.#chooser.value = chosen;
    this.#chooser.ariaLabel = label;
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
    return view === "open" || this.#fileOf(view === "start" ? "play" : view) !== "";
  }

  /** @param {string} view */
  #fileOf(view) {
    if (view === "openers") return this.#table?.file ?? "";
    if (view === "play") return this.#choice?.file ?? "";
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
