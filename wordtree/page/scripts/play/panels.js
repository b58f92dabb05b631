/** The parts of Play that hold no state. */

import { adviceAfter, nearestMoves } from "../game/advice.js";
import { GREEN, GREY, YELLOW } from "../game/rules.js";
import { capitals, count, numberText } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button, hint, notice, panel, wordList } from "../ui/parts.js";
import { share } from "../ui/share.js";
import { tiles } from "../ui/tiles.js";

/** @import { Advice } from "../game/advice.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */

/** @type {Record<string, string>} */
const SQUARES = { [GREEN]: "🟩", [YELLOW]: "🟨", [GREY]: "⬜" };

/**
 * A heading, and the line under it.
 * @param {Game} game
 * @param {Advice} advice
 * @param {string | undefined} guess The word in the row.
 */
export function promptTexts(game, advice, guess) {
  const { state, moves, words } = advice;
  const [played, limit] = [moves.length, game.maxGuesses];
  if (state === "impossible") return ["Check your rows", "Tap a row to change it"];
  if (state === "won") {
    const title = `${played > limit ? "Found" : "Won"} in ${count(played, "guess")}`;
    const late = played > limit ? `, but the limit is ${limit}` : "";
    return [title, `The answer is ${capitals(words[0])}${late}`];
  }
  const turn = `Guess ${played + 1}${played < limit ? ` of ${numberText(limit)}` : ""}`;
  const title = guess ? `Play ${capitals(guess)}` : played > 0 ? "Your move" : "Type your opener";
  return [title, `${turn} · ${leftText(game, advice)}`];
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 * @param {(moves: Move[]) => void} choose
 */
export function corrections(game, moves, choose) {
  const choices = nearestMoves(game, moves).map(({ turn, move }) => {
    const label = [moves.length > 1 && h("span", {}, `Row ${turn + 1}`), tiles(move)];
    return button(label, () => choose(moves.with(turn, move)), { class: "button correction" });
  });
  if (choices.length === 0) return [];
  return [h("p", {}, "Did you mean:"), h("div", { class: "buttons" }, choices)];
}

/**
 * @param {Game} game
 * @param {Move[]} moves No word fits them.
 * @param {(moves: Move[]) => void} choose
 */
export function conflictNotice(game, moves, choose) {
  const noun = game.guesses ? "word" : "listed answer";
  const title = `No ${noun} gives these colours${moves.length > 1 ? " in every row" : ""}.`;
  return notice("bad", title, corrections(game, moves, choose));
}

/**
 * @param {Game} game
 * @param {Advice} advice
 * @param {string | undefined} guess The word in the row.
 */
export function warnings(game, { moves, isOffList }, guess) {
  const guesses = moves.map((move) => move.guess).concat(guess ?? []);
  const illegal = guesses
    .map((word, turn) => game.whyUnplayable(word, moves.slice(0, turn)))
    .find(Boolean);
  return [
    illegal && notice("warning", `${illegal}.`),
    isOffList && notice("warning", "The answer is off the list, if your colours are right."),
  ];
}

/**
 * @param {Game} game
 * @param {Advice} advice
 * @param {(word: string) => void} choose
 */
export function wordsPanel(game, { words, isOffList }, choose) {
  const title = isOffList ? "Other words" : game.id.net ? "Words" : "Answers";
  return panel(`${title} that fit`, wordList(game.likeliestFirst(words), choose));
}

/**
 * @param {Game} game
 * @param {Move[]} moves A whole game.
 */
export function recapPanel(game, moves) {
  const lines = moves.map(({ guess }, turn) => {
    const before = adviceAfter(game, null, moves.slice(0, turn));
    return h("li", {}, `${capitals(guess)}, with ${leftText(game, before)}`);
  });
  const score = `${moves.length > game.maxGuesses ? "X" : moves.length}/${game.maxGuesses}`;
  const squares = moves.map(({ pattern }) => Array.from(pattern, (c) => SQUARES[c]).join(""));
  const text = [`wordtree ${score}`, ...squares].join("\n");
  return panel(
    "How it went",
    h("ol", { class: "recap" }, lines),
    button("Share the squares", () => share({ text })),
  );
}

export function instructions() {
  const keys = [
    ["G", " green, "],
    ["Y", " yellow, "],
    ["B", " grey, then "],
    ["Enter", ""],
  ].flatMap(([key, text]) => [h("kbd", {}, key), text]);
  return h(
    "div",
    { class: "instructions" },
    hint(
      "Play the word in your game. Then tap each tile here until it has the colour that you got. ",
      "Tap an earlier row to change it.",
    ),
    h("p", { class: "hint for-keyboards" }, "Or type ", keys),
  );
}

/**
 * @param {Game} game
 * @param {Advice} advice
 */
function leftText(game, { words }) {
  const answers = game.answersAmong(words).length;
  if (answers === words.length) return `${count(answers, "answer")} left`;
  return `${count(words.length, "word")} left${answers > 0 ? `, ${numberText(answers)} likely` : ""}`;
}
