/** From the exact search to a word to play. Each claim in a reply has been proved. */

import { Odds } from "./odds.js";
import { Totals } from "./totals.js";
import { Verdicts } from "./verdict.js";
import { Weights } from "./weights.js";
import { has, members } from "./word-sets.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Lexicon, Node } from "./lexicon.js" */

/**
 * @typedef {object} Query
 * @property {Move[]} moves
 * @property {number} left The guesses left: one or more.
 * @property {string[]} words The verdict is about these. They fit the moves.
 * @property {string[]} fits Every guess that fits the moves.
 * @property {string[]} wider With more words that fit, to be kept safe too if that can be done.
 * @property {string[][]} narrower Ever likelier parts of `words`, to be saved if not all can be.
 * @property {string[]} first A suggestion is one of these if one is safe.
 */

/**
 * A position of a tree, with its listed answers and the total that the tree takes for them.
 * @typedef {Pick<Query, "moves" | "left" | "words"> & {listed: string[], total: number}} Challenge
 */

/**
 * Which guesses to suggest.
 * @typedef {object} Taste
 * @property {string[][]} preferred Ever wider sets of guesses, the common ones first.
 * @property {Map<string, number>} rarities Of two equal guesses, the less rare is suggested.
 * @property {Map<string, number>} weights Empty if the answers are all as likely.
 */

/**
 * What a guess can go on to find, of one of the query's sets.
 * @typedef {object} Chances
 * @property {number} among The words of that set.
 * @property {number} weight Their weight.
 * @property {number} found The weight of those that it finds.
 * @property {boolean} isBest No way of playing finds more. For a verdict, nor does another guess.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean | null} wins Can a win be forced? Null if the search gave up.
 * @property {string} guess
 * @property {Chances | null} chances
 * @property {boolean} needsProbe A win can be forced, but by no word that fits.
 * @property {string[]} trap If no win can be forced: words that can't all be found.
 * @property {string[]} unsafe If the guess wins on every listed answer all the same: the other
 *   words, which it may then lose.
 */

/**
 * Can a win still be forced after a guess? If not, the trap is in one of its buckets.
 * @typedef {Pick<Verdict, "wins" | "trap">} Trial
 */

const FOR_A_VERDICT = 10_000_000;
const FOR_A_PREFERENCE = 50_000;
const A_LONG_WAIT = 200_000;
const FOR_ODDS = 1_500_000;
const FOR_A_MATCH = 300_000;
const SHORTLIST = 24;

/** It learns as it goes, so a new one for each query makes a reply depend on that alone. */
export class Adviser {
  #lexicon;
  #tiers;
  #rarity;
  #weights;
  #verdicts;
  /** The effort for each refinement of a reply. It is less if the player has waited already. */
  #patience = FOR_A_PREFERENCE;

  /**
   * @param {Lexicon} lexicon
   * @param {Taste} taste
   */
  constructor(lexicon, { preferred, rarities, weights }) {
    this.#lexicon = lexicon;
    this.#tiers = preferred.map((words) => lexicon.setOf(lexicon.numbersOf(words)));
    this.#rarity = (/** @type {number} */ word) => rarities.get(lexicon.words[word]) ?? 0;
    this.#weights = new Weights(lexicon, (word) => weights.get(lexicon.words[word]) ?? 1);
    this.#verdicts = new Verdicts(lexicon);
  }

