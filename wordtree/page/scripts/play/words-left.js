/** The words that fit, the likeliest first. */

import { capitals } from "../game/words.js";
import { h } from "../ui/dom.js";
import { hint, panel, wordList } from "../ui/parts.js";

/** @import { Advice } from "../game/advice.js" */
/** @import { Game } from "../game/game.js" */

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/**
 * @param {Advice} advice
 * @param {(word: string) => void} choose
 */
export function wordsPanel(advice, choose) {
  const { game, words, moves, isOffList } = advice;
  const title = isOffList ? "Other words" : game.id.net ? "Words" : "Answers";
  const others = moves.length > 0 ? advice.offListWords() : [];
  const hasPast = words.some((word) => game.history.has(word));
  return panel(
    `${title} that fit`,
    likeliestList(game, words, choose),
    hasPast && hint("“Used” marks a past answer. The game may pick it again."),
    others.length > 0 &&
      h(
        "div",
        { class: "stack off-list" },
        hint("These fit too, but are off the list:"),
        likeliestList(game, others, choose),
      ),
  );
}

/**
 * Under each word is its chance, if the game has weights, and when it was last the answer.
 * @param {Game} game
 * @param {string[]} words
 * @param {(word: string) => void} [choose]
 */
export function likeliestList(game, words, choose) {
  const total = game.id.weights ? game.weightOf(words) : 0;
  return wordList(game.likeliestFirst(words), choose, (word) => {
    const notes = [
      total > 0 && game.weight(word) > 0 && PERCENT.format(game.weight(word) / total),
      game.history.has(word) && `used ${game.history.get(word)?.slice(0, 4) ?? ""}`.trim(),
    ];
    return [capitals(word), ...notes.map((note) => note && h("small", {}, ` ${note}`))];
  });
}
