/** What is proved about a position so far, by the strategy's replay or by the search. */

import { plainGuess, questionOf, sureSet } from "../game/advice.js";
import { Searcher } from "../search/searcher.js";

/** @import { Advice } from "../game/advice.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Trial, Verdict } from "../search/adviser.js" */

const searcher = new Searcher();

export class Outlook {
  /** @type {Verdict | null} Null while the search thinks, and where there is nothing to decide. */
  verdict = null;
  /** @type {ReturnType<typeof sureSet>} */
  sure = null;
  /** @type {string | null} The word to offer. */
  suggestion = null;
  /** @type {Map<string, Trial>} */
  #trials = new Map();
  #needsVerdict = false;

  /**
   * @param {Game} game
   * @param {Advice} advice
   */
  constructor(game, advice) {
    this.game = game;
    this.advice = advice;
    const { state, moves, left, words, choices, lost } = advice;
    if (state === "won" || state === "impossible") return;
    if (state === "told") [this.suggestion] = choices;
    if (left <= 0) {
      this.suggestion ??= plainGuess(game, advice);
      return;
    }
    this.sure = sureSet(game, advice);
    if (state === "told" && lost.length === 0) {
      const among = words.length;
      this.verdict = { ...UNDECIDED, wins: true, guess: choices[0], among, found: among };
    } else {
      this.#needsVerdict = state !== "alone" || moves.length > 0; // The opener is the player's.
    }
  }

  get isThinking() {
    return this.#needsVerdict && !this.verdict;
  }

  /**
   * Does this word need a trial before anything can be said of it?
   * @param {string} guess
   */
  isOpen(guess) {
    const { verdict, advice } = this;
    if (advice.left <= 0 || verdict?.wins === false || this.#trials.has(guess)) return false;
    return !(verdict?.wins && verdict.guess === guess);
  }

  /** @param {string} guess */
  trialOf(guess) {
    return this.#trials.get(guess) ?? null;
  }

  /**
   * Find out the next thing that is not yet known: the verdict, and then whether this word is safe.
   * False if there is none, or the signal has fired.
   * @param {string | undefined} guess A legal one.
   * @param {AbortSignal} signal
   */
  async think(guess, signal) {
    const { game, advice } = this;
    if (this.isThinking) {
      const verdict = await searcher.verdict(game, questionOf(game, advice), signal);
      if (signal.aborted) return false;
      this.verdict = verdict ?? { ...UNDECIDED, guess: plainGuess(game, advice) };
      this.suggestion ??= this.verdict.guess;
      return true;
    }
    if (!guess || !this.isOpen(guess)) return false;
    const trial = await searcher.trial(game, questionOf(game, advice), guess, signal);
    if (signal.aborted) return false;
    this.#trials.set(guess, trial ?? UNDECIDED);
    return true;
  }
}

/** @type {Verdict} */
const UNDECIDED = {
  wins: null,
  trap: [],
  guess: "",
  among: 0,
  found: 0,
  isBest: false,
  needsProbe: false,
};
