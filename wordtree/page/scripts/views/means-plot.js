/** A histogram of the winning openers' means. */

import { capitals, count, numberText } from "../game/words.js";
import { svg } from "../ui/dom.js";

/** @import { Opener } from "../files/library.js" */

const [WIDTH, HEIGHT] = [340, 170];
const [LEFT, RIGHT, TOP, BASE] = [32, 326, 22, 148];
const MOST_BINS = 70;
const MOST_TICKS = 6;

/**
 * @param {Opener[]} winners At least one.
 * @param {Opener} [marked]
 */
export function meansPlot(winners, marked) {
  const means = winners.map(({ mean }) => mean).sort((a, b) => a - b);
  const [least, most] = [means[0], means[means.length - 1]];
  const tick = roundStep(Math.max(most - least, 0.05) / (MOST_TICKS - 1));
  const start = Math.floor(least / tick) * tick;
  const ticks = Math.floor((most - start) / tick) + 1;
  const bins = ticks * (ticks * 20 <= MOST_BINS ? 20 : 10);
  const xOf = (/** @type {number} */ mean) =>
    LEFT + ((mean - start) / tick / ticks) * (RIGHT - LEFT);
  const binWidth = (RIGHT - LEFT) / bins;
  const tally = (/** @type {Opener[]} */ openers) => {
    const counts = Array.from({ length: bins }, () => 0);
    for (const { mean } of openers) {
      counts[Math.max(Math.min(Math.floor((xOf(mean) - LEFT) / binWidth), bins - 1), 0)]++;
    }
    return counts;
  };
  const all = tally(winners);
  const tallest = Math.max(...all);
  const bars = (/** @type {number[]} */ counts, /** @type {string} */ kind) =>
    counts.map((openers, bin) => {
      const height = Math.max((openers / tallest) * (BASE - TOP), 1);
      const box = { x: LEFT + bin * binWidth, y: BASE - height, width: binWidth * 0.85, height };
      return openers > 0 && svg("rect", { class: kind, ...box });
    });
  const labels = Array.from({ length: ticks + 1 }, (_, index) => {
    const mean = start + index * tick;
    return svg("text", { x: xOf(mean), y: BASE + 15 }, mean.toFixed(tick < 0.1 ? 2 : 1));
  });
  const label =
    `The means of ${count(winners.length, "winning opener")}: from ${least.toFixed(3)} to ` +
    `${most.toFixed(3)}, with a median of ${means[Math.floor(means.length / 2)].toFixed(3)}.`;
  return svg(
    "svg",
    { class: "means", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    gridLine(TOP, tallest),
    gridLine(BASE, 0),
    bars(all, "bounded"),
    bars(tally(winners.filter(({ optimal }) => optimal)), "proven"),
    labels,
    marked && marker(xOf(marked.mean), marked.word),
  );
}

/**
 * The least of 1, 2 or 5 times a power of ten that is no smaller than this.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {number} y
 * @param {number} openers
 */
function gridLine(y, openers) {
  return [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y, y2: y }),
    svg("text", { class: "count", x: LEFT - 5, y: y + 3 }, numberText(openers)),
  ];
}

/**
 * @param {number} x
 * @param {string} word
 */
function marker(x, word) {
  return svg(
    "g",
    { class: "marker" },
    svg("line", { x1: x, x2: x, y1: TOP - 6, y2: BASE }),
    svg("text", { x: Math.min(x, WIDTH - 32), y: TOP - 10 }, capitals(word)),
  );
}
