/** Checking a file that the user opens: finding its lists, and then replaying it. */

import { TooManyWays } from "../game/free-play.js";
import { Game, splitName } from "../game/game.js";
import { fitting } from "../game/position.js";
import { movesText } from "../game/rules.js";
import { Strategy } from "../game/strategy.js";
import { count, isList, lengthOf, sorted, sum } from "../game/words.js";
import { falseGame, falseList } from "./claims.js";
import { FileError } from "./fields.js";
import { errorsOf } from "./replay.js";

/** @import { Watcher } from "../game/figures.js" */
/** @import { GameId } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Sheet, Tree, TreeNode } from "../game/strategy.js" */
/** @import { Lists } from "./lists.js" */

/**
 * The strategy may be used only if there are no errors. They read as `wordtree verify`'s do.
 * @typedef {{strategy: Strategy, errors: string[], unchecked: string[]}} Report
 */

const [SHORTEST_WORD, LONGEST_WORD] = [3, 15];
const TOO_FREE =
  'It leaves too many free choices to check here. Run "wordtree page" on it, with "-o card.html".';

/**
 * Returns the report on a file. Throws a `FileError` if it can't be replayed at all.
 * @param {string} file
 * @param {Tree | Sheet} plan
 * @param {Lists} lists
 * @param {Watcher} watcher
 * @returns {Promise<Report>}
 */
export async function checkFile(file, plan, lists, watcher) {
  const id = plan.game;
  const listed = lists.find(id.answers, "answers");
  const answers = listed ?? (await ownAnswers(plan));
  if (answers.length === 0) throw new FileError(`It has no answer of ${id.answers.name}.`);
  const length = lengthOf(answers[0]);
  if (length < SHORTEST_WORD || length > LONGEST_WORD) {
    const allowed = `from ${SHORTEST_WORD} to ${LONGEST_WORD}`;
    throw new FileError(`Its words have ${count(length, "letter")}, but must have ${allowed}.`);
  }
  const game = new Game(id, answers, guessesOf(id, answers, lists), lists.sets);
  const strategy = new Strategy(file, plan, game);
  const replayErrors = await errorsOf(strategy, watcher).catch((error) => {
    throw error instanceof TooManyWays ? new FileError(TOO_FREE) : error;
  });
  // A wrong list comes first, as it is the cause of what follows.
  const errors = [...(await falseGame(game)), ...replayErrors];
  const unchecked = [];
  if (!crypto.subtle) unchecked.push("Without HTTPS, a browser can't check the file's hashes.");
  if (!listed) {
    const source = "so the tree was replayed against its own answers.";
    unchecked.push(`This page lacks the list "${id.answers.name}", ${source}`);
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

/**
 * The words that end a game, by the tree's own counts. They must be the recorded answers.
 * @param {Tree | Sheet} plan
 */
async function ownAnswers(plan) {
  const [list] = splitName(plan.game.answers.name);
  if (plan.kind === "sheet") {
    throw new FileError(
      `It can't be replayed without the list "${list}", which this page lacks. ` +
        "Open the card and that list together, or make a page of it with wordtree page.",
    );
  }
  const advice = "Run wordtree verify to see which.";
  /** @type {(node: TreeNode, moves: Move[]) => string[]} */
  const below = ({ guess, left, next }, moves) => {
    const ended = left - sum(Array.from(next.values(), (child) => child.left));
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
  const isOneList = game.guesses.sha256 === game.answers.sha256;
  const words = lists.find(game.guesses, "guesses") ?? (isOneList ? answers : null);
  if (words && !isList([words[0], answers[0]])) {
    throw new FileError("Its answers and its guesses differ in length.");
  }
  return words && sorted([...words, ...answers]);
}
