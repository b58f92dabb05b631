/** The first screen: what a player may want, and what each strategy costs and risks. */

import { MODES } from "../game/rules.js";
import { count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { fill, h } from "../ui/dom.js";
import { openingText, riskText, streakText } from "../ui/names.js";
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
      "a game's average. A streak's chance allows for a wasted guess now and then. Hard is the ",
      "game's hard mode, and in ultra every guess must fit. The menu above has more.",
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
    "To keep a streak": wants.streak.map(offerOf),
    "Never to lose": wants.safe.map(offerOf),
    "The fewest guesses": wants.quick.map(offerOf),
    "Little to learn": wants.small.map(offerOf),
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
  cards.sort((a, b) => a.entries.size - b.entries.size);
  // Weights and a net are a better guess at the real game than none, so such a tree comes first.
  const lacks = (/** @type {Strategy} */ { game }) =>
    (game.id.weights ? 0 : 2) + (game.id.net ? 0 : 1);
  trees.sort((a, b) => lacks(a) - lacks(b) || meanOf(a) - meanOf(b));
  const isSafe = (/** @type {Strategy} */ { canLose }) => !canLose;
  const quick = [trees.find(isSafe) ?? trees[0]].filter(Boolean);
  // A card that counts slips is made for a streak. Where there are any, they are the ones to learn.
  const streak = cards.filter(({ game }) => game.id.slips > 0).slice(0, MOST_CARDS);
  const others = streak.length > 0 ? [] : cards;
  const small = others.filter((card, place) => place === 0 || card.canLose).slice(0, MOST_CARDS);
  const wide = trees
    .filter((tree) => tree.game.id.net && !quick.includes(tree))
    .sort((a, b) => b.game.net.length - a.game.net.length);
  const widest = wide.filter(({ game }) => game.net.length > quick[0].game.net.length).find(isSafe);
  const safe = [widest ?? [], others.slice(1).filter(isSafe).slice(0, MOST_CARDS)].flat();
  const spare = [...small, ...quick].filter(isSafe).slice(0, 1);
  return { streak, safe: safe.length > 0 ? safe : spare, small, quick };
}

/** @param {Strategy} strategy */
function offerOf(strategy) {
  const { file, plan, game } = strategy;
  const isCard = plan.kind === "sheet";
  const effort = isCard ? `A card of ${count(plan.entries.length, "entry")}` : "A tree";
  const mean = `${meanOf(strategy).toFixed(2)} guesses`;
  const risk = isCard && game.id.slips > 0 ? (plan.risk ?? strategy.figures.risk) : 0;
  const streak = `Keeps a 500-day streak ${streakText(risk)} of the time`;
  const details = [`${effort} · ${mean}`, risk > 0 ? streak : riskText(strategy)];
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
