/** Turns of phrase that Play and Drill share. */

import { capitals, count, numberText } from "../game/words.js";
import { setNoun } from "../ui/names.js";

/** @import { Game } from "../game/game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */

const WORDS_NAMED = 8;

/**
 * What a promise rests on, if it holds for these of the words that fit.
 * @param {Game} game
 * @param {Move[]} moves
 * @param {string[]} words
 */
export function conditionText(game, moves, words) {
  if (game.guesses && game.fitting(moves).length === words.length) return "whatever the answer";
  return `if the answer is ${game.id.net && game.guesses ? `a ${setNoun(game.id.net)}` : "on the list"}`;
}

/**
 * Such as "BATCH, CATCH and HATCH".
 * @param {string[]} words
 * @param {"conjunction" | "disjunction"} type
 */
export function wordsText(words, type = "conjunction") {
  const names = words.slice(0, WORDS_NAMED).map(capitals);
  if (words.length > WORDS_NAMED) names.push(`${numberText(words.length - WORDS_NAMED)} more`);
  return new Intl.ListFormat("en-GB", { type }).format(names);
}

/**
 * @param {Strategy} strategy A card with the habit.
 * @param {Position} at Where it leaves the choice free.
 */
export function habitText(strategy, at) {
  const picks = strategy.game.likeliestFirst(strategy.namedPicksAt(at));
  return picks.length > 0 ? `The habit picks ${wordsText(picks, "disjunction")}.` : "";
}

/**
 * Why these moves end the opening before its last word. Empty unless they are what ends it.
 * @param {Strategy} strategy
 * @param {Move[]} moves
 */
export function stopText(strategy, moves) {
  const reason = strategy.openingGuess(moves.slice(0, -1)) && strategy.whyOpeningEnds(moves);
  if (!reason) return "";
  const cause =
    "coloured" in reason
      ? `Your rows have ${count(reason.coloured, "green or yellow tile")}`
      : `${capitals(reason.illegal)} is not allowed now in ${strategy.game.mode} mode`;
  return `${cause}, so the opening stops here.`;
}
