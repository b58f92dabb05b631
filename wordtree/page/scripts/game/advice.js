/** What to tell a player, whose moves may have left the strategy or hold a slip. */

import { fitting } from "./position.js";
import { brokenRule, bucketsOf, isWon, patternOf } from "./rules.js";
import { capitals, count, lengthOf } from "./words.js";

/** @import { Move } from "./rules.js" */
/** @import { Strategy } from "./strategy.js" */

/**
 * @typedef {object} Advice
 * @property {"told" | "free" | "departed" | "unlisted" | "won"} state The strategy names the guess;
 *   it leaves the choice free; the player has left it; no listed answer fits; or the game is won.
 * @property {string[]} words The answers that fit, or if there are none, the guesses that do.
 * @property {string} guess
 */

const SUGGESTIONS = 3;
const PATTERNS_FOR_A_HINT = 100_000;

/**
 * Null if no word fits the moves.
 * @param {Strategy} strategy
 * @param {Move[]} moves
 * @returns {Advice | null}
 */
export function adviceAfter(strategy, moves) {
  if (isWon(moves)) {
    const { guess } = moves[moves.length - 1];
    return fitting([guess], moves).length > 0 ? { state: "won", words: [guess], guess } : null;
  }
  const { answers } = strategy.positionAfter(moves);
  if (answers.length === 0) {
    const words = fitting(strategy.guesses ?? [], moves);
    return words.length > 0 ? { state: "unlisted", words, guess: bestSplitter(words) } : null;
  }
  if (!follows(strategy, moves)) {
    return { state: "departed", words: answers, guess: bestSplitter(answers) };
  }
  const guess = strategy.guessAfter(moves);
  return { state: guess ? "told" : "free", words: answers, guess: guess ?? bestSplitter(answers) };
}

/**
 * @param {Strategy} strategy
 * @param {Move[]} moves
 */
function follows(strategy, moves) {
  return moves.every(({ guess }, turn) =>
    strategy.choicesAt(strategy.positionAfter(moves.slice(0, turn))).includes(guess),
  );
}

/**
 * The word that splits these into the most buckets. Of very many, only some are tried.
 * @param {string[]} words
 */
function bestSplitter(words) {
  const stride = Math.ceil(words.length ** 2 / PATTERNS_FOR_A_HINT);
  const tried = words.filter((_, index) => index % stride === 0);
  const buckets = tried.map((word) => bucketsOf(word, words).size);
  return tried[buckets.indexOf(Math.max(...buckets))];
}

/**
 * Changes to one row's pattern after which some answer fits every row: the fewest tiles first,
 * then the latest row, then the most answers.
 * @param {Strategy} strategy
 * @param {Move[]} moves
 * @returns {{turn: number, move: Move}[]}
 */
export function nearestMoves(strategy, moves) {
  const found = moves.flatMap(({ guess, pattern: typed }, turn) => {
    const answers = fitting(strategy.answers, moves.toSpliced(turn, 1));
    const buckets = bucketsOf(guess, answers);
    if (turn === moves.length - 1 && answers.includes(guess)) {
      buckets.set(patternOf(guess, guess), [guess]);
    }
    return [...buckets].map(([pattern, { length }]) => {
      const changes = [...pattern].filter((colour, place) => colour !== typed[place]).length;
      return { turn, move: { guess, pattern }, changes, length };
    });
  });
  found.sort((a, b) => a.changes - b.changes || b.turn - a.turn || b.length - a.length);
  return found.slice(0, SUGGESTIONS);
}

/**
 * Why a word can't be played after these moves, or null if it can.
 * @param {Strategy} strategy
 * @param {string} word
 * @param {Move[]} moves
 */
export function whyUnplayable(strategy, word, moves) {
  const { length, game } = strategy;
  if (lengthOf(word) !== length) {
    return `${capitals(word)} has ${count(lengthOf(word), "letter")}, not ${length}`;
  }
  if (!strategy.isGuess(word)) return `${capitals(word)} is not in the guess list`;
  const broken = brokenRule(word, moves, game.mode);
  return broken && `${capitals(word)} is illegal in ${game.mode} mode, as ${broken}`;
}
