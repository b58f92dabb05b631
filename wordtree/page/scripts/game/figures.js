/**
 * Playing every game of a strategy, and the figures that come of it.
 *
 * A slip tells nothing and is left out when a line is looked up, so it only makes a game longer.
 * The games are therefore played without slips, and the slips are added afterwards.
 */

import { chanceOfOverrun, USUAL_SLIPS } from "./habit.js";
import { freeWords, positionsAfter } from "./position.js";
import { RandomPlay } from "./random-play.js";
import { sum } from "./words.js";

/** @import { Position } from "./position.js" */
/** @import { Stage } from "./random-play.js" */
/** @import { Strategy } from "./strategy.js" */

/**
 * What is expected of all the games, by weight.
 * @typedef {object} Outcome
 * @property {number[]} unwon Item `i` is what `i` guesses leave unwon if none is a slip. The list
 *   goes on to the net's longest game.
 * @property {number} total The guesses, with the slips.
 * @property {number} risk The share of the games that are lost, with the slips.
 * @property {number | null} usualRisk The same if one pick in 100 is a slip. Null if not known.
 */

/** @typedef {(stage: Stage) => void} Watcher It is told how far the games have been played. */

const EFFORT = 1e9; // In patterns.

/**
 * Returns the outcome. It yields now and then, and throws `TooManyWays` beyond the effort.
 * @param {Strategy} strategy
 * @param {number} effort In patterns.
 * @param {string} [answer] With this, only that word's games are played, and it weighs 1.
 * @returns {Generator<Stage, Outcome>}
 */
function* playEveryGame(strategy, effort, answer) {
  const { game } = strategy;
  const weigh = (/** @type {string} */ w) => (answer ? Number(w === answer) : game.weight(w));
  const atRandom = new RandomPlay(game, effort, weigh, answer ? [answer] : game.net);
  /** @type {(at: Position, chance: number, told: number) => void} */
  const follow = (at, chance, told) => {
    const played = at.after.length;
    if (answer && !at.answers.includes(answer)) return;
    atRandom.count(played, chance * sum(at.answers.map(weigh)));
    if (strategy.endsFreely(at.after)) return atRandom.leave(played, told, freeWords(at), chance);
    const picks = strategy.picksAt(at);
    const [share, named] = [chance / picks.length, told + (strategy.guessAfter(at.after) ? 1 : 0)];
    for (const guess of picks) {
      if (at.answers.includes(guess)) atRandom.win(played + 1, named, share * weigh(guess));
      for (const bucket of positionsAfter(at, guess)) follow(bucket, share, named);
    }
  };
  follow(strategy.start, 1, 0);
  yield* atRandom.play();

  const { unwon, won } = atRandom;
  /** @type {(measure: (guesses: number, picks: number) => number) => number} */
  const summed = (measure) =>
    sum(won.flatMap((row, told) => row.map((w, guesses) => w * measure(guesses, guesses - told))));
  const riskWith = (/** @type {number} */ slips) => {
    const lost = summed((turns, picks) => chanceOfOverrun(slips, picks, game.maxGuesses - turns));
    return Math.min(lost / unwon[0], 1);
  };
  const { slips } = game.id;
  const total = sum(unwon) + (summed((_, picks) => picks) * slips) / (1 - slips);
  return { unwon, total, risk: riskWith(slips), usualRisk: riskWith(USUAL_SLIPS) };
}

/**
 * Returns the outcome of every game, worked out with no pause and no limit.
 * @param {Strategy} strategy
 */
export function outcomeOf(strategy) {
  const playing = playEveryGame(strategy, Infinity);
  let step = playing.next();
  while (!step.done) step = playing.next();
  return step.value;
}

/**
 * Returns the outcome, worked out with pauses in which the page answers its user. It throws
 * `TooManyWays` if that would take minutes, and whatever the watcher throws.
 * @param {Strategy} strategy
 * @param {Watcher} watcher
 * @param {string} [answer]
 */
export async function outcomeSoon(strategy, watcher, answer) {
  const playing = playEveryGame(strategy, EFFORT, answer);
  let step = playing.next();
  for (; !step.done; step = playing.next()) {
    watcher(step.value);
    await pause();
  }
  return step.value;
}

/** A timer would wait a second in a tab that is not in front. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}