  /**
   * @param {Query} query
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
    const hasNoSafeFit = () => this.#safeGuess(node, setOf(fits), likely) === null;
    const needsProbe = wins === true && verdicts.within(this.#patience / 5, hasNoSafeFit) === true;
    // If only unlisted words stand in the way, the listed answers are as well worth a verdict.
    const isNarrower = wins !== true && narrower.length > 0;
    const likelyCore = isNarrower
      ? verdicts.within(FOR_A_VERDICT, () => verdicts.coreOf(likely))
      : core;
    const blamed = likelyCore ?? core;
    const trap = blamed ? this.#trap({ ...node, answers: blamed.answers }) : [];
    const reply = { wins, trap, needsProbe, unsafe: [] };
    const widen = () => this.#widened(node, likely.answers);
    const widest = core && likelyCore === null && verdicts.within(this.#patience, widen);

    // The sets that are known to be won, the widest first, and a guess that wins each.
    const hopes = widest ? [widest] : (wins ? [wider, words] : narrower).map(nodeOf);
    const goals = hopes.flatMap((goal) => {
      const guess = verdicts.within(this.#patience, () => verdicts.decide(goal));
      return typeof guess === "number" ? [{ goal, guess }] : [];
    });
    if (goals.length === 0) return { ...reply, ...this.#gamble(likely, lexicon.numbersOf(first)) };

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
    const chances = this.#chances(best.goal, { lost: 0, isBest: true });
    const unsafe = wins ? [] : this.#unsafe(node, best.guess, best.goal.answers);
    return { ...reply, guess: lexicon.words[best.guess], chances, unsafe };
  }

  /**
   * @param {Query} query
   * @param {number} guess
   * @returns {Trial}
   */
  trial({ left, words }, guess) {
    const node = this.#nodeOf(words, left);
    const core = this.#verdicts.within(FOR_A_VERDICT, () => this.#verdicts.coreAfter(node, guess));
    if (!core) return { wins: core === null || null, trap: [] };
    return { wins: false, trap: this.#trap(this.#lexicon.child(node, guess, core.answers)) };
  }

  /**
   * For a guess that is not safe: what it finds of the likeliest words.
   * @param {Query} query
   * @param {number} guess
   */
  chances({ left, words, narrower }, guess) {
    const node = this.#nodeOf(narrower.at(-1) ?? words, left);
    return this.#chances(node, this.#odds(node, []).after(node, guess, FOR_ODDS));
  }

  /**
   * Does some way of playing on from this guess do as well as the tree?
   * @param {Challenge} challenge
   * @param {number} guess
   */
  matches({ left, words, listed, total }, guess) {
    const lexicon = this.#lexicon;
    const answers = new Set(lexicon.numbersOf(listed));
    const weights = new Weights(lexicon, (word) =>
      answers.has(word) ? this.#weights.of(word) : 0,
    );
    const totals = new Totals(lexicon, this.#verdicts, weights, (node, likely) =>
      this.#ranked(lexicon.splitters(node), node.answers, likely),
    );
    const search = () => totals.after(this.#nodeOf(words, left), guess, total + 1);
    return { isMatch: (this.#verdicts.within(FOR_A_MATCH, search) ?? Infinity) <= total };
  }

  /**
   * The words that are not quickly seen to be safe after a guess that wins on some of them.
   * @param {Node} node
   * @param {number} guess
   * @param {number[]} kept
   */
  #unsafe(node, guess, kept) {
    const [lexicon, isKept] = [this.#lexicon, new Set(kept)];
    const children = lexicon.largeChildren(node, guess);
    const effort = (8 * this.#patience) / Math.max(children.length, 4);
    const unsafe = children.flatMap((child) => {
      const safe = child.answers.filter((word) => isKept.has(word));
      if (safe.length === child.answers.length) return [];
      const widest =
        this.#verdicts.within(effort, () => this.#widened(child, safe).answers) ?? safe;
      return child.answers.filter((word) => !widest.includes(word));
    });
    return unsafe.sort((a, b) => a - b).map((word) => lexicon.words[word]);
  }

  /**
   * As many of a position's words as are quickly seen to be safe together with these.
   * From each core the rarest other word is dropped, and then each is tried again.
   * @param {Node} node
   * @param {number[]} kept They can all be found.
   * @returns {Node}
   */
  #widened(node, kept) {
    const rarity = this.#rarity;
    const dropped = new Set();
    const rest = () => ({ ...node, answers: node.answers.filter((word) => !dropped.has(word)) });
    for (let core = this.#verdicts.coreOf(node); core; core = this.#verdicts.coreOf(rest())) {
      const others = core.answers.filter((word) => !kept.includes(word));
      dropped.add(others.reduce((a, b) => (rarity(b) > rarity(a) ? b : a)));
    }
    for (const word of [...dropped].sort((a, b) => rarity(a) - rarity(b))) {
      dropped.delete(word);
      if (this.#verdicts.coreOf(rest())) dropped.add(word);
    }
    return rest();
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
   * Some good guesses, the best first: the most weight of likely words found in two guesses, where
   * one found at once counts twice; then a likely word; then the commonest; then the most patterns
   * from all the answers.
   * @param {Int32Array} live
   * @param {number[]} answers
   * @param {number[]} likely
   */
  #ranked(live, answers, likely) {
    const [lexicon, weights, rarity] = [this.#lexicon, this.#weights, this.#rarity];
    const fitting = lexicon.setOf(likely.filter((word) => has(live, word)));
    const likeliest = members(fitting).sort(
      (a, b) => weights.of(b) - weights.of(a) || rarity(a) - rarity(b),
    );
    const guesses = new Set([
      ...lexicon.promising(fitting, likely, SHORTLIST),
      ...likeliest.slice(0, SHORTLIST / 2),
      ...lexicon.promising(live, likely, SHORTLIST),
      ...(likely.length < answers.length ? lexicon.promising(live, answers) : []),
    ]);
    const foundInTwo = weights.foundInTwo(likely);
    const merits = Array.from(guesses, (guess) => ({
      guess,
      first: foundInTwo(guess) + weights.hitBy(guess, likely),
      fits: has(fitting, guess),
      rarity: rarity(guess),
      last: lexicon.patterns(guess, answers) + Number(answers.includes(guess)),
    }));
    merits.sort(
      (a, b) => b.first - a.first || b.fits - a.fits || a.rarity - b.rarity || b.last - a.last,
    );
    return merits.map(({ guess }) => guess);
  }

  /**
   * The guess that loses least. A tie goes to the strategy's word, and then to a common one.
   * @param {Node} node
   * @param {number[]} first
   */
  #gamble(node, first) {
    const lexicon = this.#lexicon;
    const welcome = lexicon.setOf(node.answers).map((bits, at) => bits | this.#tiers[0][at]);
    const tiers = [lexicon.setOf(first), welcome];
    const favourites = tiers.flatMap((tier) => this.#goodGuesses(node, tier).slice(0, 1));
    const best = this.#odds(node, favourites).best(node, FOR_ODDS);
    return { guess: lexicon.words[best.guess], chances: this.#chances(node, best) };
  }

  /**
   * @param {Node} root
   * @param {number[]} favourites They are tried first there, and so win a tie.
   */
  #odds(root, favourites) {
    return new Odds(this.#lexicon, this.#verdicts, this.#weights, (node) => [
      ...(node === root ? favourites : []),
      ...this.#goodGuesses(node, this.#lexicon.all),
    ]);
  }

  /**
   * The last guess, and the guess at one word, is of no use unless it may be the answer.
   * @param {Node} node
   * @param {Int32Array} among
   */
  #goodGuesses(node, among) {
    const [lexicon, { answers, left }] = [this.#lexicon, node];
    const live =
      left > 1 && answers.length > 1
        ? lexicon.splitters(node, among)
        : lexicon.setOf(answers.filter((answer) => has(among, answer)));
    return this.#ranked(live, answers, answers);
  }

  /**
   * @param {Node} node
   * @param {{lost: number, isBest: boolean}} gamble
   * @returns {Chances}
   */
  #chances({ answers }, { lost, isBest }) {
    const weight = this.#weights.sum(answers);
    return { among: answers.length, weight, found: weight - lost, isBest };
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
