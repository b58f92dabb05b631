/** A table of openers to sort and filter. Only the rows near the window are in the page. */

import { alphabetical, capitals, numberText } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/parts.js";

/** @import { Opener } from "../files/library.js" */

const ROW_HEIGHT = 44;
const SPARE_ROWS = 12;
const ROWS_ABOVE_A_MARK = 3;
const VERDICTS = ["wins", "undecided", "loses"];

/**
 * An opener that does not win has no value in a `figure` column, and goes last in either order.
 * @typedef {object} Column
 * @property {string} title
 * @property {(opener: Opener) => string} text
 * @property {(first: Opener, second: Opener) => number} order
 * @property {boolean} [figure]
 */

/** @type {Column[]} */
const COLUMNS = [
  {
    title: "Rank",
    text: (o) => numberText(o.rank),
    order: (a, b) => a.rank - b.rank,
    figure: true,
  },
  { title: "Opener", text: (o) => capitals(o.word), order: (a, b) => alphabetical(a.word, b.word) },
  {
    title: "Verdict",
    text: (o) => o.verdict,
    order: (a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict),
  },
  {
    title: "Mean",
    text: (o) => bounded(o, o.mean.toFixed(4)),
    order: (a, b) => a.mean - b.mean,
    figure: true,
  },
  {
    title: "Total",
    text: (o) => bounded(o, numberText(o.total)),
    order: (a, b) => a.total - b.total,
    figure: true,
  },
  {
    title: "Worst",
    text: (o) => String(o.worst),
    order: (a, b) => a.worst - b.worst,
    figure: true,
  },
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

  /** @param {(word: string) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    const region = { role: "region", "aria-label": "Openers", tabindex: 0 };
    const attributes = { class: "scroller", "--row": `${ROW_HEIGHT}px`, ...region };
    this.element = h("div", attributes, this.#table);
    this.element.addEventListener("scroll", () => this.#follow());
    new ResizeObserver(() => this.#follow()).observe(this.element);
  }

  /** @param {Opener[]} openers */
  show(openers) {
    const { order, figure } = this.#column;
    const isBlank = (/** @type {Opener} */ o) => Number(figure === true && o.verdict !== "wins");
    this.#openers = openers.toSorted(
      (a, b) =>
        isBlank(a) - isBlank(b) ||
        (isBlank(a) ? a.rank - b.rank : this.#direction * order(a, b)) ||
        alphabetical(a.word, b.word),
    );
    this.#heads.forEach((head, index) => {
      const direction = this.#direction > 0 ? "ascending" : "descending";
      head.ariaSort = COLUMNS[index] === this.#column ? direction : null;
    });
    this.#table.ariaRowCount = String(openers.length + 1);
    this.element.scrollTop = 0;
    this.#redraw();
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
    this.#redraw();
  }

  /** @param {Column} column */
  #sortBy(column) {
    this.#direction = column === this.#column ? -this.#direction : 1;
    this.#column = column;
    this.show(this.#openers);
  }

  #redraw() {
    const none = h("tr", {}, h("td", { class: "none", colspan: 5 }, "No opener matches."));
    fill(this.#body, this.#gapAbove, this.#openers.length === 0 && none, this.#gapBelow);
    this.#drawn.clear();
    this.#follow();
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
    const cells = COLUMNS.map(({ title, text, figure }) => {
      const content = figure && opener.verdict !== "wins" ? "" : text(opener);
      return h("td", { class: title.toLowerCase() }, content);
    });
    const onclick = () => this.#choose(opener.word);
    const place = {
      "aria-rowindex": index + 2,
      "aria-current": opener.word === this.#marked && "true",
    };
    return h("tr", { class: opener.verdict, ...place, onclick }, cells);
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
