/** Dividing a rectangle into cells of given areas, each as near to a square as may be. */

import { sum } from "../game/words.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Strips of cells are laid along the shorter side of the space that is left.
 * @param {number[]} sizes The largest first.
 * @param {number} width
 * @param {number} height
 */
export function treemap(sizes, width, height) {
  const scale = (width * height) / sum(sizes);
  const areas = sizes.map((size) => size * scale);
  /** @type {Box[]} */
  const cells = [];
  let [x, y] = [0, 0];
  while (cells.length < areas.length) {
    const isColumn = width - x > height - y;
    const side = isColumn ? height - y : width - x;
    const strip = bestStrip(areas.slice(cells.length), side);
    const thickness = sum(strip) / side;
    let along = isColumn ? y : x;
    for (const length of strip.map((area) => area / thickness)) {
      if (isColumn) cells.push({ x, y: along, width: thickness, height: length });
      else cells.push({ x: along, y, width: length, height: thickness });
      along += length;
    }
    if (isColumn) x += thickness;
    else y += thickness;
  }
  return cells;
}

/**
 * The first areas, for as long as one more makes the thinnest cell squarer.
 * @param {number[]} areas
 * @param {number} side
 */
function bestStrip(areas, side) {
  const thinness = (/** @type {number} */ cells) => {
    const square = (sum(areas.slice(0, cells)) / side) ** 2;
    return Math.max(areas[0] / square, square / areas[cells - 1]);
  };
  let cells = 1;
  while (cells < areas.length && thinness(cells + 1) <= thinness(cells)) cells++;
  return areas.slice(0, cells);
}
