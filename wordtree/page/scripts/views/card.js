/** Card: what `wordtree show` prints, laid out for paper. Shapes tell its colours apart there. */

import { cardLines, examples, knownText, starred } from "../game/card-lines.js";
import { capitals, count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { openingText, streakText, titleText } from "../ui/names.js";
import { button, hint, panel, paragraph, stack } from "../ui/parts.js";
import { tiles } from "../ui/tiles.js";
import { explanation, ruleSteps } from "./card-text.js";
import { fitToPaper } from "./paper.js";

/** @import { Line } from "../game/card-lines.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

const LONGEST_ABREAST = 7; // A phone has room for two rows of so many letters side by side.

/** The widths that `card.css` gives to the parts of a line, in em. */
const EM = { star: 0.9, indent: 1.3, tile: 1.42, gap: 0.6, letter: 0.85, notes: 3.5 };

/** @param {StrategyContext} context */
export function cardView({ strategy, library, signal }) {
  const { plan, game } = strategy;
  if (plan.kind !== "sheet") return withoutCard(strategy, library.strategies);
  const lines = cardLines(strategy);
  const stars = starred(lines);
  const widths = lines.map(
    ({ depth, rows }) => depth * EM.indent + rows.length * (game.length * EM.tile + EM.gap),
  );
  const entry = EM.star + Math.max(0, ...widths) + game.length * EM.letter;
  const notes = game.length * EM.notes;
  // Each item is a line that stands under no other, with its follow-ups.
  const items = [];
  for (const line of lines) {
    if (line.depth === 0) items.push(h("li"));
    items[items.length - 1].append(lineOf(game, line, stars.includes(line)));
  }
  const { risk } = strategy.figures;
  const streak = risk > 0 ? ` · chance of a 500-day streak: ${streakText(risk)}` : "";
  // What a player needs at the table comes first, and what explains it stands below the lines.
  const card = h(
    "article",
    {
      class: game.length > LONGEST_ABREAST ? "card long" : "card",
      "--entry": `${entry}em`,
      "--notes": `${notes}em`,
    },
    h(
      "header",
      {},
      h("h2", {}, openingText(strategy)),
      paragraph(count(plan.entries.length, "entry") + streak),
    ),
    h("p", { class: "rule" }, ruleSteps(strategy, plan, lines)),
    lines.length > 0 && h("ol", { class: "entries" }, headings(), items),
    explanation(strategy, lines, stars.length > 0),
  );
  // A line's notes may stand beside its entry, or below it.
  const columns = [entry + notes + 1, Math.max(entry, notes + 1)];
  addEventListener("beforeprint", () => fitToPaper(card, columns), { signal });
  const print = button("Print", () => window.print(), { class: "button primary" });
  const tools = h("div", { class: "card-tools" }, hint("It prints in black and white."), print);
  return stack(card, tools);
}

/**
 * @param {Game} game
 * @param {Line} line
 * @param {boolean} isStarred
 */
function lineOf(game, { depth, rows, play, at }, isStarred) {
  return h(
    "div",
    { class: "line" },
    h(
      "span",
      { class: "entry" },
      h("span", { class: "star" }, isStarred && "*"),
      Array.from({ length: depth }, () => h("span", { class: "indent" })),
      depth > 0 && h("span", { class: "unseen" }, `Follow-up ${depth}:`),
      h("span", { class: "moves" }, rows.map(tiles)),
      h("strong", {}, capitals(play)),
    ),
    h(
      "span",
      { class: "notes" },
      h("span", { class: "known", dir: "auto" }, knownText(at.after)),
      h("span", { class: "fits" }, examples(game, at).join(" ")),
    ),
  );
}

function headings() {
  const part = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: kind }, text);
  const entry = [part("star", ""), part("moves", "your rows"), h("strong", {}, "play")];
  const notes = [part("known", "green +yellow"), part("fits", "for example")];
  const parts = [h("span", { class: "entry" }, entry), h("span", { class: "notes" }, notes)];
  return h("li", { class: "headings", "aria-hidden": "true" }, h("div", { class: "line" }, parts));
}

/**
 * @param {Strategy} tree
 * @param {Strategy[]} strategies
 */
function withoutCard({ plan, game }, strategies) {
  const links = strategies
    .filter((other) => other.plan.kind === "sheet")
    .map((card) => {
      const href = addressText({ view: "card", file: card.file });
      return h("a", { class: "button", href }, titleText(card.choice));
    });
  const mode = game.mode === "normal" ? "" : ` --mode ${game.mode}`;
  const command = `wordtree sheet ${plan.opening.join(",") || "OPENER"}${mode} --entries 20`;
  const advice = panel(
    "A tree is too large to print",
    paragraph("A card has far less to learn."),
    h("div", { class: "buttons" }, links),
    hint("To make your own, run ", h("code", {}, command), " and open its file here."),
  );
  return h("div", { class: "narrow" }, advice);
}
