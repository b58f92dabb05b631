/** The first screen: the ways to play, in plain words. */

import { MODES } from "../game/rules.js";
import { count } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { coverText, openingText } from "../ui/names.js";
import { hint } from "../ui/parts.js";

/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */

/** @param {Library} library */
export function startView({ strategies, alone }) {
  const [sheets, trees] = ["sheet", "tree"].map((kind) => bestOfEachMode(strategies, kind));
  return h(
    "div",
    { class: "narrow stack start" },
    h("h2", {}, "How do you want to play?"),
    sheets.length > 0 &&
      way("Memorise a card", "card", sheets, [
        `${openingText(sheets[0])}, and ${count(entriesOf(sheets[0]), "entry")} to learn. `,
        coversText(sheets),
      ]),
    trees.length > 0 &&
      way("Follow a tree", "play", trees, ["The page names every guess. ", coversText(trees)]),
    alone.length > 0 &&
      way("Use your own opener", "play", alone, [
        "After each row, see whether a win can be forced, and with which word.",
      ]),
    hint(
      "Hard is the game's hard mode, and in ultra every guess must fit. The menu above has more.",
    ),
  );
}

/**
 * @param {string} title
 * @param {string} view
 * @param {Pick<Strategy, "file" | "game">[]} choices One for each mode.
 * @param {string[]} text
 */
function way(title, view, choices, text) {
  const links = choices.map(({ file, game: { mode } }, index) => {
    const href = addressText({ view, file });
    const label = `${title}, in ${mode} mode`;
    if (index > 0) return h("a", { class: "button", href, "aria-label": label }, mode);
    return h("a", { class: "button primary", href }, mode === "normal" ? title : label);
  });
  return h("section", { class: "panel" }, h("div", { class: "actions" }, links), h("p", {}, text));
}

/**
 * What the first wins on, and each other that differs.
 * @param {Strategy[]} strategies
 */
function coversText([first, ...others]) {
  const exceptions = others
    .filter((other) => coverText(other) !== coverText(first))
    .map((other) => `; in ${other.game.mode} mode, on ${coverText(other)}`);
  return `It wins on ${coverText(first)}${exceptions.join("")}.`;
}

/**
 * The one that loses least, covers the most words, and has least to learn.
 * @param {Strategy[]} strategies
 * @param {string} kind
 */
function bestOfEachMode(strategies, kind) {
  const loses = (/** @type {Strategy} */ { plan, game }) =>
    Number(plan.kind === "tree" && plan.stats.worst > game.maxGuesses);
  const ranked = strategies
    .filter(({ plan }) => plan.kind === kind)
    .sort(
      (a, b) =>
        loses(a) - loses(b) ||
        b.game.free.length - a.game.free.length ||
        entriesOf(a) - entriesOf(b),
    );
  return MODES.flatMap((mode) => ranked.find(({ game }) => game.mode === mode) ?? []);
}

/** @param {Strategy} strategy */
function entriesOf({ plan }) {
  return plan.kind === "sheet" ? plan.entries.length : 0;
}
