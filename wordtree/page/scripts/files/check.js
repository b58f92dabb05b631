/** Checking a file that the user opens: finding its lists, and then replaying it. */

import { TooManyWays } from "../game/free-play.js";
import { Strategy } from "../game/strategy.js";
import { lengthOf, numberText } from "../game/words.js";
import { FileError, readDocument } from "./fields.js";
import { sha256Of, sorted } from "./lists.js";
import { PLAN_VERSIONS, readPlan } from "./plan.js";
import { errorsOf } from "./replay.js";

/** @import { GameId, ListId, Sheet, Tree, TreeNode } from "../game/strategy.js" */
/** @import { Lists } from "./lists.js" */

/**
 * The strategy may be used only if there are no errors.
 * @typedef {{strategy: Strategy, errors: string[], unchecked: string[]}} Report
 */

/** Patterns. The sheets in `trees/` need under 60,000. */
const FREE_PLAY_EFFORT = 2e6;

/**
 * Throws a `FileError` if the file can't be replayed at all.
 * @param {string} file
 * @param {string} text
 * @param {Lists} lists
 * @returns {Promise<Report>}
 */
export async function checkFile(file, text, lists) {
  const plan = readPlan(readDocument(text, PLAN_VERSIONS));
  const { game } = plan;
  const listed = lists.find(game.answers, "answers");
  const answers = listed ?? ownAnswers(plan);
  const guesses = guessesOf(game, answers, lists);
  const strategy = new Strategy(file, plan, answers, guesses, FREE_PLAY_EFFORT);
  const errors = [
    ...replay(strategy),
    ...(await falseList("answers", game.answers, answers)),
    ...(guesses ? await falseList("guesses", game.guesses, guesses) : []),
  ];
  const unchecked = [];
  if (!listed) {
    const proof = crypto.subtle ? "They have the list's sha256." : "Their sha256 was not checked.";
    const source = "so the tree was replayed against its own answers.";
    unchecked.push(`This page lacks the list "${game.answers.name}", ${source} ${proof}`);
  }
  if (!guesses) {
    const gap = "so it did not check that each guess is on it.";
    unchecked.push(`This page lacks the guess list "${game.guesses.name}", ${gap}`);
  }
  if (plan.kind === "tree" && plan.stats.optimal) {
    unchecked.push("A replay can't check the file's claim that the tree is optimal.");
  }
  return { strategy, errors, unchecked };
}

/** @param {Strategy} strategy */
function replay(strategy) {
  try {
    const errors = errorsOf(strategy);
    if (errors.length === 0) void strategy.figures; // Run out of effort now, not in a view.
    return errors;
  } catch (error) {
    if (!(error instanceof TooManyWays)) throw error;
    throw new FileError("It leaves too many free choices to check here. Use wordtree verify.");
  }
}

/**
 * The words that end a game, by the tree's own counts.
 * @param {Tree | Sheet} plan
 */
function ownAnswers(plan) {
  if (plan.kind === "sheet") {
    throw new FileError(
      `It can't be replayed without the list "${plan.game.answers.name}", which this page lacks. ` +
        "Open the sheet and that list together, or make a page of it with wordtree page.",
    );
  }
  /** @type {(node: TreeNode) => string[]} */
  const below = ({ guess, left, next }) => {
    const children = [...next.values()];
    const ended = left - children.reduce((sum, child) => sum + child.left, 0);
    return [...(ended > 0 ? [guess] : []), ...children.flatMap(below)];
  };
  const answers = sorted(below(plan.root));
  const length = lengthOf(plan.root.guess);
  const odd = answers.find((answer) => lengthOf(answer) !== length);
  if (odd !== undefined) throw new FileError(`"${odd}" does not have the opener's length.`);
  if (answers.length === 0 || length === 0) throw new FileError("It has no answers.");
  return answers;
}

/**
 * A game adds to its guess list any answers that the list lacks.
 * @param {GameId} game
 * @param {string[]} answers
 * @param {Lists} lists
 */
function guessesOf(game, answers, lists) {
  if (game.guesses.sha256 === game.answers.sha256) return answers;
  const words = lists.find(game.guesses, "guesses");
  return words && sorted([...words, ...answers]);
}

/**
 * @param {string} kind
 * @param {ListId} claimed
 * @param {string[]} words
 */
async function falseList(kind, claimed, words) {
  if (claimed.count !== words.length) {
    return [`It counts ${numberText(claimed.count)} ${kind}, not ${numberText(words.length)}.`];
  }
  const sha256 = (await sha256Of(words)) ?? claimed.sha256;
  return sha256 === claimed.sha256 ? [] : [`The sha256 of its ${kind} is not that of the words.`];
}
