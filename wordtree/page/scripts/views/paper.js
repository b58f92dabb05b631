/** Choosing the largest type in which a card fits its paper. */

/** In CSS pixels: what A4 and Letter both have within the margins of `card.css`, less a little. */
const PAGE_HEIGHT = (250 / 25.4) * 96;
/** The share used of each of several pages: an entry may move to the next with its follow-ups. */
const FILLED = 0.93;
/** In points. A card takes another page rather than go below `READABLE`, if that helps. */
const [SMALLEST, READABLE, LARGEST, STEP] = [4, 8, 20, 0.25];
const MOST_PAGES = 4;

/**
 * The card must be in the page. It is measured as it would be printed, and then put back.
 * @param {HTMLElement} card
 * @param {number[]} columns The least widths of a column to choose from, in em.
 */
export function fitToPaper(card, columns) {
  /** @type {(size: number, column: number) => void} */
  const set = (size, column) => {
    card.style.setProperty("--printed-size", `${size}pt`);
    card.style.setProperty("--printed-column", `${column}em`);
  };
  /** @type {(column: number, height: number) => {size: number, column: number}} */
  const largest = (column, height) => {
    let [fits, spills] = [SMALLEST, LARGEST + STEP];
    while (spills - fits > STEP) {
      const size = Math.floor((fits + spills) / 2 / STEP) * STEP;
      set(size, column);
      if (card.offsetHeight <= height && card.scrollWidth <= card.clientWidth) fits = size;
      else spills = size;
    }
    return { size: fits, column };
  };
  card.classList.add("on-paper");
  let best = { size: 0, column: 0 };
  for (let pages = 1; pages <= MOST_PAGES && best.size < READABLE; pages++) {
    const height = pages === 1 ? PAGE_HEIGHT : pages * PAGE_HEIGHT * FILLED;
    [best] = columns.map((column) => largest(column, height)).sort((a, b) => b.size - a.size);
  }
  // Beyond those pages, only the width limits it.
  if (best.size < READABLE) best.size = Math.min(largest(best.column, Infinity).size, READABLE);
  set(best.size, best.column);
  card.classList.remove("on-paper");
}
