/** Card: a sheet laid out for printing. Shapes tell its colours apart in black and white. */

import { GREEN, GREY, movesText } from "../game/rules.js";
import { alphabetical, capitals, count, numberText } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { coverText, freeNoun, gameText, openingText, setText, titleText } from "../ui/names.js";
import { button, hint, panel } from "../ui/parts.js";
import { tile, tiles } from "../ui/tiles.js";

/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Pin, Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

const WORDS_SHOWN = 4;
const WIDEST_IN_THREE_COLUMNS = 19; // Tiles.

/** @param {StrategyContext} context */
export function cardView({ strategy, library }) {
  const { plan, game } = strategy;
  if (plan.kind !== "sheet") return withoutSheet(strategy, library.strategies);
  const { entries } = plan;
  const rows = entries.reduce((most, { after }) => Math.max(most, after.length), 1);
  const widest = rows * (game.length * 1.09 + 0.5);
  const opening = openingText(strategy);
  const lines = groupsOf(entries).flatMap((group) =>
    group.map((entry, n) => line(game, entry, n === 0)),
  );
  const card = h(
    "article",
    { class: "card", "--widest": widest, "--printed": widest > WIDEST_IN_THREE_COLUMNS ? 2 : 3 },
    h(
      "header",
      {},
      h("h2", {}, opening),
      h("p", {}, `${count(entries.length, "entry")} · ${gameText(game.id)}`),
    ),
    h(
      "p",
      {},
      `Play ${opening}. After that, if an entry shows all your rows in their colours, play its `,
      `word. Otherwise play any ${freeNoun(game.id)} that still fits. Above its rows, an entry has `,
      "the number of the guess, your letters (greens in their places, and other yellows after ",
      "the +), and some words that fit.",
    ),
    legend(),
    h("ol", { class: "entries" }, lines),
    h(
      "footer",
      {},
      `This wins on ${coverText(strategy)}, so long as each word that you pick is a listed answer`,
      game.free !== game.answers &&
        ` or one of the ${setText(game.free, game.id.free ?? game.id.net)}`,
      `. With those picked at random, a game takes ${strategy.figures.mean.toFixed(2)} guesses on `,
      `average, and ${percentText(strategy.shareNeedingAnEntry)} of games need an entry.`,
    ),
  );
  const print = button("Print", () => window.print(), { class: "button primary" });
  const tools = h("div", { class: "card-tools" }, hint("It prints in black and white."), print);
  return h("div", { class: "stack" }, tools, card);
}

/**
 * By the word to play, the one with the most entries first.
 * @param {Pin[]} entries
 */
function groupsOf(entries) {
  const ordered = entries.toSorted(
    (a, b) =>
      a.after.length - b.after.length || alphabetical(movesText(a.after), movesText(b.after)),
  );
  return [...Map.groupBy(ordered, ({ play }) => play).values()].sort(
    (a, b) => b.length - a.length || alphabetical(a[0].play, b[0].play),
  );
}

/**
 * @param {Game} game
 * @param {Pin} entry
 * @param {boolean} isFirst Of its group.
 */
function line(game, { after, play }, isFirst) {
  const fits = game.fitting(after).filter((word) => game.setOf(game.free).has(word));
  const likeliest = game.likeliestFirst(fits);
  const words = [...new Set([...largestTrap(likeliest), ...likeliest])];
  const more = words.length - WORDS_SHOWN;
  return h(
    "li",
    { class: isFirst && "first" },
    h(
      "div",
      {},
      h(
        "p",
        { class: "known" },
        h("span", {}, String(after.length + 1)),
        " ",
        h("b", { dir: "auto" }, knownText(after)),
        " ",
        h(
          "span",
          { class: "fits" },
          words.slice(0, WORDS_SHOWN).join(" "),
          more > 0 && ` +${numberText(more)}`,
        ),
      ),
      h("strong", {}, capitals(play)),
      h("span", { class: "moves" }, after.map(tiles)),
    ),
  );
}

/**
 * The most words that differ in one place alone, if that is two or more.
 * @param {string[]} words
 */
function largestTrap(words) {
  const groups = Array.from(words[0] ?? "").flatMap((_, place) => [
    ...Map.groupBy(words, (word) => [...word].toSpliced(place, 1).join("")).values(),
  ]);
  return groups.filter(({ length }) => length > 1).sort((a, b) => b.length - a.length)[0] ?? [];
}

/**
 * The green letters in their places, and the others that the answer has: "_OUND", or "S___E +R".
 * @param {Move[]} moves
 */
function knownText(moves) {
  const placed = Array.from(moves[0].pattern, () => "_");
  /** @type {string[]} */
  let had = [];
  for (const { guess, pattern } of moves) {
    const letters = [...guess];
    for (const [place, letter] of letters.entries())
      if (pattern[place] === GREEN) placed[place] = letter;
    had = [
      ...had,
      ...without(
        letters.filter((_, place) => pattern[place] !== GREY),
        had,
      ),
    ];
  }
  const loose = without(had, placed).sort(alphabetical).join("");
  return capitals(placed.join("") + (loose && ` +${loose}`));
}

/**
 * Less one copy for each of the others.
 * @param {string[]} letters
 * @param {string[]} others
 */
function without(letters, others) {
  const rest = [...letters];
  for (const letter of others) if (rest.includes(letter)) rest.splice(rest.indexOf(letter), 1);
  return rest;
}

/** @param {number} share */
function percentText(share) {
  return `${(100 * share).toFixed(1)}%`;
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
      return h("a", { class: "button", href }, titleText(sheet.choice));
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
