/** Holding a file's record of its game against the words that it stands for. */

import { SET_NAMES } from "../game/game.js";
import { sum, withoutAccents } from "../game/words.js";
import { sha256Of } from "./lists.js";

/** @import { Game, ListId, WeightsId } from "../game/game.js" */

const MOST_WEIGHT = 1e6;

/**
 * An error for each thing that the file says of its game and that is not true.
 * @param {Game} game
 */
export async function falseGame(game) {
  const { id } = game;
  const errors = await Promise.all([
    falseList("answers", id.answers, game.answers),
    falseList("guesses", id.guesses, game.guesses),
    falseList("net", id.net, game.net),
    falseList("vocabulary", id.vocabulary, game.vocabulary),
    falseList("free set", id.free, game.free),
    id.weights ? falseWeights(id.weights, game.answers) : [],
    falseList("avoided words", id.avoid, [...game.named.offensive]),
  ]);
  return [...impossibleGame(game), ...errors.flat()];
}

/**
 * What would keep wordtree from making this game at all.
 * @param {Game} game
 */
function* impossibleGame(game) {
  const { net, vocabulary, free, avoid, ban, ignoreAccents } = game.id;
  for (const set of [net, vocabulary, free]) {
    if (set && !set.words && !SET_NAMES.includes(set.name)) {
      yield `there is no set named "${set.name}"`;
    }
  }
  if (avoid && avoid.name !== "offensive") yield `there is no set to avoid named "${avoid.name}"`;
  const stranger = ban.find((word) => !game.isGuess(word));
  if (stranger !== undefined) yield `the banned word ${stranger} is not in the guess list`;
  const accented = ignoreAccents && (game.guesses ?? game.net).find((w) => withoutAccents(w) !== w);
  if (accented) yield `the game ignores accents, but has the word ${accented}`;
}

/**
 * @param {string} kind
 * @param {ListId | null} claimed
 * @param {string[] | null} words
 */
export async function falseList(kind, claimed, words) {
  if (!claimed || !words) return [];
  const { name, count, sha256 } = claimed;
  const errors = [];
  if (((await sha256Of(words)) ?? sha256) !== sha256) {
    errors.push(`the file's sha256 of its ${kind} is not that of ${name}`);
  } else if (claimed.words && String(claimed.words) !== String(words)) {
    errors.push(`the words that the file gives for its ${kind} are not those of ${name}`);
  }
  if (count !== words.length) {
    errors.push(`the file counts ${count} ${kind}, but ${name} has ${words.length}`);
  }
  return errors;
}

/**
 * @param {WeightsId} claimed
 * @param {string[]} answers
 */
async function falseWeights({ total, sha256, values }, answers) {
  const isTrue =
    values.length === answers.length &&
    values.every((value) => value > 0) &&
    sum(values) === total &&
    total <= MOST_WEIGHT &&
    ((await sha256Of(values)) ?? sha256) === sha256;
  return isTrue
    ? []
    : ["the file's weights are not one for each answer, with its total and sha256"];
}
