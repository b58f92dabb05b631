/** Card: what `wordtree show` prints, laid out for paper. Shapes tell its colours apart there. */

import { cardLines, examples, knownText, starred } from "../game/card-lines.js";
import { capitals, count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { gameText, oddsText, openingText, setText, titleText } from "../ui/names.js";
import { button, hint, panel } from "../ui/parts.js";
import { tile, tiles } from "../ui/tiles.js";
import { fitToPaper } from "./paper.js";

/** @import { Line } from "../game/card-lines.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Sheet, Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

const LOOK_UP =
  "At each later turn, look for the line that has exactly your rows, and play its word. An " +
  "indented line goes on from the line that it stands under, and has only the rows since. If no " +
  "line has exactly your rows, play";
const ORDER =
  "The lines are sorted by their colours, from the left: grey first, then yellow, then green. " +
  "A line's word need not fit: it may only test letters.";
const STARS = " A * marks those that you will need most often.";
const SETS = new Map([
  ["common", "a word that anyone knows, or that the game may pick"],
  ["dictionary", "a word that a well-read person knows, plurals and past tenses included"],
  ["accepted", "any word that the game accepts"],
]);

/** The widths that `card.css` gives to the parts of a line, in em. */
const EM = { star: 0.9, indent: 1.3, tile: 1.42, gap: 0.6, letter: 0.85, notes: 3.5 };

/** @param {StrategyContext} context */
export function cardView({ strategy, library, signal }) {
  const { plan, game } = strategy;
  if (plan.kind !== "sheet") return withoutCard(strategy, library.strategies);
  const lines = cardLines(strategy, plan.entries);
  const stars = starred(lines);
  const widths = lines.map(
    ({ depth, rows }) => depth * EM.indent + rows.length * (game.length * EM.tile + EM.gap),
  );
  const entry = EM.star + Math.max(0, ...widths) + game.length * EM.letter;
  const notes = game.length * EM.notes;
  const card = h(
    "article",
    { class: "card", "--entry": `${entry}em`, "--notes": `${notes}em` },
    h(
      "header",
      {},
      h("h2", {}, openingText(strategy)),
      h("p", {}, `${count(plan.entries.length, "entry")} · ${gameText(game.id)}`),
    ),
    h("p", { class: "outlook" }, outlookText(strategy, lines)),
    h("p", { class: "rule" }, ruleText(strategy, plan, lines)),
    lines.length > 0 && [
      h("p", { class: "legend" }, legend(), ORDER, stars.length > 0 && STARS),
      h(
        "ol",
        { class: "entries" },
        families(lines).map((family) =>
          h(
            "li",
            {},
            family.map((line) => lineOf(game, line, stars.includes(line))),
          ),
        ),
      ),
    ],
  );
  // A line's notes may stand beside its entry, or below it.
  const columns = [entry + notes + 1, Math.max(entry, notes + 1)];
  addEventListener("beforeprint", () => fitToPaper(card, columns), { signal });
  const print = button("Print", () => window.print(), { class: "button primary" });
  const tools = h("div", { class: "card-tools" }, hint("It prints in black and white."), print);
  return h("div", { class: "stack" }, tools, card);
}

/**
 * Each line that stands under no other, with its follow-ups.
 * @param {Line[]} lines
 */
function families(lines) {
  const starts = [...lines.keys()].filter((index) => lines[index].depth === 0);
  return starts.map((start, index) => lines.slice(start, starts[index + 1]));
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

function legend() {
  const items = ["green", "yellow", "grey"].map((colour) =>
    h("span", {}, tile("A", colour), colour),
  );
  return h("span", { "aria-hidden": "true" }, items);
}

/**
 * @param {Strategy} strategy
 * @param {Sheet} sheet
 * @param {Line[]} lines
 */
function ruleText(strategy, { opening, stopAt }, lines) {
  const { id, net } = strategy.game;
  const coloured = stopAt && opening.length > 1 && count(stopAt, "green or yellow tile");
  const stop = coloured ? `, but stop as soon as your rows have ${coloured} or more in all` : "";
  const set = (id.free ?? id.net)?.name;
  const free = set
    ? (SETS.get(set) ?? `an answer, or a word of ${set}`)
    : `one of the ${setText(net, null)}`;
  const own = `a word of your own that fits all your colours: ${free}`;
  return `Play ${openingText(strategy)}${stop}. ${lines.length > 0 ? LOOK_UP : "Then play"} ${own}.`;
}

/**
 * @param {Strategy} strategy
 * @param {Line[]} lines
 */
function outlookText(strategy, lines) {
  const needing = lines.reduce((sum, { depth, share }) => (depth === 0 ? sum + share : sum), 0);
  return (
    `${(100 * needing).toFixed(1)}% of games need an entry. With your own words picked at random, ` +
    `a game takes ${strategy.figures.mean.toFixed(4)} guesses on average. ${promiseText(strategy)}`
  );
}

/** @param {Strategy} strategy */
function promiseText({ figures: { risk }, canLose, game }) {
  const { id, answers } = game;
  const net = `the ${setText(game.net, id.net)}`;
  if (risk > 0) {
    const percent = Number((100 * risk).toPrecision(3));
    return `You lose ${oddsText(risk)} (${percent}%), on the ${setText(answers, null)}.`;
  }
  if (canLose) return `It can lose, though only on the rarer of ${net}.`;
  const words = id.free || id.net ? "the answer is" : "the answer and your own words are";
  return `This never loses, so long as ${words} among ${net}.`;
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
  const explanation = panel(
    "A tree is too large to print",
    h("p", {}, "A card has far less to learn."),
    h("div", { class: "buttons" }, links),
    hint("To make your own, run ", h("code", {}, command), " and open its file here."),
  );
  return h("div", { class: "narrow" }, explanation);
}
