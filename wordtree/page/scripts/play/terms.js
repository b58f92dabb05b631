/** Turns of phrase that Play and Drill share. */

import { setNoun } from "../ui/names.js";

/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */

/** @param {Strategy} strategy */
export function planNoun({ plan }) {
  return plan.kind === "sheet" ? "card" : "tree";
}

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
