/** A table of openers to sort and filter. Only the rows near the window are in the page. */

import { alphabetical, capitals, numberText } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/parts.js";

/** @import { Opener } from "../files/library.js" */

const ROW_HEIGHT = 44;
const SPARE_ROWS = 12;
const ROWS_ABOVE_A_MARK = 3;
const VERDICTS = ["wins", "undecided", "loses"];

/** @typedef {(first: Opener, second: Opener) => number} Order */

/** @type {Order} */
const byTotal = (a, b) => a.total - b.total;
/** @type {Order} */
const byVerdict = (a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);
const isBlank = (/** @type {Opener} */ { verdict }) => verdict !== "wins";

/**
 * An opener whose cell is blank goes last in either order.
 * @typedef {object} Column
 * @property {string} title
 * @property {(opener: Opener) => string} text
 * @property {Order} order
 * @property {(opener: Opener) => boolean} [isBlank]
 */

/** @type {Column[]} */
const COLUMNS = [
  { title: "Rank", text: (o) => numberText(o.rank), order: byTotal, isBlank: (o) => !o.rank },
  { title: "Opener", text: (o) => capitals(o.word), order: (a, b) => alphabetical(a.word, b.word) },
  { title: "Verdict", text: (o) => o.verdict, order: byVerdict },
  { title: "Mean", text: (o) => bounded(o, o.mean.toFixed(4)), order: byTotal, isBlank },
  { title: "Total", text: (o) => bounded(o, numberText(o.total)), order: byTotal, isBlank },
  { title: "Worst", text: (o) => String(o.worst), order: (a, b) => a.worst - b.worst, isBlank },
];

export class OpenerTable {
  #body = h("tbody");
  #heads = COLUMNS.map((column) => {
    const sort = button(column.title, () => this.#sortBy(column), { class: "sort" });
    return h("th", { scope: "col", class: column.title.toLowerCase() }, sort);
  });
  #table = h("table", {}, h("thead", {}, h("tr", { "aria-rowindex": 1 }, this.#heads)), this.#body);
  /** @type {Opener[]} */
  #openers = [];
  #column = COLUMNS[0];
  #direction = 1;
  /** @type {Map<number, HTMLTableRowElement>} By their place among the openers shown. */
  #drawn = new Map();
  #gapAbove = h("tr", { "aria-hidden": "true" });
  #gapBelow = h("tr", { "aria-hidden": "true" });
  #marked = "";
  #choose;

  /** @param {(word: string, isByKey: boolean) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    const region = {
      role: "region",
      "aria-label": "Openers: the arrow keys choose one",
      tabindex: 0,
    };
    const attributes = { class: "scroller", "--row": `${ROW_HEIGHT}px`, ...region };
    this.element = h("div", attributes, this.#table);
    this.element.addEventListener("scroll", () => this.#follow());
    this.element.addEventListener("keydown", (event) => this.#step(event));
    new ResizeObserver(() => this.#follow()).observe(this.element);
  }

  /** @param {Opener[]} openers */
  show(openers) {
    const { order, isBlank } = this.#column;
    const last = (/** @type {Opener} */ opener) => Number(isBlank?.(opener) ?? false);
    this.#openers = openers.toSorted(
      (a, b) =>
        last(a) - last(b) ||
        (last(a) ? byVerdict(a, b) || byTotal(a, b) : this.#direction * order(a, b)) ||
        alphabetical(a.word, b.word),
    );
    this.#heads.forEach((head, index) => {
      const direction = this.#direction > 0 ? "ascending" : "descending";
      head.ariaSort = COLUMNS[index] === this.#column ? direction : null;
    });
    this.#table.ariaRowCount = String(openers.length + 1);
    this.element.scrollTop = 0;
    const none = h("tr", {}, h("td", { class: "none", colspan: 5 }, "No opener matches."));
    fill(this.#body, this.#gapAbove, openers.length === 0 && none, this.#gapBelow);
    this.#drawn.clear();
    this.#follow();
  }

  /**
   * Pick out this opener's row, if there is one, and bring it into view.
   * @param {string} word
   */
  mark(word) {
    this.#marked = word;
    const top = this.#openers.findIndex((opener) => opener.word === word) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.element;
    if (top >= 0 && (top < scrollTop || top > scrollTop + clientHeight - 2 * ROW_HEIGHT)) {
      this.element.scrollTop = top - ROWS_ABOVE_A_MARK * ROW_HEIGHT;
    }
    this.#follow();
  }

  /**
   * Move the mark. With none yet, an arrow marks the first row in view.
   * @param {KeyboardEvent} event
   */
  #step(event) {
    const { scrollTop, clientHeight } = this.element;
    const page = Math.floor(clientHeight / ROW_HEIGHT) - 1;
    const rowSteps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = { ...rowSteps, End: Infinity, Home: -Infinity }[event.key];
    if (!step || event.altKey || this.#openers.length === 0) return;
    event.preventDefault();
    const marked = this.#openers.findIndex((opener) => opener.word === this.#marked);
    const from = marked >= 0 ? marked : Math.ceil(scrollTop / ROW_HEIGHT) - Math.sign(step);
    const to = Math.min(Math.max(from + step, 0), this.#openers.length - 1);
    this.#choose(this.#openers[to].word, true);
  }

  /** @param {Column} column */
  #sortBy(column) {
    this.#direction = column === this.#column ? -this.#direction : 1;
    this.#column = column;
    this.show(this.#openers);
  }

  /** Drop the rows that have scrolled away, and add those that come near. */
  #follow() {
    const { scrollTop, clientHeight } = this.element;
    const { length } = this.#openers;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS, length);
    for (const [index, row] of this.#drawn) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#drawn.delete(index);
    }
    let above = this.#gapAbove;
    for (let index = first; index < end; index++) {
      const row = this.#drawn.get(index) ?? this.#row(this.#openers[index], index);
      if (!this.#drawn.has(index)) above.after(row);
      this.#drawn.set(index, row);
      row.ariaCurrent = this.#openers[index].word === this.#marked ? "true" : null;
      above = row;
    }
    this.#gapAbove.style.height = `${first * ROW_HEIGHT}px`;
    this.#gapBelow.style.height = `${(length - end) * ROW_HEIGHT}px`;
  }

  /**
   * @param {Opener} opener
   * @param {number} index
   */
  #row(opener, index) {
    const cells = COLUMNS.map(({ title, text, isBlank }) =>
      h("td", { class: title.toLowerCase() }, !isBlank?.(opener) && text(opener)),
    );
    const onclick = () => this.#choose(opener.word, false);
    return h("tr", { class: opener.verdict, "aria-rowindex": index + 2, onclick }, cells);
  }
}

/**
 * The figures of a tree that is not proven optimal are upper bounds.
 * @param {Opener} opener
 * @param {string} figure
 */
function bounded({ optimal }, figure) {
  return optimal ? figure : `≤\u202f${figure}`;
}
