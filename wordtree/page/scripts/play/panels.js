/** The parts of Play that hold no state. */

import { Advice, nearestMoves } from "../game/advice.js";
import { capitals, count, numberText } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button, hint, notice, panel, paragraph } from "../ui/parts.js";
import { share } from "../ui/share.js";
import { tiles } from "../ui/tiles.js";
import { whyUnfit, whyUnplayable } from "./reasons.js";
import { shareText } from "./squares.js";
import { wordsPanel } from "./words-left.js";

/** @import { Game } from "../game/game.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Spoilers } from "./spoilers.js" */

/**
 * A heading, the line under it, and the question over the field for a word.
 * @param {Advice} advice
 * @param {{edited?: number, guess?: string, pasted: number}} task The row that is open to change,
 *   the word of the row in hand, and how many rows wait for their words.
 */
export function promptTexts(advice, { edited, guess, pasted }) {
  const { game, state, moves, words } = advice;
  const [played, limit] = [moves.length, game.maxGuesses];
  if (edited !== undefined) {
    const detail = "Its colours, or its word. The other rows stay.";
    return [`Change row ${edited + 1}`, detail, "Was it another word?"];
  }
  if (state === "impossible") return ["Check your rows", "Tap a row to change it"];
  if (state === "won") {
    const title = `${played > limit ? "Found" : "Won"} in ${count(played, "guess")}`;
    const late = played > limit ? `, but the limit is ${limit}` : "";
    return [title, `The answer is ${capitals(words[0])}${late}`];
  }
  if (pasted > 0) {
    const detail = `The colours are in · ${count(pasted, "word")} to go`;
    return ["Type your words", detail, `Which word was row ${played + 1}?`];
  }
  const turn = `Guess ${played + 1}${played < limit ? ` of ${numberText(limit)}` : ""}`;
  const title = guess ? `Play ${capitals(guess)}` : played > 0 ? "Your move" : "Type your opener";
  const question = guess ? "Played another word? Or is yours safe?" : "Which word do you play?";
  return [title, `${turn} · ${leftText(advice)}`, question];
}

/**
 * @param {Game} game
 * @param {Move[]} moves No word fits them.
 * @param {(moves: Move[]) => void} correct
 */
export function conflictNotice(game, moves, correct) {
  return notice("bad", whyUnfit(game, moves) ?? "", corrections(game, moves, correct));
}

/**
 * @param {Advice} advice
 * @param {string | undefined} guess The word in the row.
 * @param {(moves: Move[]) => void} correct
 */
export function warnings({ game, moves, answers, isOffList }, guess, correct) {
  const guesses = moves.map((move) => move.guess).concat(guess ?? []);
  const illegal = guesses
    .map((word, turn) => whyUnplayable(game, word, moves.slice(0, turn)))
    .find(Boolean);
  const doubt = isOffList ? "The answer is off the list." : "No likely answer is left.";
  return [
    illegal && notice("warning", illegal),
    // The game seldom picks a word that is off the list, and a finger often slips.
    answers.length === 0 &&
      notice("warning", `${doubt} Or is a colour wrong?`, corrections(game, moves, correct)),
  ];
}

/**
 * What stands under the advice.
 * @param {Advice} advice
 * @param {Spoilers} spoilers
 * @param {(word: string) => void} choose
 */
export function sidePanels(advice, spoilers, choose) {
  if (advice.state === "impossible") return [];
  if (advice.state === "won") return [recapPanel(advice)];
  return [
    advice.moves.length === 0 && instructions(),
    spoilers.hides("words") ? spoilers.button("words") : wordsPanel(advice, choose),
  ];
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 * @param {(moves: Move[]) => void} correct
 */
function corrections(game, moves, correct) {
  const choices = nearestMoves(game, moves).map(({ turn, move }) => {
    const label = [moves.length > 1 && h("span", {}, `Row ${turn + 1}`), tiles(move)];
    return button(label, () => correct(moves.with(turn, move)), { class: "button correction" });
  });
  if (choices.length === 0) return [];
  return [paragraph("Did you mean:"), h("div", { class: "corrections" }, choices)];
}

/** @param {Advice} advice Of a game that is won. */
function recapPanel({ game, moves }) {
  const lines = moves.map(({ guess }, turn) => {
    const before = new Advice(game, null, moves.slice(0, turn));
    return h("li", {}, `${capitals(guess)}, with ${leftText(before)}`);
  });
  return panel(
    "How it went",
    h("ol", { class: "recap" }, lines),
    button("Share the squares", () => share({ text: shareText(moves, game.maxGuesses) })),
  );
}

/**
 * What a newcomer has to do. It stands under the row, where a small phone shows it.
 * @param {boolean} hasWord
 */
export function guideText(hasWord) {
  const first = hasWord ? "Play this word in your game" : "Type the word that you played";
  return `${first}. Then tap each tile here until it has the colour that you got.`;
}

function instructions() {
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
      "Tap an earlier row to change it. To go over a game, paste its shared squares as your word.",
    ),
    h("p", { class: "hint for-keyboards" }, "Or type ", keys),
  );
}

/** @param {Advice} advice */
function leftText({ words, answers }) {
  if (answers.length === words.length) return `${count(answers.length, "answer")} left`;
  const likely = answers.length > 0 ? `, ${numberText(answers.length)} likely` : "";
  return `${count(words.length, "word")} left${likely}`;
}
