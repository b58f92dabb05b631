/** What a card says besides its lines, in the words of `wordtree/views/card.py`. */

import { USUAL_SLIPS } from "../game/habit.js";
import { Strategy } from "../game/strategy.js";
import { count, sum } from "../game/words.js";
import { h } from "../ui/dom.js";
import { gameText, oddsText, openingText, pickedText, setText, streakText } from "../ui/names.js";
import { tile } from "../ui/tiles.js";
import { workedOut } from "../ui/working.js";

/** @import { Line } from "../game/card-lines.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Sheet } from "../game/strategy.js" */

const LOOK_UP =
  "At each later turn, look for the line that has exactly your rows, and play its word. An " +
  "indented line goes on from the line that it stands under, and has only the rows since. If no " +
  "line has exactly your rows, play";
const HABIT =
  "Make this your habit: no plurals or past tenses unless nothing else fits, and as many " +
  "different consonants as you can. Y counts as one.";
const STUCK =
  "If no word comes to mind, try each unused letter in each open place. If that fails, play any " +
  "word that the game allows. That is a slip, as is a word that turns out not to fit";
const LEGEND =
  "The lines are sorted by their colours, from the left: grey first, then yellow, then green. " +
  "A line's word need not fit: it may only test letters. The last two columns are only " +
  "reminders: your green letters in their places, with the yellow ones after the +, and some " +
  "answers that lead to the line.";
const STARS = " A * marks the lines that you will need most often.";
const SETS = new Map([
  ["common", "a word that anyone knows, or that the game may pick"],
  ["dictionary", "a word that a well-read person knows, plurals and past tenses included"],
  ["plausible", "any word that the game may yet pick"],
  ["accepted", "any word that the game accepts"],
]);

/**
 * The rule in its steps: the opening, what follows it, and any habit.
 * @param {Strategy} strategy
 * @param {Sheet} sheet
 * @param {Line[]} lines
 */
export function ruleSteps(strategy, { opening, stopAt }, lines) {
  const { game } = strategy;
  const reasons = [
    stopAt && `your rows have ${count(stopAt, "green or yellow tile")} or more in all`,
    game.mode !== "normal" && `${game.mode} mode does not allow the next word`,
  ].filter((reason) => reason && opening.length > 1);
  const stop = reasons.length > 0 ? `, but stop as soon as ${reasons.join(", or ")}` : "";
  const own = `a word of your own that fits all your colours: ${freeText(game)}.`;
  return [
    h("b", {}, `Play ${openingText(strategy)}${stop}. `),
    h("span", {}, `${lines.length > 0 ? LOOK_UP : "Then play"} ${own} `),
    game.id.habit && h("b", {}, HABIT),
  ];
}

/**
 * The paragraphs that stand below the lines.
 * @param {Strategy} strategy
 * @param {Line[]} lines
 * @param {boolean} hasStars
 */
export function explanation(strategy, lines, hasStars) {
  const { game, figures } = strategy;
  const stuck = `${STUCK}${lines.length > 0 ? ": leave its row out when you look for a line" : ""}.`;
  const colours = ["green", "yellow", "grey"].map((name) => h("span", {}, tile("A", name), name));
  const key = h("span", { "aria-hidden": "true" }, colours);
  const needing = sum(lines.filter(({ depth }) => depth === 0).map(({ share }) => share));
  const outlook =
    `${(100 * needing).toFixed(1)}% of games need an entry. With ${pickedText(game)}, ` +
    `a game takes ${figures.mean.toFixed(4)} guesses on average. ${promiseText(strategy)}`;
  return [
    h("p", { class: "stuck" }, stuck),
    lines.length > 0 && h("p", { class: "legend" }, key, LEGEND + (hasStars ? STARS : "")),
    h("p", { class: "outlook" }, outlook),
    streakList(strategy),
    h("p", { class: "made-for" }, gameText(game)),
  ];
}

/**
 * The chance of a streak as the card is meant to be played, and then played in other ways.
 * @param {Strategy} strategy
 */
function streakList(strategy) {
  const { file, plan, game, outcome } = strategy;
  const { slips, habit } = game.id;
  const slipping = `if ${Number((100 * (slips || USUAL_SLIPS)).toPrecision(6))}% of your own words are slips`;
  const fitting = "if every word of your own fits";
  const item = (/** @type {string | Node} */ chance, /** @type {string} */ condition) =>
    h("li", {}, h("b", {}, chance), ` ${condition}`);
  const usual = () =>
    outcome.usualRisk === null
      ? workedOut(strategy, ({ usualRisk }) => streakText(usualRisk ?? 0))
      : streakText(outcome.usualRisk);
  const plain = () =>
    workedOut(new Strategy(file, plan, game.withoutHabit()), ({ risk }) => streakText(risk));
  const withNoSlips = (outcome.unwon[game.maxGuesses] ?? 0) / game.totalWeight;
  const items = [
    item(streakText(outcome.risk), slips ? slipping : fitting),
    slips ? item(streakText(withNoSlips), fitting) : item(usual(), slipping),
    habit &&
      item(plain(), `without the habit, ${slips ? "with those slips" : "and with no slips"}`),
  ];
  return h("div", { class: "streaks" }, "Your chance of a 500-day streak:", h("ul", {}, items));
}

/** @param {Game} game */
function freeText({ id, net }) {
  const set = (id.free ?? id.net)?.name;
  if (!set) return `one of the ${setText(net, null)}`;
  // The habit speaks of plurals itself.
  if (set === "dictionary" && id.habit) return "a word that a well-read person knows";
  return SETS.get(set) ?? `an answer, or a word of ${set}`;
}

/** @param {Strategy} strategy */
function promiseText({ figures: { risk }, canLose, game }) {
  const { id, answers } = game;
  const net = `the ${setText(game.net, id.net)}`;
  const words = id.free || id.net ? "the answer is" : "the answer and your own words are";
  const never = `This never loses if every word of your own fits, so long as ${words} among ${net}.`;
  if (risk > 0) {
    const lost = `${oddsText(risk)} (${Number((100 * risk).toPrecision(3))}%)`;
    if (canLose) return `You lose ${lost}, on the ${setText(answers, null)}.`;
    return `${never} With slips, you lose ${lost}.`;
  }
  if (!canLose) return never;
  return id.habit
    ? "It can lose, though on no listed answer if you keep to the habit and do not slip."
    : `It can lose, though only on the rarer of ${net}.`;
}
