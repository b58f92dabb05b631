/** Positions, and the moves between them. */

import { bucketsOf, patternOf } from "./rules.js";
import { alphabetical } from "./words.js";

/** @import { Move } from "./rules.js" */

/**
 * The moves so far, and the answers that fit them in alphabetical order.
 * @typedef {{after: Move[], answers: string[]}} Position
 */

/**
 * Where a guess may lead, unless it is the answer. The largest bucket comes first.
 * @param {Position} at
 * @param {string} guess
 * @returns {Position[]}
 */
export function positionsAfter(at, guess) {
  return [...bucketsOf(guess, at.answers)]
    .sort(([p, first], [q, second]) => second.length - first.length || alphabetical(p, q))
    .map(([pattern, answers]) => ({ after: [...at.after, { guess, pattern }], answers }));
}

/**
 * @param {string[]} words
 * @param {Move[]} moves
 */
export function fitting(words, moves) {
  return words.filter((word) => moves.every((m) => patternOf(m.guess, word) === m.pattern));
}
