/** Playing every answer through a tree or a sheet, as `wordtree verify` does. */

import { outcomeSoon } from "../game/figures.js";
import { FreePlay } from "../game/free-play.js";
import { fitting, freeWords, positionsAfter } from "../game/position.js";
import { brokenRule, movesText, patternOf } from "../game/rules.js";
import { capitals, count } from "../game/words.js";

/** @import { Watcher } from "../game/figures.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Pin, Sheet, Stats, Strategy, Tree, TreeNode } from "../game/strategy.js" */

const MEAN_TOLERANCE = 0.0000501; // A file rounds its mean to four decimals.
const RISK_TOLERANCE = 1e-9; // Sums of floating-point numbers depend on their order.

const SEARCH_EFFORT = 5e6; // In patterns, to look for a lost game.

/**
 * All that is wrong with a strategy. A tree's games may run over the limit: see `Strategy.lost`.
 * It throws `TooManyWays` for a sheet that would take too long.
 * @param {Strategy} strategy
 * @param {Watcher} watcher
 */
export async function errorsOf(strategy, watcher) {
  const { plan } = strategy;
  if (plan.kind === "tree") return [...treeErrors(strategy, plan)];
  const errors = [...sheetErrors(strategy, plan)];
  if (errors.length > 0) return errors;
  strategy.outcome = await outcomeSoon(strategy, watcher);
  return [...falseRisks(plan, strategy.figures.risk)];
}

/**
 * The other points of a curve are of other sheets, which the file does not hold.
 * @param {Sheet} sheet
 * @param {number} risk The true one.
 */
function* falseRisks({ risk: stated, curve, entries }, risk) {
  const isTrue = (/** @type {number} */ share) => Math.abs(share - risk) <= RISK_TOLERANCE;
  const text = (/** @type {number} */ share) => Number(share.toPrecision(10));
  if (stated !== null && !isTrue(stated)) {
    yield `the file states a risk of ${text(stated)}, but its risk is ${text(risk)}`;
  }
  if (curve.length > 0 && !isTrue(curve[entries.length])) {
    yield `the file's curve does not give ${count(entries.length, "entry")} the risk ${text(risk)}`;
  }
}

/**
 * @param {Strategy} strategy
 * @param {Tree} tree
 */
function* treeErrors(strategy, tree) {
  /** @type {number[]} */
  const found = [];
  const errors = [...nodeErrors(strategy, tree.root, strategy.start, found)];
  yield* errors;
  if (tree.stats.optimal && tree.method !== "optimal") {
    yield `stats says that the tree is optimal, but its strategy is "${tree.method}"`;
  } else if (tree.stats.optimal && errors.length === 0 && strategy.lost.size > 0) {
    yield "stats says that the tree is optimal, but it loses games";
  }
  for (const pin of tree.pins) {
    if (strategy.guessAfter(pin.after) !== pin.play) {
      yield `the tree does not follow its pin ${pinText(pin)}`;
    }
  }
  // Otherwise the figures are wrong for a cause already given.
  if (errors.length === 0) yield* falseStats(tree.stats, strategy, found);
}

/**
 * @param {Strategy} strategy
 * @param {TreeNode} node
 * @param {Position} at
 * @param {number[]} found Item `i` gains one for each answer that takes `i + 1` guesses.
 * @returns {Generator<string>}
 */
function* nodeErrors(strategy, { guess, left, next }, at, found) {
  const fail = (/** @type {string} */ problem) => failure(at.answers[0], at.after, guess, problem);
  const problem = whyIllegal(strategy.game, guess, at.after);
  if (problem) yield fail(problem);
  if (!strategy.game.isGuess(guess)) return;
  if (left !== at.answers.length) yield fail(`left is ${left}, but should be ${at.answers.length}`);
  const turn = at.after.length;
  if (strategy.game.weight(guess) && at.answers.includes(guess))
    found[turn] = (found[turn] ?? 0) + 1;
  const opening = strategy.openingGuess(at.after);
  const unwanted = !opening && whyNotChosen(strategy, guess, at.after);
  if (unwanted) yield fail(unwanted);
  if (opening && guess !== opening) yield fail(`the request's opening plays ${opening} here`);
  const unreached = new Set(next.keys());
  for (const bucket of positionsAfter(at, guess)) {
    const { pattern } = bucket.after[turn];
    const child = next.get(pattern);
    unreached.delete(pattern);
    if (child) yield* nodeErrors(strategy, child, bucket, found);
    else
      yield* bucket.answers.map((a) => failure(a, bucket.after, "?", "the tree has no next guess"));
  }
  for (const pattern of unreached) {
    yield `no answer reaches the branch ${movesText([...at.after, { guess, pattern }])}`;
  }
}

/**
 * @param {Stats} claimed
 * @param {Strategy} strategy
 * @param {number[]} histogram The true one.
 */
