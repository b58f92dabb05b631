/** What to call a strategy, a table and their games. */

import { REAL_LISTS, splitName } from "../game/game.js";
import { capitals, count, numberText } from "../game/words.js";

/** @import { Table } from "../files/library.js" */
/** @import { Game, GameId, ListId } from "../game/game.js" */
/** @import { Choice, Strategy } from "../game/strategy.js" */

/** What each named list is. `wordlists/README.md` has the whole story. */
const LISTS = new Map([
  ["original", "Wordle's first answers"],
  ["nyt-2022", "the New York Times's answers of 2022"],
  ["nyt-2023", "the New York Times's likely answers of 2023"],
  ["nyt-2026", "the New York Times's likely answers of 2026"],
  ["nyt-2026b", "the New York Times's likely answers of April 2026"],
  ["nyt-2026c", "the New York Times's likely answers of July 2026"],
]);

const STREAK_DAYS = 500;

const SET_NOUNS = new Map([
  ["answers", "listed answer"],
  ["common", "common word"],
  ["dictionary", "dictionary word"],
  ["plausible", "plausible word"],
  ["accepted", "accepted word"],
]);

/** @param {Strategy} strategy */
export function openingText({ plan }) {
  const isNamed = plan.kind === "sheet" || plan.opening.length > 0;
  return (isNamed ? plan.opening : [plan.root.guess]).map(capitals).join(", ");
}

/**
 * Such as "optimal tree", "minimax tree" or "card".
 * @param {Strategy} strategy
 */
function kindText({ plan }) {
  if (plan.kind === "sheet") return `card of ${count(plan.entries.length, "entry")}`;
  if (plan.stats.optimal) return "optimal tree";
  if (plan.method === "fewest-lost") return "tree with lost games";
  return ["optimal", "any", "kept"].includes(plan.method) ? "tree" : `${plan.method} tree`;
}

/**
 * Such as "TARSE optimal tree, hard".
 * @param {Choice} choice
 */
export function titleText({ game, strategy }) {
  const { mode } = game;
  const name = strategy ? `${openingText(strategy)} ${kindText(strategy)}` : "Your own opener";
  const isTree = strategy?.plan.kind === "tree";
  const parts = [name, ...(isTree ? departures(game) : []), mode !== "normal" && mode];
  return parts.filter(Boolean).join(", ") + (strategy?.formerFile ? " (earlier)" : "");
}

/**
 * How a tree's net and weights differ from the usual ones of its game.
 * @param {Game} game
 */
function departures(game) {
  const { net, weights } = game.id;
  const wide = net && `any ${setNoun(net)}`;
  if (!game.isReal) return [wide, weights && weightsText(game)];
  const weighted = weights ? !game.isForecast && weightsText(game) : "all answers alike";
  return [net?.name !== "plausible" && (wide || "listed answers only"), weighted];
}

/**
 * What to call a game's answers. Only a list that comes with wordtree goes by its name.
 * @param {Game} game
 */
export function answersText({ id, answers }) {
  const isOurs = LISTS.has(splitName(id.answers.name)[0]);
  return isOurs ? listText(id.answers.name) : `its own ${count(answers.length, "answer")}`;
}

/**
 * A list's name, with what it is if the name is ours.
 * @param {string} name
 */
export function listText(name) {
  const gloss = LISTS.get(splitName(name)[0]);
  return gloss ? `${gloss} (${name})` : name;
}

/**
 * What to call one word of a set.
 * @param {ListId | null} set Null for the answers.
 */
export function setNoun(set) {
  return SET_NOUNS.get(set?.name ?? "answers") ?? "word of its own set";
}

/**
 * What to call one word of a set that is known only by its name.
 * @param {string} name
 */
export function namedNoun(name) {
  return SET_NOUNS.get(name) ?? `word of ${name}`;
}

/**
 * What to call a word that the player may pick, where a sheet leaves the choice open.
 * @param {GameId} game
 */
export function freeNoun({ free, net }) {
  return setNoun(free ?? net);
}

/**
 * Such as "Never loses on the 3,242 listed answers", or "Loses about one game in 52".
 * @param {Strategy} strategy
 */
