/** The Web Worker. Its first message is the game's words, and each later one gets one reply. */

import { brokenRule } from "../game/rules.js";
import { Adviser } from "./adviser.js";
import { Lexicon } from "./lexicon.js";

/** @import { Mode } from "../game/rules.js" */
/** @import { Question } from "./adviser.js" */

/** @typedef {{mode: Mode, guesses: string[], preferred: string[][], hasAllGuesses: boolean}} Setup */

/**
 * With a guess, which must be legal, it asks for a trial. Without, for a verdict.
 * @typedef {{question: Question, guess: string | null}} Request
 */

addEventListener("message", setUp, { once: true });

/** @param {MessageEvent<Setup>} setup */
function setUp({ data: { mode, guesses, preferred, hasAllGuesses } }) {
  const whole = mode === "normal" && hasAllGuesses ? new Lexicon(guesses, mode) : null;
  addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
    const { question, guess } = data;
    const legal = () =>
      [...new Set(guesses).add(guess ?? guesses[0])].filter(
        (word) => !brokenRule(word, question.moves, mode),
      );
    const adviser = new Adviser(whole ?? new Lexicon(legal(), mode), preferred);
    const reply = guess === null ? adviser.verdict(question) : adviser.trial(question, guess);
    // A guess that the page does not know might win, so without them all only a win is proved.
    const unproved = { wins: reply.wins || null, trap: [], isBest: false, needsProbe: false };
    postMessage(hasAllGuesses ? reply : { ...reply, ...unproved });
  });
}
