/** A tree or a sheet together with its words. The views need not know which of the two it is. */

import { FreePlay } from "./free-play.js";
import { identityOf } from "./identity.js";
import { fitting, freeWords, positionsAfter } from "./position.js";
import { RandomPlay } from "./random-play.js";
import { GREY, movesText, patternOf } from "./rules.js";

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
 * the choice free, these are the expected figures of picks at random.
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
  /** @type {Map<string, string>} */
  #entries = new Map();
  /** @type {Set<string>} */
  #beforeEntries = new Set();
  #unwon;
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
   * @param {number[] | null} unwon If it is known: a sheet's can take seconds to work out.
   */
  constructor(file, plan, game, unwon = null) {
    this.file = file;
    this.plan = plan;
    this.game = game;
    this.#unwon = unwon;
    this.#freePlay = new FreePlay(game.setOf(game.answers), game.setOf(game.net), Infinity);
    /** @type {Position} */
    this.start = { ...game.positionAfter([]), ...(plan.kind === "tree" && { others: [] }) };
    for (const { after, play } of plan.kind === "sheet" ? plan.entries : []) {
      this.#entries.set(movesText(after), play);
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
    const stopAt = (this.plan.kind === "sheet" && this.plan.stopAt) || Infinity;
    const coloured = moves.map(({ pattern }) => pattern.replaceAll(GREY, "")).join("").length;
    return (coloured < stopAt && this.plan.opening[moves.length]) || null;
  }

  /**
   * The word to play. Null where a sheet leaves the choice free, or the moves leave a tree.
   * @param {Move[]} moves
   */
  guessAfter(moves) {
    if (this.plan.kind === "sheet") {
      return this.openingGuess(moves) ?? this.#entries.get(movesText(moves)) ?? null;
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
   * Has every guess been one that it allows?
   * @param {Move[]} moves
   */
  allows(moves) {
    return moves.every(({ guess }, turn) => {
      const before = moves.slice(0, turn);
      const told = this.guessAfter(before);
      if (told || this.plan.kind === "tree") return guess === told;
      return this.game.setOf(this.game.free).has(guess) && fitting([guess], before).length > 0;
    });
  }

  /**
   * The position after each guess. Where the choice is free, the first answer that fits is played.
   * @param {string} answer A word of the net.
   */
  gameOf(answer) {
    const positions = [];
    let at = this.start;
    while (at.after.at(-1)?.guess !== answer) {
      const guess = this.guessAfter(at.after) ?? at.answers[0];
      const move = { guess, pattern: patternOf(guess, answer) };
      const [answers, others] = [at.answers, at.others].map((words) => fitting(words, [move]));
      at = { after: [...at.after, move], answers, others };
      positions.push(at);
    }
    return positions;
  }

  /**
   * Item `i` is the weight of the games that `i` guesses leave unwon, up to the net's longest game.
   * @returns {number[]}
   */
  get unwon() {
    if (!this.#unwon) Array.from(this.playEveryGame(Infinity));
    return this.#unwon ?? [];
  }

  /**
   * Work out `unwon`, with a pause now and then. It throws `TooManyWays` beyond the effort.
   * @param {number} effort In patterns.
   */
  *playEveryGame(effort) {
    const { game } = this;
    const atRandom = new RandomPlay(game, effort);
    /** @type {(at: Position, chance: number) => void} */
    const follow = (at, chance) => {
      atRandom.count(at.after.length, chance * game.weightOf(at.answers));
      if (this.endsFreely(at.after)) return atRandom.leave(at.after.length, freeWords(at), chance);
      const choices = this.choicesAt(at);
      for (const guess of choices) {
        for (const bucket of positionsAfter(at, guess)) follow(bucket, chance / choices.length);
      }
    };
    follow(this.start, 1);
    yield* atRandom.play();
    this.#unwon = atRandom.unwon;
  }

  /** @returns {Figures} */
  get figures() {
    const { totalWeight, maxGuesses } = this.game;
    const unwon = this.unwon.filter((weight) => weight > 0);
    const total = unwon.reduce((sum, weight) => sum + weight, 0);
    const histogram = unwon.map((weight, played) => weight - (unwon[played + 1] ?? 0));
    const risk = (unwon[maxGuesses] ?? 0) / totalWeight;
    return { total, mean: total / totalWeight, worst: unwon.length, histogram, risk };
  }

  /** Can any word of the net be lost? Its risk is 0 all the same if no answer can. */
  get canLose() {
    if (this.plan.kind === "tree") return this.lost.size > 0;
    return this.plan.risk !== null && this.unwon.length > this.game.maxGuesses;
  }

  /**
   * The same from one of its positions on.
   * @param {Position} at
   * @returns {boolean}
   */
  canLoseFrom(at) {
    if (!this.canLose) return false;
    if (this.plan.kind === "tree") return at.answers.some((answer) => this.lost.has(answer));
    const left = this.game.maxGuesses - at.after.length;
    if (this.endsFreely(at.after)) return this.#freePlay.losingGame(freeWords(at), left).length > 0;
    return this.choicesAt(at).some((guess) =>
      positionsAfter(at, guess).some((bucket) => this.canLoseFrom(bucket)),
    );
  }

  /** The words of the net that a tree finds only after the guess limit. */
  get lost() {
    this.#lost ??= new Set(this.plan.kind === "tree" ? this.#lostFrom(this.start) : []);
    return this.#lost;
  }

  /**
   * @param {Position} at
   * @returns {string[]}
   */
  #lostFrom(at) {
    if (at.after.length >= this.game.maxGuesses) return at.answers;
    return positionsAfter(at, this.choicesAt(at)[0]).flatMap((bucket) => this.#lostFrom(bucket));
  }
}
