/** Checking a file that the user opens: finding its lists, and then replaying it. */

import { TooManyWays } from "../game/free-play.js";
import { Game } from "../game/game.js";
import { fitting } from "../game/position.js";
import { movesText } from "../game/rules.js";
import { Strategy } from "../game/strategy.js";
import { isList, sorted } from "../game/words.js";
import { FileError, readDocument } from "./fields.js";
import { sha256Of, splitName } from "./lists.js";
import { PLAN_VERSIONS, readPlan } from "./plan.js";
import { errorsOf } from "./replay.js";

/** @import { GameId, ListId } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Sheet, Tree, TreeNode } from "../game/strategy.js" */
/** @import { Library } from "./library.js" */
/** @import { Lists } from "./lists.js" */

/**
 * The strategy may be used only if there are no errors. They read as `wordtree verify`'s do.
 * @typedef {{strategy: Strategy, errors: string[], unchecked: string[]}} Report
 */

/** Patterns. */
const FREE_PLAY_EFFORT = 5e6;

/**
 * Throws a `FileError` if the file can't be replayed at all.
 * @param {string} file
 * @param {string} text
 * @param {Library} library
 * @returns {Promise<Report>}
 */
export async function checkFile(file, text, { lists, sets }) {
  const plan = readPlan(readDocument(text, PLAN_VERSIONS));
  const id = plan.game;
  const listed = lists.find(id.answers, "answers");
  const answers = listed ?? (await ownAnswers(plan));
  const game = new Game(id, answers, guessesOf(id, answers, lists), sets);
  const strategy = new Strategy(file, plan, game, FREE_PLAY_EFFORT);
  // A wrong list comes first, as it is the cause of what follows.
  const errors = [
    ...(await falseList("answers", id.answers, answers)),
    ...(await falseList("guesses", id.guesses, game.guesses)),
    ...(await falseList("net", id.net, game.net)),
    ...(await falseList("vocabulary", id.vocabulary, game.vocabulary)),
    ...(await falseList("free set", id.free, game.free)),
    ...replay(strategy),
  ];
  const unchecked = [];
  if (!listed) {
    const proof = crypto.subtle ? "They have the list's sha256." : "Their sha256 was not checked.";
    const source = "so the tree was replayed against its own answers.";
    unchecked.push(`This page lacks the list "${id.answers.name}", ${source} ${proof}`);
  }
  if (!game.guesses) {
    const gap = "so it did not check that each guess is on it.";
    unchecked.push(`This page lacks the guess list "${id.guesses.name}", ${gap}`);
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
 * The words that end a game, by the tree's own counts. They must be the recorded answers.
 * @param {Tree | Sheet} plan
 */
async function ownAnswers(plan) {
  const [list] = splitName(plan.game.answers.name);
  if (plan.kind === "sheet") {
    throw new FileError(
      `It can't be replayed without the list "${list}", which this page lacks. ` +
        "Open the sheet and that list together, or make a page of it with wordtree page.",
    );
  }
  const advice = `Open it together with "${list}" to see which.`;
  /** @type {(node: TreeNode, moves: Move[]) => string[]} */
  const below = ({ guess, left, next }, moves) => {
    const ended = left - [...next.values()].reduce((sum, child) => sum + child.left, 0);
    if (ended > fitting([guess], moves).length && next.size > 0) {
      const game = `${movesText(moves)} ${guess}`.trim();
      throw new FileError(`The tree has no next guess for an answer after ${game}. ${advice}`);
    }
    const children = [...next].flatMap(([pattern, to]) =>
      below(to, [...moves, { guess, pattern }]),
    );
    return ended > 0 ? [guess, ...children] : children;
  };
  const answers = sorted(below(plan.root, []));
  if (!isList(answers)) throw new FileError("Its answers are not words of one length.");
  if ((await falseList("answers", plan.game.answers, answers)).length > 0) {
    const causes = "the tree has no next guess for an answer, or a word or a count is wrong";
    throw new FileError(`Its games are not those of the recorded answers: ${causes}. ${advice}`);
  }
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
  if (words && !isList([words[0], answers[0]])) {
    throw new FileError("Its answers and its guesses differ in length.");
  }
  return words && sorted([...words, ...answers]);
}

/**
 * @param {string} kind
 * @param {ListId | null} claimed
 * @param {string[] | null} words
 */
async function falseList(kind, claimed, words) {
  if (!claimed || !words) return [];
  const { name, count, sha256 } = claimed;
  const errors = [];
  if (((await sha256Of(words)) ?? sha256) !== sha256) {
    errors.push(`the file's sha256 of its ${kind} is not that of ${name}`);
  }
  if (count !== words.length) {
    errors.push(`the file counts ${count} ${kind}, but ${name} has ${words.length}`);
  }
  return errors;
}
