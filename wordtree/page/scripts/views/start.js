/** The first screen: what a player may want, and what each strategy costs and risks. */

import { MODES } from "../game/rules.js";
import { count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { fill, h } from "../ui/dom.js";
import { openingText, riskText } from "../ui/names.js";
import { hint } from "../ui/parts.js";

/** @import { Library } from "../files/library.js" */
/** @import { Mode } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */

const MOST_CARDS = 3; // Under one heading.

/** @type {Mode | undefined} It outlasts a look at one of the offers. */
let chosenMode;

/** @param {Library} library */
export function startView(library) {
  const offers = h("div", { class: "wants" });
  const show = (/** @type {Mode} */ mode) => {
    chosenMode = mode;
    fill(offers, sections(library, mode));
  };
  show(chosenMode ?? library.strategies[0].game.mode);
  const modes = MODES.map((mode) => {
    const state = { checked: mode === chosenMode, onchange: () => show(mode) };
    return h("label", {}, h("input", { type: "radio", name: "mode", ...state }), mode);
  });
  return h(
    "div",
    { class: "narrow stack start" },
    h(
      "header",
      {},
      h("h2", {}, "What do you want?"),
      h("div", { class: "modes", role: "radiogroup", "aria-label": "Mode" }, modes),
    ),
    offers,
    hint(
      "A card is to learn or to print, and with a tree the page names every word. The guesses are ",
      "a game's average. Hard is the game's hard mode, and in ultra every guess must fit. The ",
      "menu above has more.",
    ),
  );
}

/**
 * @param {Library} library
 * @param {Mode} mode
 */
function sections({ strategies, alone }, mode) {
  const isOffered = (/** @type {Strategy} */ { game, formerFile }) =>
    game.mode === mode && !formerFile && game.isLike(strategies[0].game);
  const wants = wantsOf(strategies.filter(isOffered));
  const own = alone.filter(({ game }) => game.mode === mode);
  const advice = "After each row, see whether a win can be forced, and with which word.";
  const groups = Object.entries({
    "Never to lose": wants.safe.map(offerOf),
    "Little to learn": wants.small.map(offerOf),
    "The fewest guesses": wants.quick.map(offerOf),
    "To play my way": own.map(({ file }) => offer("play", file, "Your own opener", advice)),
  });
  return groups
    .filter(([, links]) => links.length > 0)
    .map(([want, links]) => h("section", { "aria-label": want }, h("h3", {}, want), links));
}

/**
 * The strategies that best meet each want. One serves twice only if a want would have none.
 * @param {Strategy[]} strategies Those of one mode.
 */
function wantsOf(strategies) {
  const [cards, trees] = ["sheet", "tree"].map((k) => strategies.filter((s) => s.plan.kind === k));
  cards.sort((a, b) => entriesOf(a) - entriesOf(b));
  // Weights are a better guess at the real game than none, so their mean is the one to lower.
  const isUnweighted = (/** @type {Strategy} */ { game }) => Number(!game.id.weights);
  trees.sort((a, b) => isUnweighted(a) - isUnweighted(b) || meanOf(a) - meanOf(b));
  const isSafe = (/** @type {Strategy} */ { canLose }) => !canLose;
  const quick = [trees.find(isSafe) ?? trees[0]].filter(Boolean);
  const small = cards.filter((card, place) => place === 0 || card.canLose).slice(0, MOST_CARDS);
  const wide = trees
    .filter(({ game }) => game.id.net)
    .sort((a, b) => b.game.net.length - a.game.net.length);
  const safe = [wide.find(isSafe) ?? [], cards.slice(1).filter(isSafe).slice(0, MOST_CARDS)].flat();
  const spare = [...small, ...quick].filter(isSafe).slice(0, 1);
  return { safe: safe.length > 0 ? safe : spare, small, quick };
}

/** @param {Strategy} strategy */
function offerOf(strategy) {
  const { file, plan, game } = strategy;
  const isCard = plan.kind === "sheet";
  const effort = isCard ? `A card of ${count(entriesOf(strategy), "entry")}` : "A tree";
  const mean = `${meanOf(strategy).toFixed(2)} guesses${game.id.weights ? " on likely answers" : ""}`;
  const details = [`${effort} · ${mean}`, riskText(strategy)];
  return offer(isCard ? "card" : "play", file, openingText(strategy), ...details);
}

/**
 * @param {string} view
 * @param {string} file
 * @param {string} title
 * @param {string[]} details
 */
function offer(view, file, title, ...details) {
  const lines = details.map((line) => h("span", {}, line));
  return h("a", { class: "offer", href: addressText({ view, file }) }, h("b", {}, title), lines);
}

/**
 * A tree's file has it, which saves playing every game.
 * @param {Strategy} strategy
 */
function meanOf(strategy) {
  return (strategy.plan.kind === "tree" ? strategy.plan.stats : strategy.figures).mean;
}

/** @param {Strategy} strategy */
function entriesOf({ plan }) {
  return plan.kind === "sheet" ? plan.entries.length : 0;
}
