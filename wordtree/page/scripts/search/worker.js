/** The Web Worker. Its first message is the game's words, and each later one gets one reply. */

import { brokenRule } from "../game/rules.js";
import { Adviser } from "./adviser.js";
import { Lexicon } from "./lexicon.js";

/** @import { Mode } from "../game/rules.js" */
/** @import { Challenge, Query, Taste } from "./adviser.js" */

/** @typedef {{mode: Mode, guesses: string[], hasAllGuesses: boolean} & Taste} Setup */

/**
 * It names a method of `Adviser`. All but a verdict are about a guess, which must be legal.
 * @typedef {{method: "verdict" | "trial" | "chances", query: Query, guess: string}
 *   | {method: "matches", query: Challenge, guess: string}} Request
 */

addEventListener("message", setUp, { once: true });

/** @param {MessageEvent<Setup>} setup */
function setUp({ data: { mode, guesses, hasAllGuesses, ...taste } }) {
  const whole = mode === "normal" && hasAllGuesses ? new Lexicon(guesses, mode) : null;
  addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
    const { query, guess } = data;
    const legal = () =>
      [...new Set(guesses).add(guess || guesses[0])].filter(
        (word) => !brokenRule(word, query.moves, mode),
      );
    // A player may play a word that the search never chooses.
    const isKnown = !guess || whole?.numbersOf([guess]).length === 1;
    const lexicon = (isKnown && whole) || new Lexicon(legal(), mode);
    const [adviser, [number]] = [new Adviser(lexicon, taste), lexicon.numbersOf([guess])];
    const reply =
      data.method === "matches"
        ? adviser.matches(data.query, number)
        : adviser[data.method](data.query, number);
    // A guess that the page does not know might win, so without them all only a win is proved.
    const unproved = { wins: ("wins" in reply && reply.wins) || null, trap: [], needsProbe: false };
    postMessage(hasAllGuesses ? reply : { ...reply, ...unproved });
  });
}
