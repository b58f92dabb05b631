/** The free pick: what a player does where a card names no word. */

/** @import { Game } from "./game.js" */

export const USUAL_SLIPS = 0.01;

/**
 * A number that is highest for the words that the player prefers. The habit prefers any word to a
 * plural or a past tense, and then more different consonants.
 * @param {Game} game
 * @param {string} word
 */
export function pickRank(game, word) {
  if (!game.id.habit) return 0;
  const consonants = new Set(word.replace(/[aeiou]/g, "")).size;
  return consonants + (game.named.inflected.has(word) ? 0 : game.length + 1);
}

/**
 * Of the words that fit, those that the player draws from, each with the same chance.
 * @param {Game} game
 * @param {string[]} words
 */
export function picksAmong(game, words) {
  const ranks = words.map((word) => pickRank(game, word));
  const best = ranks.reduce((a, b) => Math.max(a, b), 0);
  return words.filter((_, index) => ranks[index] === best);
}

/**
 * The chance that the slips before so many good picks take more turns than can be spared.
 * @param {number} slips The chance of each.
 * @param {number} picks
 * @param {number} spare Below 0, the game is lost anyway.
 */
export function chanceOfOverrun(slips, picks, spare) {
  if (spare < 0) return 1;
  // The game is lost if fewer than `picks` of its `picks + spare` tries are good.
  const tries = picks + spare;
  let [chance, logWays] = [0, 0];
  for (let good = 0; good < picks && slips > 0; good++) {
    chance += Math.exp(logWays + good * Math.log1p(-slips) + (tries - good) * Math.log(slips));
    logWays += Math.log((tries - good) / (good + 1));
  }
  return chance;
}
