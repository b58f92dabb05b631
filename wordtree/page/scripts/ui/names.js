/** What to call a strategy, a table and their games. */

import { splitName } from "../game/game.js";
import { capitals, count, numberText } from "../game/words.js";

/** @import { Table } from "../files/library.js" */
/** @import { GameId, ListId } from "../game/game.js" */
/** @import { Choice, Strategy } from "../game/strategy.js" */

/** What each named list is. `wordlists/README.md` has the whole story. */
const LISTS = new Map([
  ["original", "Wordle's first answers"],
  ["nyt-2022", "the New York Times's answers of 2022"],
  ["nyt-2023", "the New York Times's likely answers of 2023"],
  ["nyt-2026", "the New York Times's likely answers of 2026"],
  ["nyt-2026b", "the New York Times's likely answers of April 2026"],
]);

const SET_NOUNS = new Map([
  ["answers", "listed answer"],
  ["common", "common word"],
  ["dictionary", "dictionary word"],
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
export function kindText(strategy) {
  const { plan } = strategy;
  if (plan.kind === "sheet") return strategy.canLose ? "card that can lose" : "card";
  if (plan.stats.optimal) return "optimal tree";
  if (plan.method === "fewest-lost") return "tree with lost games";
  return ["optimal", "any", "kept"].includes(plan.method) ? "tree" : `${plan.method} tree`;
}

/**
 * Such as "TARSE optimal tree, hard".
 * @param {Choice} choice
 */
export function titleText({ game: { mode, id }, strategy }) {
  const name = strategy ? `${openingText(strategy)} ${kindText(strategy)}` : "Your own opener";
  const weights = strategy && id.weights && weightsText(id.weights.name);
  const parts = [name, weights, id.net && `any ${setNoun(id.net)}`, mode !== "normal" && mode];
  return parts.filter(Boolean).join(", ") + (strategy?.formerFile ? " (earlier)" : "");
}

/**
 * A list's name, with what it is if the name is ours.
 * @param {string} name
 */
export function listText(name) {
  const gloss = LISTS.get(name.split(" ")[0]);
  return gloss ? `${gloss} (${name})` : name;
}

/**
 * What to call one word of a set.
 * @param {ListId | null} set Null for the answers.
 */
export function setNoun(set) {
  return namedNoun(set?.name ?? "answers");
}

/**
 * The same for a set that is known only by its name.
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
 * Such as "any of the 14,855 accepted words".
 * @param {Strategy} strategy
 */
export function coverText({ game: { net, id }, lost }) {
  const share = lost.size > 0 ? `all but ${numberText(lost.size)}` : "any";
  return `${share} of the ${setText(net, id.net)}`;
}

/**
 * Such as "Never loses on the 3,242 listed answers", or "Loses about one game in 52".
 * @param {Strategy} strategy
 */
export function riskText(strategy) {
  const { net, id } = strategy.game;
  if (!strategy.canLose) return `Never loses on the ${setText(net, id.net)}`;
  const { risk } = strategy.figures;
  return risk > 0 ? `Loses ${oddsText(risk)}` : "Can lose, but on no listed answer";
}

/**
 * A share of games above 0, as a player would say it.
 * @param {number} share
 */
export function oddsText(share) {
  if (share > 0.2) return `about ${numberText(100 * share)} games in 100`;
  return `about one game in ${numberText(1 / share)}`;
}

/** @param {string} name */
function weightsText(name) {
  return splitName(name)[0] === "likely" ? "likely answers first" : `weighted by ${name}`;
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

/** @param {GameId} game */
export function gameText(game) {
  const { answers, guesses, mode, maxGuesses, net, free, vocabulary, ban, weights } = game;
  const isOwn = guesses.name !== answers.name && !LISTS.has(guesses.name);
  const parts = [
    listText(answers.name) + (isOwn ? ` with ${guesses.name}` : ""),
    `${mode} mode`,
    count(maxGuesses, "guess"),
    net && `made for any ${setNoun(net)}`,
    free && `you may pick any ${setNoun(free)}`,
    vocabulary && `it plays ${plural(setNoun(vocabulary))}`,
    ban.length > 0 && `${count(ban.length, "word")} banned`,
    weights && weightsText(weights.name),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Table} table */
export function tableTitleText({ mode, net, weights }) {
  const parts = [
    "Openers",
    mode && `${mode} mode`,
    net && `any ${namedNoun(net)}`,
    weights && weightsText(weights),
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * As much as is known. With no weights, a winner's figures give the number of answers.
 * @param {Table} table
 */
export function tableGameText(table) {
  const {
    lists,
    mode,
    maxGuesses,
    net,
    vocabulary,
    weights,
    openers: [best],
  } = table;
  const answers =
    best.verdict === "wins" && !weights && count(Math.round(best.total / best.mean), "answer");
  const parts = [
    answers,
    lists && listText(lists),
    mode && `${mode} mode`,
    maxGuesses && count(maxGuesses, "guess"),
    net && `made for any ${namedNoun(net)}`,
    vocabulary && `it plays ${plural(namedNoun(vocabulary))}`,
    weights && weightsText(weights),
  ];
  return parts.filter(Boolean).join(" · ");
}
