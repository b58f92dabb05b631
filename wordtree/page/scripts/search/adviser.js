/** From the exact search to a word to play. Each claim in a reply has been proved. */

import { Odds } from "./odds.js";
import { Verdicts } from "./verdict.js";
import { has, members } from "./word-sets.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Lexicon, Node } from "./lexicon.js" */

/**
 * @typedef {object} Question
 * @property {Move[]} moves
 * @property {number} left The guesses left: one or more.
 * @property {string[]} words The verdict is about these. They fit the moves.
 * @property {string[]} fits Every guess that fits the moves.
 * @property {string[]} wider With more words that fit, to be kept safe too if that can be done.
 * @property {string[][]} narrower Ever likelier parts of `words`, to be saved if not all can be.
 * @property {string[]} first A suggestion is one of these if one is safe.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean | null} wins Can a win be forced? Null if the search gave up.
 * @property {string} guess
 * @property {number} among The size of the question's set that `found` is about.
 * @property {number} found The words of that set that the guess can go on to find, or 0 if unknown.
 * @property {boolean} isBest No guess can find more of them.
 * @property {boolean} needsProbe A win can be forced, but by no word that fits.
 * @property {string[]} trap If no win can be forced: words that can't all be found.
 */

/**
 * Can a win still be forced after a guess? If not, the trap is in one of its buckets.
 * @typedef {Pick<Verdict, "wins" | "trap">} Trial
 */

const FOR_A_VERDICT = 10_000_000;
const FOR_A_PREFERENCE = 50_000;
const A_LONG_WAIT = 200_000;
const GAMBLES_TRIED = 12;
const SHORTLIST = 24;

/** It learns as it goes, so a new one for each question makes a reply depend on that alone. */
export class Adviser {
  #lexicon;
  #tiers;
  #verdicts;
  /** The effort for each refinement of a reply. It is less if the player has waited already. */
  #patience = FOR_A_PREFERENCE;

  /**
   * @param {Lexicon} lexicon
   * @param {string[][]} preferred Ever wider sets of guesses to suggest, the common ones first.
   */
  constructor(lexicon, preferred) {
    this.#lexicon = lexicon;
    this.#tiers = preferred.map((words) => lexicon.setOf(lexicon.numbersOf(words)));
    this.#verdicts = new Verdicts(lexicon);
  }

