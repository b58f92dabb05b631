/** Why a word is refused, in a player's words. */

import { brokenRule, GREEN, GREY, isWon, patternOf } from "../game/rules.js";
import { capitals, count, lengthOf } from "../game/words.js";

/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */

/**
 * Why the word can't be played after these moves, or null if it can.
 * @param {Game} game
 * @param {string} word
 * @param {Move[]} moves
 */
export function whyUnplayable(game, word, moves) {
  const [name, { length, mode }] = [capitals(word), game];
  if (lengthOf(word) !== length) {
    return `${name} has ${count(lengthOf(word), "letter")}, not ${length}.`;
  }
  if (!game.isGuess(word)) return `${name} is not in the guess list.`;
  const broken = mode === "ultra" ? whyMisfit(word, moves) : brokenRule(word, moves, mode);
  return broken && `${name} is illegal in ${mode} mode, as ${broken}.`;
}

/**
 * Why no word gives all these colours, or null if one does.
 * @param {Game} game
 * @param {Move[]} moves One or more.
 */
export function whyUnfit(game, moves) {
  const { guess } = moves[moves.length - 1];
  if (isWon(moves)) {
    const misfit = whyMisfit(guess, moves);
    return misfit && `${capitals(guess)} can't be the answer, as ${misfit}.`;
  }
  if (game.fitting(moves).length > 0) return null;
  const noun = game.guesses ? "word" : "listed answer";
  return `No ${noun} gives these colours${moves.length > 1 ? " in every row" : ""}.`;
}

/**
 * Such as "row 2 shows that the answer has no T". Null if the word could be the answer.
 * @param {string} word
 * @param {Move[]} moves
 */
export function whyMisfit(word, moves) {
  const turn = moves.findIndex(({ guess, pattern }) => patternOf(guess, word) !== pattern);
  if (turn < 0) return null;
  const clue = ignoredClue([...word], moves[turn]);
  return `row ${turn + 1} ${clue ? `shows that ${clue}` : "has colours that no word gives"}`;
}

/**
 * @param {string[]} letters
 * @param {Move} move
 */
function ignoredClue(letters, { guess, pattern }) {
  const tiles = Array.from(guess, (letter, place) => ({ letter, colour: pattern[place] }));
  for (const [place, { letter, colour }] of tiles.entries()) {
    const name = capitals(letter);
    const shown = tiles.filter((tile) => tile.letter === letter && tile.colour !== GREY).length;
    const had = letters.filter((other) => other === letter).length;
    const copies = shown > 1 ? `${shown} ${name}s` : name;
    if (colour === GREEN && letters[place] !== letter) return `letter ${place + 1} must be ${name}`;
    if (had < shown) return `the answer must have ${copies}`;
    if (colour === GREY && had > shown) {
      return `the answer has ${["no", "only one"][shown] ?? "only"} ${copies}`;
    }
    if (colour !== GREEN && letters[place] === letter)
      return `letter ${place + 1} can't be ${name}`;
  }
  return null;
}
