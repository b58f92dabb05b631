/** A tree or a sheet together with its words. The views need not know which of the two it is. */

import { outcomeOf } from "./figures.js";
import { FreePlay } from "./free-play.js";
import { picksAmong } from "./habit.js";
import { identityOf } from "./identity.js";
import { fitting, freeWords, positionsAfter } from "./position.js";
import { brokenRule, GREY, movesText, patternOf } from "./rules.js";

/** @import { Outcome } from "./figures.js" */
/** @import { Game, GameId } from "./game.js" */
/** @import { Position } from "./position.js" */
/** @import { Move } from "./rules.js" */

/**
 * What Play can be given: a strategy, or a game alone for a player with an opener of their own.
 * @typedef {{file: string, game: Game, strategy: Strategy | null}} Choice
 */

/** @typedef {{after: Move[], play: string}} Pin */
/** @typedef {{guess: string, left: number, next: Map<string, TreeNode>}} TreeNode */

/**
 * The answers count by their weights, and a lost game is played to its end. Where a sheet leaves
 * the choice free, these are the expected figures. `worst` and `histogram` count no slips.
 * @typedef {object} Figures
 * @property {number} total
 * @property {number} mean
 * @property {number} worst
 * @property {number[]} histogram Item `i` is the weight of the games of `i + 1` guesses.
 * @property {number} risk The share of the games that are lost.
 */

/**
 * What a tree's file claims. Its histogram counts words.
 * @typedef {Omit<Figures, "risk"> & {optimal: boolean, weight: number}} Stats
 */

/**
 * @typedef {object} Tree
 * @property {"tree"} kind
 * @property {GameId} game
 * @property {string[]} opening
 * @property {Pin[]} pins
 * @property {string} method The `strategy` of its request: such as "optimal", "any" or a rule.
 * @property {Stats} stats
 * @property {TreeNode} root
 */

/**
 * @typedef {object} Sheet
 * @property {"sheet"} kind
 * @property {GameId} game
 * @property {string[]} opening
 * @property {number | null} stopAt The player leaves the opening at so many coloured tiles.
 * @property {number | null} risk As the file states it. Only a sheet that states one may lose.
 * @property {number[]} curve The risks of the best sheets found with 0 entries, 1, and so on.
 * @property {Pin[]} pins
 * @property {Pin[]} entries
 */

export class Strategy {
  /** @type {Map<string, Pin>} A card's entries, by the text of their moves. A tree has none. */
  entries = new Map();
  /** @type {Set<string>} */
  #beforeEntries = new Set();
  #outcome;
  /** @type {boolean | undefined} */
  #canLose;
  #freePlay;
  /** @type {Set<string> | undefined} */
  #lost;
  /** @type {string | undefined} */
  #id;
  /** @type {string | null} For one that only an earlier page had, its name there. */
  formerFile = null;

  /**
   * @param {string} file Its name in the page's address.
   * @param {Tree | Sheet} plan
   * @param {Game} game
   * @param {Outcome | null} outcome If it is known: a sheet's can take seconds to work out.
   */
  constructor(file, plan, game, outcome = null) {
    this.file = file;
    this.plan = plan;
    this.game = game;
    /** What the page calls it. */
    this.noun = plan.kind === "sheet" ? "card" : "tree";
    this.#outcome = outcome;
    this.#freePlay = new FreePlay(game.setOf(game.net), Infinity);
    /** @type {Position} */
    this.start = { ...game.positionAfter([]), ...(plan.kind === "tree" && { others: [] }) };
    for (const { after, play } of plan.kind === "sheet" ? plan.entries : []) {
      this.entries.set(movesText(after), { after, play });
      for (const turn of after.keys()) this.#beforeEntries.add(movesText(after.slice(0, turn)));
    }
  }

  /** @returns {Choice} */
  get choice() {
    return { file: this.file, game: this.game, strategy: this };
  }

  get id() {
    this.#id ??= identityOf(this);
    return this.#id;
  }

  /**
   * Do the two have one identity? Most that differ are told apart without working that out.
   * @param {Strategy} other
   */
  playsAs(other) {
    const outline = (/** @type {Strategy} */ s) =>
      [s.plan.kind, s.game.mode, s.game.id.answers.sha256, s.guessAfter([])].join();
    return outline(this) === outline(other) && this.id === other.id;
  }

  /**
   * The opening's next word, or null once the opening is over.
   * @param {Move[]} moves
   */
  openingGuess(moves) {
    return (!this.whyOpeningEnds(moves) && this.plan.opening[moves.length]) || null;
  }

  /**
   * Why the opening is over before its last word: its rows have enough coloured tiles, or the mode
   * does not allow one of its words. Null if neither holds.
   * @param {Move[]} moves
   * @returns {{coloured: number} | {illegal: string} | null}
   */
  whyOpeningEnds(moves) {
    const { plan, game } = this;
    if (moves.length >= plan.opening.length) return null;
    const coloured = moves.map(({ pattern }) => pattern.replaceAll(GREY, "")).join("").length;
    if (plan.kind === "sheet" && plan.stopAt && coloured >= plan.stopAt) return { coloured };
    const illegal = plan.opening
      .slice(0, moves.length + 1)
      .find((word, turn) => brokenRule(word, moves.slice(0, turn), game.mode));
    return illegal ? { illegal } : null;
  }

