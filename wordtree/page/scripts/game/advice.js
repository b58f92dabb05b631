/** What can be told to a player without a search. The moves may hold a slip. */

import { FreePlay, TooManyWays } from "./free-play.js";
import { fitting } from "./position.js";
import { bucketsOf, isWon, patternOf } from "./rules.js";
import { sorted } from "./words.js";

/** @import { Query } from "../search/adviser.js" */
/** @import { Game } from "./game.js" */
/** @import { Move } from "./rules.js" */
/** @import { Strategy } from "./strategy.js" */

const [OFFERS_FOR_A_ROW, MOST_OFFERS] = [3, 4];
const PATTERNS_FOR_A_HINT = 100_000;
const PATTERNS_FOR_FREE_PLAY = 15_000;

export class Advice {
  /**
   * The strategy names the guess; it leaves the choice free; it has nothing to say; the game is
   * won; or no word fits.
   * @type {"told" | "free" | "alone" | "won" | "impossible"}
   */
  state = "alone";
  /** @type {string[]} The guesses that the strategy allows. */
  choices = [];
  /** @type {string[]} Those of them that it prefers, by the habit. */
  picks = [];
  /** Some way of following the strategy from here loses a word of the net. */
  canLose = false;
  /** @type {string[]} The words that a tree goes on to lose. */
  lost = [];

  /**
   * @param {Game} game
   * @param {Strategy | null} strategy
   * @param {Move[]} moves
   */
  constructor(game, strategy, moves) {
    this.game = game;
    this.strategy = strategy;
    this.moves = moves;
    /** The guesses left. */
    this.left = game.maxGuesses - moves.length;
    const all = isWon(moves)
      ? fitting([moves[moves.length - 1].guess], moves)
      : game.fitting(moves);
    const inNet = all.filter((word) => game.setOf(game.net).has(word));
    /** None of the net's words fits. */
    this.isOffList = inNet.length === 0;
    /** The net's words that fit, or if there are none, the guesses that do. */
    this.words = this.isOffList ? all : inNet;
    /** Those of the words that are listed answers. */
    this.answers = game.answersAmong(this.words);
    if (all.length === 0) {
      this.state = "impossible";
    } else if (isWon(moves)) {
      this.state = "won";
    } else if (!this.isOffList && strategy?.rowsFollowed(moves) === moves.length) {
      const at = game.positionAfter(moves);
      this.state = strategy.guessAfter(moves) ? "told" : "free";
      this.choices = strategy.choicesAt(at);
      this.picks = strategy.namedPicksAt(at);
      this.canLose = moves.length > 0 ? strategy.canLoseFrom(at) : strategy.canLose;
      this.lost = this.words.filter((word) => strategy.lost.has(word));
    }
  }

  /** Is there no next guess to make? */
  get isOver() {
    return this.state === "won" || this.state === "impossible";
  }

  /** @returns {Query} What to ask of the search. */
  query() {
    const { game, state, moves, left, words, answers, choices, picks } = this;
    const wider = sorted([...words, ...this.offListWords()]);
    const { common, dictionary } = game.named;
    const within = (/** @type {Set<string>} */ set) =>
      words.filter((word) => set.has(word) || game.setOf(game.answers).has(word));
    // The habit may prefer only words that are off the list, and the page knows better than that.
    const allowed = [picks, choices].map((some) => words.filter((word) => some.includes(word)));
    const first = state === "told" ? choices : (allowed.find(({ length }) => length > 0) ?? []);
    const parts = [words, within(dictionary), answers.length > 0 ? answers : within(common)];
    const narrower = parts.filter(({ length }, n) => length > 0 && length < parts[n - 1]?.length);
    return { moves, left, words, fits: game.fitting(moves), wider, narrower, first };
  }

  /**
   * The widest set of which any word that fits wins, now and at each later turn. Null if none is
   * quickly proved to.
   */
  sureSet() {
    const { game, moves, left, words } = this;
    const isSure = (/** @type {string[]} */ picks) => {
      try {
        const play = new FreePlay(new Set(words), PATTERNS_FOR_FREE_PLAY);
        return play.losingGame(picks, left).length === 0;
      } catch (error) {
        if (!(error instanceof TooManyWays)) throw error;
        return false;
      }
    };
    if (words.length ** 2 > PATTERNS_FOR_FREE_PLAY) return null;
    if (game.guesses && isSure(game.fitting(moves))) return "accepted";
    // With one word left, naming it says more.
    return words.length > 1 && isSure(words) ? "net" : null;
  }

  /** A guess found with no search: the likeliest of the words that give the most buckets. */
  plainGuess() {
    const { game } = this;
    const words = this.query().narrower.at(-1) ?? this.words;
    const stride = Math.ceil(words.length ** 2 / PATTERNS_FOR_A_HINT);
    const tried = words.filter((_, index) => index % stride === 0);
    tried.sort((a, b) => game.weight(b) - game.weight(a) || game.rarity(a) - game.rarity(b));
    const buckets = tried.map((word) => bucketsOf(word, words).size);
    return tried[buckets.indexOf(Math.max(...buckets))];
  }

  /** The dictionary's other words that fit. The real game may pick one some day. */
  offListWords() {
    const { game, moves } = this;
    const listed = new Set(this.words);
    return game
      .fitting(moves)
      .filter((w) => game.named.dictionary.has(w) && !listed.has(w) && !game.isOffensive(w));
  }
}

/**
 * For each row that could be the wrong one, the patterns after which some answer fits every row:
 * those that change the fewest tiles, and of those the ones that leave the most answers.
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {{turn: number, move: Move}[]}
 */
export function nearestMoves(game, moves) {
  const offers = moves.flatMap(({ guess, pattern: typed }, turn) => {
    const answers = fitting(game.answers, moves.toSpliced(turn, 1));
    const buckets = bucketsOf(guess, answers);
    if (turn === moves.length - 1 && answers.includes(guess)) {
      buckets.set(patternOf(guess, guess), [guess]);
    }
    const near = Array.from(buckets, ([pattern, { length }]) => {
      const changes = [...pattern].filter((colour, place) => colour !== typed[place]).length;
      return { turn, move: { guess, pattern }, changes, length };
    });
    near.sort((a, b) => a.changes - b.changes || b.length - a.length);
    const fewest = near.filter(({ changes }) => changes === near[0].changes);
    return (moves.length > 1 ? fewest : near).slice(0, OFFERS_FOR_A_ROW);
  });
  // Each row's best offer comes before any row's second, so that a few cover every row.
  const place = (/** @type {(typeof offers)[number]} */ offer) =>
    offers.filter(({ turn }) => turn === offer.turn).indexOf(offer);
  const ordered = offers.toSorted(
    (a, b) => place(a) - place(b) || a.changes - b.changes || b.turn - a.turn,
  );
  return ordered.slice(0, Math.max(MOST_OFFERS, moves.length));
}