export function riskText(strategy) {
  const { plan, game, canLose } = strategy;
  const risk = plan.kind === "sheet" ? (plan.risk ?? 0) : canLose && strategy.figures.risk;
  if (risk) return `Loses ${oddsText(risk)}`;
  if (canLose) return "Can lose, but on no listed answer";
  const condition = plan.kind === "sheet" ? ", if every word of your own fits" : "";
  return `Never loses on the ${setText(game.net, game.id.net)}${condition}`;
}

/** @param {Game} game */
export function pickedText({ id }) {
  return `your own words picked ${id.habit ? "by the habit" : "at random"}`;
}

/**
 * How the player picks and how often they slip, to stand beside a figure that counts slips.
 * @param {Game} game
 */
export function playedText(game) {
  const { slips } = game.id;
  return pickedText(game) + (slips > 0 ? `, and one in ${numberText(1 / slips)} wasted` : "");
}

/**
 * The chance of a 500-day streak, such as "67%". It is never rounded to 0% or to 100%.
 * @param {number} risk
 */
export function streakText(risk) {
  const percent = 100 * (1 - risk) ** STREAK_DAYS;
  if (risk > 0 && (percent < 1 || percent > 99)) return percent < 1 ? "under 1%" : "over 99%";
  return `${numberText(percent)}%`;
}

/**
 * A share of games above 0, as a player would say it.
 * @param {number} share
 */
export function oddsText(share) {
  if (share > 0.2) return `about ${numberText(100 * share)} games in 100`;
  return `about one game in ${numberText(1 / share)}`;
}

/** @param {Game} game It has weights. */
function weightsText({ isForecast }) {
  return isForecast ? "likely answers first" : "its own weights";
}

/** @param {string} name What a table calls its weights. */
function tableWeightsText(name) {
  return name === "likely" ? "likely answers first" : `weighted by ${name}`;
}

/**
 * Such as "5,393 dictionary words".
 * @param {string[]} words
 * @param {ListId | null} set
 */
export function setText(words, set) {
  return `${numberText(words.length)} ${plural(setNoun(set))}`;
}

/** @param {string} noun That of a set. */
function plural(noun) {
  return noun.replace(/word|answer/, "$&s");
}

/** @param {Game} game */
export function gameText(game) {
  const { answers, guesses, mode, maxGuesses, net, free, vocabulary, ban, weights, slips } =
    game.id;
  const isOwn = !game.isOurs && guesses.sha256 !== answers.sha256;
  const lists = answersText(game) + (isOwn ? ` among its own ${count(guesses.count, "word")}` : "");
  const parts = [
    game.isReal && answers.name === REAL_LISTS ? "the real game" : lists,
    `${mode} mode`,
    count(maxGuesses, "guess"),
    net && `made for any ${setNoun(net)}`,
    free && `you may pick any ${setNoun(free)}`,
    vocabulary && `it plays ${plural(setNoun(vocabulary))}`,
    ban.length > 0 && `${count(ban.length, "word")} banned`,
    weights && weightsText(game),
    slips > 0 && `${Number((100 * slips).toPrecision(6))}% slips`,
    game.id.habit && "with the habit",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Table} table */
export function tableTitleText({ mode, lists, net, weights }) {
  const parts = [
    "Openers",
    mode && `${mode} mode`,
    net ? `any ${namedNoun(net)}` : lists === REAL_LISTS && "listed answers only",
    weights && tableWeightsText(weights),
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * A table's game, as far as it is known. With no weights, a winner's figures count the answers.
 * @param {Table} table
 */
export function tableGameText({ lists, mode, maxGuesses, net, vocabulary, weights, openers }) {
  const [best] = openers;
  const answers =
    best.verdict === "wins" && !weights && count(Math.round(best.total / best.mean), "answer");
  const parts = [
    answers,
    lists && listText(lists),
    mode && `${mode} mode`,
    maxGuesses && count(maxGuesses, "guess"),
    net && `made for any ${namedNoun(net)}`,
    vocabulary && `it plays ${plural(namedNoun(vocabulary))}`,
    weights && tableWeightsText(weights),
  ];
  return parts.filter(Boolean).join(" · ");
}
