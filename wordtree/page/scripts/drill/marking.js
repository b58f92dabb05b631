/** Marking a reply in the drill, and saying why. */

import { fitting, freeWords } from "../game/position.js";
import { brokenRule } from "../game/rules.js";
import { capitals, sum } from "../game/words.js";
import { conditionText, habitText, stopText } from "../play/terms.js";
import { askSearch } from "../search/searcher.js";
import { freeNoun } from "../ui/names.js";

/** @import { Position } from "../game/position.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Question } from "./deck.js" */

/** The reply that this position has no entry. */
export const ANY = Symbol("any answer that fits");

/** @typedef {string | typeof ANY | null} Reply It is null if the player gives up. */

/**
 * Is it what the strategy plays, or one of the words that it lets the player draw from?
 * @param {Strategy} strategy
 * @param {Question} question
 * @param {Reply} reply
 */
export function isRight(strategy, question, reply) {
  if (reply === ANY) return question.play === null;
  return reply !== null && strategy.picksAt(question).includes(reply);
}

/**
 * Can a word that is not a tree's be followed up so that no game is lost, in no more guesses than
 * the tree takes? It is true only if the search has found a way.
 * @param {Strategy} strategy A tree.
 * @param {Position} at
 * @param {string} guess
 * @param {AbortSignal} signal
 */
export async function isJustAsGood(strategy, at, guess, signal) {
  const { game } = strategy;
  if (brokenRule(guess, at.after, game.mode)) return false;
  const query = {
    moves: at.after,
    left: game.maxGuesses - at.after.length,
    words: at.answers,
    listed: game.answersAmong(at.answers),
    // An answer takes one guess in each position that it passes through.
    total: sum(Array.from(strategy.positions(at), ({ answers }) => game.weightOf(answers))),
  };
  const reply = await askSearch(game, { method: "matches", query, guess }, signal);
  return reply?.isMatch ?? false;
}

/**
 * What the strategy does here, and what is wrong with the reply.
 * @param {Strategy} strategy
 * @param {Question} question
 * @param {Reply} reply
 */
export function lessonText(strategy, question, reply) {
  const { after, answers, play, isFork } = question;
  const { game } = strategy;
  const stop = isFork ? stopText(strategy, after) : "";
  if (play && isFork && !stop) return `The opening goes on with ${capitals(play)}.`;
  if (play) return `${stop} The ${strategy.noun} plays ${capitals(play)}.`.trim();
  const noun = freeNoun(game.id);
  const rule = strategy.canLoseFrom(question)
    ? `The card has no entry here. Play any ${noun} that fits, though that can lose.`
    : `Any ${noun} that fits is safe here, ${conditionText(game, after, answers)}.`;
  const lesson = game.id.habit
    ? `The card has no entry here. ${habitText(strategy, question)}`
    : rule;
  if (typeof reply !== "string" || isRight(strategy, question, reply))
    return `${stop} ${lesson}`.trim();
  let fault = "does not fit";
  if (freeWords(question).includes(reply)) fault = "fits, but is against the habit";
  else if (fitting([reply], after).length > 0) fault = `is no ${noun}`;
  return [`${capitals(reply)} ${fault}.`, stop, lesson].filter(Boolean).join(" ");
}
