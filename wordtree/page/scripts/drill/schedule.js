/** Which position to ask next. Time is counted in questions, so a week off leaves no backlog. */

/** @import { Deck, Question } from "./deck.js" */

/**
 * How often a position was asked, the right replies since its last miss, and the turn when it
 * comes back. `play` is the word that was asked for, if there is one and it was recorded.
 * @typedef {{asked: number, streak: number, due: number, play?: string}} Score
 */

/** @typedef {{turn: number, scores: Map<string, Score>}} Progress */

export const LEARNT_STREAK = 3;

const GAP_AFTER_A_MISS = 3;
const GAP_GROWTH = 2.5;
const LONGEST_GAP = 5000;
const RAREST = 1 / 3000; // A smaller share of the games makes a position wait no longer.
const OTHERS_SHARE = 1 / 3;

/**
 * The position that is most overdue; or else the first of those never asked; or else
 * the next to fall due. A missed position comes before all others that are due.
 * @param {Deck} deck
 * @param {Progress} progress
 */
export function nextQuestion({ told, others }, { turn, scores }) {
  const questions = others[Math.floor((scramble(turn) / OTHERS_SHARE) * others.length)] ?? told;
  const urgency = (/** @type {Question} */ { key }) => {
    const score = scores.get(key);
    if (!score) return 0;
    if (score.due > turn) return turn - score.due;
    return score.streak === 0 ? 1e9 - score.due : 1 + turn - score.due;
  };
  return questions.reduce((best, other) => (urgency(other) > urgency(best) ? other : best));
}

/**
 * Set when the position is next due. A longer streak and a rarer position both make that later.
 * @param {Progress} progress
 * @param {Question} question
 * @param {boolean} isRight
 */
export function recordReply(progress, { key, share }, isRight) {
  const before = progress.scores.get(key) ?? { asked: 0, streak: 0 };
  const streak = isRight ? before.streak + 1 : 0;
  const rarity = isRight ? 1 - Math.log10(Math.max(share, RAREST)) : 1;
  const gap = Math.min(Math.round(GAP_AFTER_A_MISS * GAP_GROWTH ** streak * rarity), LONGEST_GAP);
  progress.scores.set(key, { asked: before.asked + 1, streak, due: progress.turn + gap });
  progress.turn++;
}

/**
 * For each position, the score of the side that has asked it more often, and so is the later.
 * @param {Progress} mine
 * @param {Progress} theirs
 */
export function merged(mine, theirs) {
  return combined([mine, theirs], (score, other) => score.asked - other.asked);
}

/**
 * For each position, the score with the longest streak. So nothing is lost on any side.
 * @param {Progress[]} sides
 */
export function bestOf(sides) {
  return combined(
    sides,
    (score, other) => score.streak - other.streak || score.asked - other.asked,
  );
}

/**
 * The part of another strategy's progress in which it asked for the same words as these.
 * @param {Deck["plays"]} plays
 * @param {Progress} progress
 * @returns {Progress}
 */
export function sharedWith(plays, { turn, scores }) {
  const shared = [...scores].filter(([key, { play }]) => play && play === plays.get(key));
  return { turn: shared.length > 0 ? turn : 0, scores: new Map(shared) };
}

/**
 * @param {Progress[]} sides
 * @param {(score: Score, other: Score) => number} lead Above 0 if the first is to be kept.
 * @returns {Progress}
 */
function combined(sides, lead) {
  const turn = Math.max(0, ...sides.map((side) => side.turn));
  /** @type {Map<string, Score>} */
  const scores = new Map();
  for (const side of sides) {
    for (const [key, score] of side.scores) {
      const other = scores.get(key);
      if (other && lead(score, other) <= 0) continue;
      scores.set(key, { ...score, due: score.due + turn - side.turn });
    }
  }
  return { turn, scores };
}

/**
 * How many of a deck's told positions are at each stage.
 * @param {Deck} deck
 * @param {Progress} progress
 */
export function stages({ told }, { scores }) {
  const streaks = told.flatMap(({ key }) => scores.get(key)?.streak ?? []);
  const learnt = streaks.filter((streak) => streak >= LEARNT_STREAK).length;
  return { learnt, learning: streaks.length - learnt, unseen: told.length - streaks.length };
}

/**
 * A number from 0 to 1 that looks random, so that a reload asks the same question.
 * @param {number} turn
 */
function scramble(turn) {
  const spread = Math.imul(turn + 1, 0x9e3779b1);
  return (Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}
