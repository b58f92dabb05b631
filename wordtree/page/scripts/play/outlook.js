/** What is proved about a position so far, by the strategy's replay or by the search. */

import { askSearch } from "../search/searcher.js";

/** @import { Advice } from "../game/advice.js" */
/** @import { Chances, Trial, Verdict } from "../search/adviser.js" */

/** @type {Verdict} */
const UNDECIDED = { wins: null, trap: [], guess: "", chances: null, needsProbe: false, unsafe: [] };

export class Outlook {
  /** @type {Verdict | null} Null while the search thinks, and where there is nothing to decide. */
  verdict = null;
  /** @type {ReturnType<Advice["sureSet"]>} */
  sure = null;
  /** @type {string | null} The word to offer. */
  suggestion = null;
  /** @type {string | null} The opener of a card that can lose. Its risk says all there is. */
  riskyOpener = null;
  /** @type {Map<string, Trial>} */
  #trials = new Map();
  /** @type {Map<string, Chances | null>} Of words that are not safe. */
  #chances = new Map();
  #needsVerdict = false;

  /** @param {Advice} advice */
  constructor(advice) {
    this.advice = advice;
    const { state, moves, left, choices, canLose, lost } = advice;
    if (advice.isOver) return;
    if (state === "told") [this.suggestion] = choices;
    if (left <= 0) {
      this.suggestion ??= advice.plainGuess();
      return;
    }
    this.sure = advice.sureSet();
    if (state === "told" && !canLose) {
      this.verdict = { ...UNDECIDED, wins: true, guess: choices[0] };
    } else if (state === "told" && moves.length === 0 && lost.length === 0) {
      [this.riskyOpener] = choices;
    } else {
      this.#needsVerdict = state !== "alone" || moves.length > 0; // The opener is the player's.
    }
  }

  get isThinking() {
    return this.#needsVerdict && !this.verdict;
  }

  /**
   * Is there more to find out, of the position or of this word?
   * @param {string | undefined} guess
   */
  isOpen(guess) {
    return this.#nextStep(guess) !== null;
  }

  /**
   * Whether a win can still be forced after this guess. Null until that is known.
   * @param {string} guess
   * @returns {Trial | null}
   */
  trialOf(guess) {
    const { wins = null, guess: best } = this.verdict ?? {};
    if (wins === false || (wins && guess === best)) return { wins, trap: [] };
    return this.#trials.get(guess) ?? null;
  }

  /** The most weight that any word tried so far is known to find, even one that is avoided. */
  get bestFound() {
    return Math.max(0, ...Array.from(this.#chances.values(), (chances) => chances?.found ?? 0));
  }

  /** @param {string} guess */
  chancesOf(guess) {
    return this.#chances.get(guess) ?? null;
  }

  /**
   * Find out the next thing that is not yet known: the verdict, whether this word is safe, and if
   * it is not, its chances. False if there is none, or the signal has fired.
   * @param {string | undefined} guess A legal one.
   * @param {AbortSignal} signal
   */
  async think(guess, signal) {
    const { advice } = this;
    const method = this.#nextStep(guess);
    if (method === null) return false;
    const request = { query: advice.query(), guess: guess ?? "" };
    if (method === "verdict") {
      const verdict = await askSearch(advice.game, { ...request, method, guess: "" }, signal);
      if (signal.aborted) return false;
      this.verdict = verdict ?? { ...UNDECIDED, guess: advice.plainGuess() };
      this.suggestion ??= this.verdict.guess;
      this.#chances.set(this.verdict.guess, this.verdict.chances);
    } else if (method === "trial") {
      const trial = await askSearch(advice.game, { ...request, method }, signal);
      if (!signal.aborted) this.#trials.set(request.guess, trial ?? UNDECIDED);
    } else {
      const chances = await askSearch(advice.game, { ...request, method }, signal);
      if (!signal.aborted) this.#chances.set(request.guess, chances);
    }
    if (guess && !signal.aborted) this.#prefer(guess);
    return !signal.aborted;
  }

  /**
   * The search for the best word is not always whole. If the player's word proves better, the
   * verdict takes it, so that the screen never contradicts itself.
   * @param {string} guess
   */
  #prefer(guess) {
    const [{ verdict }, chances] = [this, this.chancesOf(guess)];
    if (!verdict || verdict.wins || this.advice.game.avoided.has(guess)) return;
    const best = verdict.chances;
    if (this.trialOf(guess)?.wins) {
      this.verdict = { ...UNDECIDED, wins: true, guess };
    } else if (chances && best?.among === chances.among && chances.found > best.found) {
      this.verdict = { ...verdict, guess, chances: { ...chances, isBest: false } };
    } else {
      return;
    }
    if (this.advice.state !== "told") this.suggestion = guess;
  }

  /** @param {string | undefined} guess */
  #nextStep(guess) {
    if (this.isThinking) return "verdict";
    if (!guess || guess === this.riskyOpener || this.advice.left <= 0) return null;
    const trial = this.trialOf(guess);
    if (!trial) return "trial";
    return trial.wins === false && !this.#chances.has(guess) ? "chances" : null;
  }
}