function* falseStats(claimed, { figures: real, game: { totalWeight } }, histogram) {
  const wrong = (/** @type {string} */ claim, /** @type {number | string} */ truth) =>
    `stats gives ${claim}, but it is ${truth}`;
  if (claimed.total !== real.total) yield wrong(`a total of ${claimed.total}`, real.total);
  if (claimed.weight !== totalWeight) yield wrong(`a weight of ${claimed.weight}`, totalWeight);
  if (Math.abs(claimed.mean - real.mean) > MEAN_TOLERANCE) {
    yield wrong(`a mean of ${claimed.mean}`, real.mean.toFixed(4));
  }
  if (claimed.worst !== real.worst) yield wrong(`a worst case of ${claimed.worst}`, real.worst);
  for (let index = 0; index < Math.max(claimed.histogram.length, real.worst); index++) {
    const [said, found] = [claimed.histogram[index] ?? 0, histogram[index] ?? 0];
    const games = `${said} games of ${count(index + 1, "guess")}`;
    if (said !== found) yield `stats gives a histogram with ${games}, but there are ${found}`;
  }
}

/**
 * @param {Strategy} strategy
 * @param {Sheet} sheet
 */
function* sheetErrors(strategy, sheet) {
  /** @type {Set<string>} */
  const reached = new Set();
  const { game } = strategy;
  const freePlay = new FreePlay(game.setOf(game.net), SEARCH_EFFORT);
  yield* choiceErrors(strategy, strategy.start, reached, sheet.risk === null ? freePlay : null);
  for (const entry of sheet.entries) {
    const guess = strategy.guessAfter(entry.after);
    if (guess !== entry.play) {
      yield `the entry ${pinText(entry)} is overruled: the card also plays ${guess} there`;
    } else if (strategy.openingGuess(entry.after) || !reached.has(movesText(entry.after))) {
      yield `no game reaches the entry ${pinText(entry)}`;
    } else {
      const unwanted = whyNotChosen(strategy, entry.play, entry.after);
      if (unwanted) yield `in the entry ${pinText(entry)}, ${unwanted}`;
    }
  }
}

/**
 * Every choice that a sheet leaves to the player is tried.
 * @param {Strategy} strategy
 * @param {Position} at
 * @param {Set<string>} reached
 * @param {FreePlay | null} freePlay Null if a lost game is no fault, as the sheet states its risk.
 * @returns {Generator<string>}
 */
function* choiceErrors(strategy, at, reached, freePlay) {
  const { game } = strategy;
  const guessesLeft = game.maxGuesses - at.after.length;
  if (strategy.endsFreely(at.after)) {
    const guesses = freePlay?.losingGame(freeWords(at), guessesLeft) ?? [];
    const answer = guesses.pop();
    if (answer === undefined) return;
    const moves = guesses.map((guess) => ({ guess, pattern: patternOf(guess, answer) }));
    const problem = `the rule allows a game that is not won in ${count(game.maxGuesses, "guess")}`;
    // A listed answer makes the better example, if one is left too.
    const [example = answer] = game.answersAmong(fitting(at.answers, moves));
    yield failure(example, [...at.after, ...moves], "", problem);
    return;
  }
  reached.add(movesText(at.after));
  for (const guess of strategy.choicesAt(at)) {
    const problem = whyIllegal(game, guess, at.after);
    if (problem) {
      yield failure(at.answers[0], at.after, guess, problem);
    } else {
      for (const bucket of positionsAfter(at, guess)) {
        yield* choiceErrors(strategy, bucket, reached, freePlay);
      }
    }
  }
}

/**
 * @param {Game} game
 * @param {string} guess
 * @param {Move[]} moves
 */
function whyIllegal(game, guess, moves) {
  if (!game.isGuess(guess)) return `${guess} is not in the guess list`;
  const broken = brokenRule(guess, moves, game.mode);
  return broken && `${guess} is illegal in ${game.mode} mode, as ${broken}`;
}

/**
 * A word after the opening must be one that the search may choose, unless a pin forces it.
 * A tree may play a banned word that fits, but a sheet never tells the player one.
 * @param {Strategy} strategy
 * @param {string} guess
 * @param {Move[]} moves
 */
function whyNotChosen({ game, plan }, guess, moves) {
  const isBanned = game.id.ban.includes(guess);
  const isAvoided = game.avoided.has(guess);
  if (!isBanned && !isAvoided && (!game.vocabulary || game.setOf(game.vocabulary).has(guess)))
    return null;
  const fits = game.setOf(game.net).has(guess) && fitting([guess], moves).length > 0;
  if (fits && !(isBanned && plan.kind === "sheet")) return null;
  const here = movesText(moves);
  if (plan.pins.some(({ after }) => movesText(after.slice(0, moves.length)) === here)) return null;
  if (isAvoided) return `${guess} is an offensive word, which the real game never chooses`;
  return isBanned ? `${guess} is banned` : `${guess} is not in the vocabulary`;
}

/**
 * @param {string} answer
 * @param {Move[]} moves
 * @param {string} last
 * @param {string} problem
 */
function failure(answer, moves, last, problem) {
  return `${capitals(answer)}: ${problem}. Its game: ${`${movesText(moves)} ${last}`.trim()}`;
}

/** @param {Pin} pin */
function pinText({ after, play }) {
  return `"${`${movesText(after)} ${play}`.trim()}"`;
}
