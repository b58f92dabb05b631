/** Pictures of a strategy: its games by their length, and its first split. */

import { movesText } from "../game/rules.js";
import { capitals, count, numberText, percentText } from "../game/words.js";
import { h, svg } from "../ui/dom.js";
import { pickedText } from "../ui/names.js";
import { hint, panel } from "../ui/parts.js";
import { COLOUR_NAMES } from "../ui/tiles.js";
import { treemap } from "../ui/treemap.js";

/** @import { Position } from "../game/position.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Box } from "../ui/treemap.js" */

const [WIDTH, HEIGHT] = [340, 230];
const LARGEST_SWATCH = 9;

/** @param {Strategy} strategy */
export function histogramPanel({ figures: { histogram }, game, plan }) {
  const most = Math.max(...histogram);
  const rows = histogram.map((games, index) => {
    const isLost = index >= game.maxGuesses;
    const counted = games > 0 && games < 0.5 ? "<1" : numberText(games);
    const number = game.id.weights ? percentText(games / game.totalWeight) : counted;
    const bar = games > 0 && h("span", { class: "bar", "--share": games / most });
    return h(
      "tr",
      { class: isLost && "lost" },
      h("th", { scope: "row" }, String(index + 1)),
      h("td", {}, h("div", {}, bar, isLost && games > 0 ? `${number} lost` : number)),
    );
  });
  return panel(
    "Games by their guesses",
    h("table", { class: "histogram", "aria-label": "Guesses, and games" }, h("tbody", {}, rows)),
    plan.kind === "sheet" && hint(`On average, with ${pickedText(game)}, and no slips.`),
  );
}

/**
 * The tree's rows hold the same buckets, so the keyboard need not stop at each cell.
 * @param {Strategy} strategy
 * @param {(moves: Move[]) => void} choose
 */
export function splitPanel(strategy, choose) {
  const [opener] = strategy.choicesAt(strategy.start);
  const { game } = strategy;
  const buckets = game.bucketsAfter(strategy.start, opener).filter((at) => game.sizeOf(at) > 0);
  if (buckets.length === 0) return null;
  const sizes = buckets.map((at) => game.sizeOf(at));
  const cells = treemap(sizes, WIDTH, HEIGHT).map((box, index) => {
    const bucket = buckets[index];
    const attributes = {
      class: strategy.canLoseFrom(bucket) ? "cell loses" : "cell",
      onclick: () => choose(bucket.after),
    };
    return svg("g", attributes, cellParts(bucket, box));
  });
  const summary =
    `${capitals(opener)} splits the ${game.id.net && !game.id.weights ? "words" : "answers"} into ${count(buckets.length, "bucket")}. ` +
    (game.id.weights
      ? `Their areas are their chances, and the likeliest has ${percentText(sizes[0] / game.totalWeight)}.`
      : `The largest holds ${numberText(sizes[0])}.`);
  const picture = { class: "split", role: "img", "aria-label": summary };
  return panel(
    "The first split",
    svg("svg", { ...picture, viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, cells),
    hint(summary, strategy.canLose && " A game in a red one can be lost.", " Tap one to open it."),
  );
}

/**
 * A cell shows its pattern and its size, as far as there is room.
 * @param {Position} bucket
 * @param {Box} box
 */
function cellParts({ after, answers }, box) {
  const colours = Array.from(after[0].pattern, (colour) => COLOUR_NAMES[colour]);
  const swatch = Math.min((box.width - 6) / colours.length, LARGEST_SWATCH);
  const hasPattern = swatch >= 4 && box.height > 26;
  const hasNumber = box.height > 13 && box.width > 15;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const swatches = (hasPattern ? colours : []).map((colour, place) =>
    svg("rect", {
      "data-colour": colour,
      x: x + (place - colours.length / 2 + 0.07) * swatch,
      y: y - swatch - 1.5,
      width: swatch * 0.86,
      height: swatch * 0.86,
    }),
  );
  return [
    svg("title", {}, `${movesText(after)} leaves ${count(answers.length, "answer")}`),
    svg("rect", { class: "area", rx: 2.5, ...box }),
    ...swatches,
    hasNumber && svg("text", { x, y: y + (hasPattern ? 9 : 3.3) }, numberText(answers.length)),
  ];
}
