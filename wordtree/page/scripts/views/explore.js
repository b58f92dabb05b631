/** Explore: the strategy's figures, any answer's game, and the whole tree. */

import { capitals, count, numberText, percentText } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { answersText, oddsText, playedText, riskText, setText, streakText } from "../ui/names.js";
import {
  button,
  figureList,
  hint,
  notice,
  panel,
  paragraph,
  stack,
  wordField,
  wordList,
} from "../ui/parts.js";
import { tiles } from "../ui/tiles.js";
import { workedOut } from "../ui/working.js";
import { Branches } from "./branches.js";
import { histogramPanel, splitPanel } from "./charts.js";

/** @import { Outcome } from "../game/figures.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

const SUGGESTIONS = 12;

/** @param {StrategyContext} context */
export function exploreView({ strategy, address, remember }) {
  const branches = new Branches(strategy, (moves) => remember({ moves }));
  const reveal = (/** @type {Move[]} */ moves) => branches.reveal(moves);
  // A link opens at what the sender last did: at a row, or else at the search.
  const search = searchPanel(strategy, reveal, (word) => {
    branches.forget();
    remember({ word, moves: [] });
  });
  search.find(address.word);
  remember({ moves: address.moves });
  const lost = [...strategy.lost].sort();
  const strayed = h("div");
  if (address.moves.length > 0) {
    // Only once the view is in the page can a row be scrolled to.
    queueMicrotask(() => {
      if (reveal(address.moves) === address.moves.length) return;
      fill(strayed, notice("warning", `The link's moves go outside this ${strategy.noun}.`));
    });
  }
  const opener = capitals(strategy.choicesAt(strategy.start)[0]);
  const titles = ["If you see", "Play", strategy.game.id.weights ? "Chance, left" : "Left"];
  const heads = titles.map((title) => h("span", {}, title));
  const columns = h("div", { class: "columns", "aria-hidden": "true" }, heads);
  return h(
    "div",
    { class: "explore" },
    stack(
      figures(strategy),
      search.element,
      histogramPanel(strategy),
      splitPanel(strategy, reveal),
      lost.length > 0 && panel("Lost games", wordList(lost, search.choose)),
    ),
    panel(`Start with ${opener}`, strayed, columns, branches.element),
  );
}

/** @param {Strategy} strategy */
function figures(strategy) {
  const { plan, game, lost } = strategy;
  const { total, mean, worst, risk } = strategy.figures;
  const isLossy = strategy.canLose || risk > 0;
  const list = figureList({
    Mean: mean.toFixed(3),
    Worst: worst,
    ...(plan.kind === "sheet" ? { Entries: plan.entries.length } : { Total: total }),
    ...(isLossy ? { Lost: lost.size || percentText(risk) } : { "Wins all": game.net.length }),
  });
  const isRisky = plan.kind === "sheet" && isLossy;
  const share = lost.size > 0 ? `all but ${numberText(lost.size)}` : "any";
  const remarks = [
    isRisky && `${riskText(strategy)}, with ${playedText(game)}.`,
    risk > 0 && `The chance of a 500-day streak is ${streakText(risk)}.`,
    !isRisky && game.id.net && `It wins on ${share} of the ${setText(game.net, game.id.net)}.`,
    game.id.net &&
      `Mean, worst and total count the ${count(game.answers.length, "listed answer")}.`,
    game.id.weights &&
      `Each answer counts by its weight, of ${numberText(game.totalWeight)} in all.`,
  ].filter(Boolean);
  return [list, remarks.length > 0 && hint(remarks.join(" "))];
}

/**
 * @param {Strategy} strategy
 * @param {(moves: Move[]) => void} reveal
 * @param {(word: string) => void} onSearch
 */
function searchPanel(strategy, reveal, onSearch) {
  const { game } = strategy;
  const listed = game.id.net ? `the ${setText(game.net, game.id.net)}` : answersText(game);
  const field = wordField("Find an answer", { type: "search" });
  const result = h("div", { class: "found", "aria-live": "polite" });
  const update = () => {
    const word = game.spelt(field.value);
    const near = game.net.filter((answer) => answer.startsWith(word));
    if (word === "") fill(result);
    else if (near[0] === word) fill(result, gameParts(strategy, word, reveal));
    else if (near.length > 0) fill(result, wordList(near.slice(0, SUGGESTIONS), choose));
    else fill(result, hint(`${capitals(word)} is not among ${listed}.`));
    onSearch(word);
  };
  const find = (/** @type {string} */ word) => {
    field.value = word;
    update();
  };
  const choose = (/** @type {string} */ word) => {
    find(word);
    result.querySelector("button")?.focus();
  };
  field.addEventListener("input", update);
  return { element: panel("See a game", field, result), find, choose };
}

/**
 * @param {Strategy} strategy
 * @param {string} answer
 * @param {(moves: Move[]) => void} reveal
 */
function gameParts(strategy, answer, reveal) {
  const positions = strategy.gameOf(answer);
  const moves = positions[positions.length - 1].after;
  const rows = positions.map(({ after, answers }, turn) => {
    const before = positions[turn - 1] ?? strategy.start;
    const isChoice = strategy.choicesAt(before).length > 1;
    const left = after[turn].guess === answer ? "found" : `${numberText(answers.length)} left`;
    return h("li", {}, tiles(after[turn]), hint(left, isChoice && " · a free choice"));
  });
  const { game } = strategy;
  const [name, length] = [capitals(answer), count(moves.length, "guess")];
  const isLate = moves.length > game.maxGuesses;
  const isCard = strategy.plan.kind === "sheet";
  const summary = isCard
    ? [`${name} is won `, workedOut(strategy, winsText, answer), `, with ${playedText(game)}.`]
    : `${name} ${isLate ? "is lost: it takes" : "takes"} ${length}.`;
  const example = `One example of its game, which ${isLate ? "is lost" : `takes ${length}`}:`;
  const share = game.id.weights ? game.weight(answer) / game.totalWeight : 0;
  const show = button(`Show in the ${strategy.noun}`, () => reveal(moves.slice(0, -1)));
  return [
    paragraph(summary),
    share > 0 &&
      hint(`It is the answer in ${oddsText(share)}.`, pastText(game.history.get(answer))),
    isCard && hint(example),
    h("ol", { class: "game" }, rows),
    moves.length > 1 && show,
  ];
}

/** @param {Outcome} outcome Of one answer's games. */
function winsText({ risk }) {
  // Rounding in the sums may leave a risk that is not quite 0 or 1.
  if (risk < 1e-12) return "every time";
  if (risk > 1 - 1e-12) return "in no game";
  const outOf = 10 ** Math.max(2, Math.ceil(-Math.log10(2 * Math.min(risk, 1 - risk))));
  return `${count(Math.round((1 - risk) * outOf), "time")} in ${numberText(outOf)}`;
}

/** @param {string | null | undefined} day Null if it is not known, and undefined if there was none. */
function pastText(day) {
  return day !== undefined && ` It has been the answer before${day ? `, last on ${day}` : ""}.`;
}
