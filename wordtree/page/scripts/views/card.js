/** Card: a sheet laid out for printing. Shapes tell its colours apart in black and white. */

import { movesText } from "../game/rules.js";
import { alphabetical, capitals, count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { gameText, openingText, titleText } from "../ui/names.js";
import { button, hint, panel } from "../ui/parts.js";
import { tile, tiles } from "../ui/tiles.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Pin, Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

/** @typedef {{depth: number, moves: Move[], play: string}} Line */

/** @param {StrategyContext} context */
export function cardView({ strategy, library }) {
  const { plan, game } = strategy;
  if (plan.kind !== "sheet") return withoutSheet(strategy, library.strategies);
  const lines = linesOf(strategy, plan.entries);
  const width = (/** @type {Line} */ { depth, moves }) =>
    depth + moves.length * (strategy.length + 0.65);
  const widest = lines.reduce((most, line) => Math.max(most, width(line)), 1);
  const opening = openingText(strategy);
  const card = h(
    "article",
    { class: "card", "--widest": widest },
    h(
      "header",
      {},
      h("h2", {}, opening),
      h("p", {}, `${count(lines.length, "entry")} · ${gameText(game)}`),
    ),
    h(
      "p",
      {},
      `Play ${opening}. After that, if your game so far is listed, play its word. `,
      "Otherwise play any answer that still fits. ",
      lines.some(({ depth }) => depth > 0) && "An indented line goes on from the one above it.",
    ),
    legend(),
    h("ol", { class: "entries" }, lines.map(lineItem)),
    h(
      "footer",
      {},
      "This never loses, so long as the answer and your free guesses are among the ",
      `${count(game.answers.count, "answer")} of ${game.answers.name}. With free guesses picked `,
      `at random, a game takes ${strategy.figures.mean.toFixed(2)} guesses on average.`,
    ),
  );
  const print = button("Print", () => window.print(), { class: "button primary" });
  const tools = h("div", { class: "card-tools" }, hint("It prints in black and white."), print);
  return h("div", { class: "stack" }, tools, card);
}

/**
 * In the order of their patterns. An entry that follows another is indented under it.
 * @param {Strategy} strategy
 * @param {Pin[]} entries
 * @returns {Line[]}
 */
function linesOf(strategy, entries) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  const ordered = entries.toSorted((a, b) => alphabetical(movesText(a.after), movesText(b.after)));
  return ordered.map(({ after, play }) => {
    const before = after.slice(0, -1);
    const above = depths.get(movesText(before));
    const follows = above !== undefined && strategy.guessAfter(before) === after.at(-1)?.guess;
    const depth = follows ? above + 1 : 0;
    depths.set(movesText(after), depth);
    return { depth, moves: follows ? after.slice(-1) : after, play };
  });
}

/** @param {Line} line */
function lineItem({ depth, moves, play }) {
  const parts = [h("span", { class: "moves" }, moves.map(tiles)), h("strong", {}, capitals(play))];
  return h("li", { class: depth > 0 && "follows", "--depth": depth }, h("div", {}, parts));
}

function legend() {
  const items = ["green", "yellow", "grey"].map((colour) =>
    h("span", {}, tile("A", colour), colour),
  );
  return h("p", { class: "legend", "aria-hidden": "true" }, items);
}

/**
 * @param {Strategy} tree
 * @param {Strategy[]} strategies
 */
function withoutSheet({ plan, game }, strategies) {
  const links = strategies
    .filter((other) => other.plan.kind === "sheet")
    .map((sheet) => {
      const href = addressText({ view: "card", file: sheet.file });
      return h("a", { class: "button", href }, titleText(sheet));
    });
  const mode = game.mode === "normal" ? "" : ` --mode ${game.mode}`;
  const command = `wordtree sheet ${plan.opening.join(",") || "OPENER"}${mode}`;
  const explanation = panel(
    "A card is made from a sheet",
    h("p", {}, "A tree is too large to print. A sheet wins every game with far less to learn."),
    h("div", { class: "buttons" }, links),
    hint("To make your own, run ", h("code", {}, command), " and open its file here."),
  );
  return h("div", { class: "narrow" }, explanation);
}