  /**
   * @param {Question} question
   * @returns {Verdict}
   */
  verdict({ left, words, fits, wider, narrower, first }) {
    const [lexicon, verdicts] = [this.#lexicon, this.#verdicts];
    const nodeOf = (/** @type {string[]} */ some) => this.#nodeOf(some, left);
    const setOf = (/** @type {string[]} */ some) => lexicon.setOf(lexicon.numbersOf(some));
    const [node, likely] = [words, narrower.at(-1) ?? words].map(nodeOf);
    const core = verdicts.within(FOR_A_VERDICT, () => verdicts.coreOf(node));
    if (FOR_A_VERDICT - verdicts.effortLeft > A_LONG_WAIT) this.#patience /= 4;
    const wins = core === undefined ? null : core === null;
    const trap = core ? this.#trap({ ...node, answers: core.answers }) : [];
    const hasNoSafeFit = () => this.#safeGuess(node, setOf(fits), likely) === null;
    const needsProbe = wins === true && verdicts.within(this.#patience / 5, hasNoSafeFit) === true;
    const reply = { wins, trap, needsProbe };

    // The sets that are known to be won, the widest first, and a guess that wins each.
    const goals = (wins ? [wider, words] : narrower).map(nodeOf).flatMap((goal) => {
      const guess = verdicts.within(this.#patience, () => verdicts.decide(goal));
      return typeof guess === "number" ? [{ goal, guess }] : [];
    });
    if (goals.length === 0)
      return { ...reply, ...this.#gamble(likely, lexicon.numbersOf(first).slice(0, 1)) };

    // A likely word is as welcome as a common one, however rare it is.
    const welcome = lexicon.setOf(likely.answers);
    const tries = [
      ...goals.map(({ goal }) => ({ goal, among: setOf(first) })),
      ...this.#tiers.map((tier) => ({
        goal: goals[0].goal,
        among: tier.map((bits, at) => bits | welcome[at]),
      })),
    ];
    let [best] = goals;
    let effort = this.#patience;
    for (const { goal, among } of tries) {
      const guess = verdicts.within(effort, () => this.#safeGuess(goal, among, likely));
      if (guess === undefined) effort /= 4; // The player is waiting, and has a safe word already.
      if (typeof guess !== "number") continue;
      best = { goal, guess };
      break;
    }
    const among = best.goal.answers.length;
    return { ...reply, guess: lexicon.words[best.guess], among, found: among, isBest: true };
  }

  /**
   * @param {Question} question
   * @param {string} guess
   * @returns {Trial}
   */
  trial({ left, words }, guess) {
    const [node, [number]] = [this.#nodeOf(words, left), this.#lexicon.numbersOf([guess])];
    const core = this.#verdicts.within(FOR_A_VERDICT, () => this.#verdicts.coreAfter(node, number));
    if (!core) return { wins: core === null || null, trap: [] };
    return { wins: false, trap: this.#trap(this.#lexicon.child(node, number, core.answers)) };
  }

  /**
   * @param {string[]} words
   * @param {number} left
   * @returns {Node}
   */
  #nodeOf(words, left) {
    return { answers: this.#lexicon.numbersOf(words), left, demands: [] };
  }

  /**
   * One of these guesses that keeps a win, or null if there is none.
   * @param {Node} node It can be won.
   * @param {Int32Array} among
   * @param {Node} likely
   */
  #safeGuess(node, among, likely) {
    if (node.answers.length === 1) return node.answers.find((answer) => has(among, answer)) ?? null;
    const live = this.#lexicon.splitters(node, among);
    while (members(live, 1).length > 0) {
      this.#verdicts.spend(2 * node.answers.length, 60);
      for (const guess of this.#ranked(live, node.answers, likely.answers)) {
        if (!has(live, guess)) continue;
        const core = this.#verdicts.coreAfter(node, guess);
        if (!core) return guess;
        this.#lexicon.dropKeepers(live, node, core);
      }
    }
    return null;
  }

  /**
   * Some good guesses, the best first: the most patterns from the likely words, and one more for
   * being one of them; then a common word; then the same count for all the answers.
   * @param {Int32Array} live
   * @param {number[]} answers
   * @param {number[]} likely
   */
  #ranked(live, answers, likely) {
    const lexicon = this.#lexicon;
    const fitting = lexicon.setOf(likely.filter((word) => has(live, word)));
    const guesses = new Set([
      ...lexicon.promising(fitting, likely, SHORTLIST),
      ...lexicon.promising(live, likely, SHORTLIST),
      ...(likely.length < answers.length ? lexicon.promising(live, answers) : []),
    ]);
    const merits = Array.from(guesses, (guess) => {
      const [first, last] = [likely, answers].map(
        (words) => lexicon.patterns(guess, words) + Number(words.includes(guess)),
      );
      return { guess, first, fits: has(fitting, guess), common: has(this.#tiers[0], guess), last };
    });
    merits.sort(
      (a, b) => b.first - a.first || b.fits - a.fits || b.common - a.common || b.last - a.last,
    );
    return merits.map(({ guess }) => guess);
  }

  /**
   * The best of a few guesses, and then of them all, for as long as the effort lasts.
   * @param {Node} node
   * @param {number[]} first They are tried first, and so win a tie.
   */
  #gamble(node, first) {
    const [lexicon, { answers }] = [this.#lexicon, node];
    const ranked = (/** @type {Node} */ at) => {
      const live = at.left > 1 ? lexicon.splitters(at) : lexicon.setOf(at.answers);
      return [...(at === node ? first : []), ...this.#ranked(live, at.answers, at.answers)];
    };
    const odds = new Odds(lexicon, this.#verdicts, ranked);
    let best = { guess: ranked(node)[0], lost: answers.length };
    const isProven = [1, GAMBLES_TRIED, Infinity].map((width) =>
      this.#verdicts.within(this.#patience / 2, () => {
        for (const gamble of odds.gambles(node, width)) if (gamble.lost < best.lost) best = gamble;
        return width === Infinity || best.lost === odds.floor(node);
      }),
    );
    const [among, isBest] = [answers.length, isProven.includes(true)];
    return { guess: lexicon.words[best.guess], among, found: among - best.lost, isBest };
  }

  /**
   * The words of a position that loses, less those that it is quickly seen to lose without.
   * @param {Node} node
   */
  #trap(node) {
    let { answers } = node;
    this.#verdicts.within(this.#patience / 4, () => {
      for (const spare of node.answers) {
        const others = answers.filter((answer) => answer !== spare);
        if (others.length === answers.length) continue;
        answers = this.#verdicts.coreOf({ ...node, answers: others })?.answers ?? answers;
      }
    });
    return answers.map((answer) => this.#lexicon.words[answer]);
  }
}
