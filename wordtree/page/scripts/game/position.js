/** Positions, and the moves between them. */

import { bucketsOf, patternOf } from "./rules.js";
import { alphabetical, sorted } from "./words.js";

/** @import { Move } from "./rules.js" */

/**
 * The moves so far, and the words that fit them in alphabetical order. `answers` are those of the
 * net. `others` are the rest of the free set, which the player may pick but the game will not.
 * @typedef {{after: Move[], answers: string[], others: string[]}} Position
 */

/**
 * Where a guess may lead, unless it is the answer. The largest bucket comes first.
 * @param {Position} at
 * @param {string} guess
 * @returns {Position[]}
 */
export function positionsAfter(at, guess) {
  const others = bucketsOf(guess, at.others);
  return [...bucketsOf(guess, at.answers)]
    .sort(([p, first], [q, second]) => second.length - first.length || alphabetical(p, q))
    .map(([pattern, answers]) => ({
      after: [...at.after, { guess, pattern }],
      answers,
      others: others.get(pattern) ?? [],
    }));
}

/**
 * What a player who is left free may pick.
 * @param {Position} at
 */
export function freeWords({ answers, others }) {
  return others.length > 0 ? sorted([...answers, ...others]) : answers;
}

/**
 * @param {string[]} words
 * @param {Move[]} moves
 */
export function fitting(words, moves) {
  return words.filter((word) => moves.every((m) => patternOf(m.guess, word) === m.pattern));
}