  /**
   * The word to play. Null where a sheet leaves the choice free, or the moves leave a tree.
   * @param {Move[]} moves
   */
  guessAfter(moves) {
    if (this.plan.kind === "sheet") {
      return this.openingGuess(moves) ?? this.entries.get(movesText(moves))?.play ?? null;
    }
    let node = this.plan.root;
    for (const { guess, pattern } of moves) {
      const child = guess === node.guess && node.next.get(pattern);
      if (!child) return null;
      node = child;
    }
    return node.guess;
  }

  /**
   * Has a sheet nothing more to say, from here to the end of the game?
   * @param {Move[]} moves
   */
  endsFreely(moves) {
    if (this.plan.kind === "tree") return false;
    if (moves.length >= this.game.maxGuesses) return true;
    return this.guessAfter(moves) === null && !this.#beforeEntries.has(movesText(moves));
  }

  /**
   * The guesses that it allows here.
   * @param {Position} at
   */
  choicesAt(at) {
    const guess = this.guessAfter(at.after);
    return guess === null ? freeWords(at) : [guess];
  }

  /**
   * The guesses that the player draws from here: those that it allows and the habit prefers.
   * @param {Position} at
   */
  picksAt(at) {
    return picksAmong(this.game, this.choicesAt(at));
  }

  /**
   * The picks that the page may name, which leaves out the offensive ones.
   * @param {Position} at
   */
  namedPicksAt(at) {
    return this.picksAt(at).filter((word) => !this.game.avoided.has(word));
  }

  /**
   * How many of the moves, from the first on, play a guess that it allows.
   * @param {Move[]} moves
   */
  rowsFollowed(moves) {
    const departure = moves.findIndex(({ guess }, turn) => {
      const before = moves.slice(0, turn);
      const told = this.guessAfter(before);
      if (told || this.plan.kind === "tree") return guess !== told;
      return !this.game.setOf(this.game.free).has(guess) || fitting([guess], before).length === 0;
    });
    return departure < 0 ? moves.length : departure;
  }

  /**
   * Yields this position and each that follows it, as far as a card's first free choice.
   * @param {Position} at
   * @returns {Generator<Position>}
   */
  *positions(at = this.start) {
    yield at;
    const guess = this.guessAfter(at.after);
    if (guess === null) return;
    for (const bucket of positionsAfter(at, guess)) yield* this.positions(bucket);
  }

  /**
   * The position after each guess. A free pick is one that may be the answer, if the habit allows.
   * @param {string} answer A word of the net.
   */
  gameOf(answer) {
    const positions = [];
    let at = this.start;
    while (at.after.at(-1)?.guess !== answer) {
      const picks = this.picksAt(at);
      const guess =
        picks.find((word) => at.answers.includes(word)) ?? this.namedPicksAt(at)[0] ?? picks[0];
      const move = { guess, pattern: patternOf(guess, answer) };
      const [answers, others] = [at.answers, at.others].map((words) => fitting(words, [move]));
      at = { after: [...at.after, move], answers, others };
      positions.push(at);
    }
    return positions;
  }

  /** @returns {Outcome} */
  get outcome() {
    this.#outcome ??= outcomeOf(this);
    return this.#outcome;
  }

  set outcome(outcome) {
    this.#outcome = outcome;
  }

  /** @returns {Figures} */
  get figures() {
    const { total, risk } = this.outcome;
    const unwon = this.outcome.unwon.filter((weight) => weight > 0);
    const histogram = unwon.map((weight, played) => weight - (unwon[played + 1] ?? 0));
    return { total, mean: total / this.game.totalWeight, worst: unwon.length, histogram, risk };
  }

  /** Can any word of the net be lost with no slip, whether or not the picks follow the habit? */
  get canLose() {
    const { plan, game } = this;
    // An optimal tree loses no game, so it need not be unpacked to tell.
    if (plan.kind === "tree") return !plan.stats.optimal && this.lost.size > 0;
    this.#canLose ??=
      plan.risk !== null &&
      (this.outcome.unwon.length > game.maxGuesses ||
        (game.id.habit && this.#losesFrom(this.start)));
    return this.#canLose;
  }

  /**
   * Can any word of the net be lost from this position on, with no slip?
   * @param {Position} at
   */
  canLoseFrom(at) {
    if (!this.canLose) return false;
    return this.plan.kind === "tree"
      ? at.answers.some((w) => this.lost.has(w))
      : this.#losesFrom(at);
  }

  /**
   * @param {Position} at Of a sheet.
   * @returns {boolean}
   */
  #losesFrom(at) {
    const left = this.game.maxGuesses - at.after.length;
    if (this.endsFreely(at.after)) return this.#freePlay.losingGame(freeWords(at), left).length > 0;
    return this.choicesAt(at).some((guess) =>
      positionsAfter(at, guess).some((bucket) => this.#losesFrom(bucket)),
    );
  }

  /** The words of the net that a tree finds only after the guess limit. */
  get lost() {
    if (!this.#lost) {
      const positions = this.plan.kind === "tree" ? [...this.positions()] : [];
      const late = positions.filter(({ after }) => after.length === this.game.maxGuesses);
      this.#lost = new Set(late.flatMap(({ answers }) => answers));
    }
    return this.#lost;
  }
}
