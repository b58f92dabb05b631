/** A tree or a sheet together with its words. The views need not know which of the two it is. */

import { FreePlay, meanHistogram } from "./free-play.js";
import { fitting, freeWords, positionsAfter } from "./position.js";
import { movesText, patternOf } from "./rules.js";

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
 * Item `i` of the histogram is the weight of the games of `i + 1` guesses. A file's counts words.
 * @typedef {{total: number, mean: number, worst: number, histogram: number[]}} Figures
 */

/**
 * @typedef {object} Tree
 * @property {"tree"} kind
 * @property {GameId} game
 * @property {string[]} opening
 * @property {Pin[]} pins
 * @property {string} method The `strategy` of its request: such as "optimal", "any" or a rule.
 * @property {Figures & {optimal: boolean, weight: number}} stats As the file claims them.
 * @property {TreeNode} root
 */

/** @typedef {{kind: "sheet", game: GameId, opening: string[], pins: Pin[], entries: Pin[]}} Sheet */

export class Strategy {
  /** @type {Map<string, string>} */
  #entries = new Map();
  /** @type {Set<string>} */
  #beforeEntries = new Set();
  /** @type {Figures | undefined} */
  #figures;
  /** @type {Set<string> | undefined} */
  #lost;

  /**
   * @param {string} file Its name in the page's address.
   * @param {Tree | Sheet} plan
   * @param {Game} game
   * @param {number} effort The limit on a sheet's free play.
   */
  constructor(file, plan, game, effort = Infinity) {
    this.file = file;
    this.plan = plan;
    this.game = game;
    const [answers, net] = [game.answers, game.net].map((words) => game.setOf(words));
    this.freePlay = new FreePlay(answers, net, effort, (word) => game.weight(word));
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

  /**
   * The word to play. Null where a sheet leaves the choice free, or the moves leave a tree.
   * @param {Move[]} moves
   */
  guessAfter(moves) {
    if (this.plan.kind === "sheet") {
      return this.plan.opening[moves.length] ?? this.#entries.get(movesText(moves)) ?? null;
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
   * Is every choice free from here to the end of the game?
   * @param {Move[]} moves
   */
  isFreeAfter(moves) {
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

  /** Of the answers' games. A sheet's are expected, when its free choices are uniformly random. */
  get figures() {
    this.#figures ??= figuresOf(this.#histogram(this.start));
    return this.#figures;
  }

  /** The share of the answers' games that meet an entry, when free choices are random. */
  get shareNeedingAnEntry() {
    /** @type {(at: Position) => number} */
    const games = (at) => {
      if (this.#entries.has(movesText(at.after))) return this.game.weightOf(at.answers);
      if (!this.#beforeEntries.has(movesText(at.after))) return 0;
      const choices = this.choicesAt(at);
      const below = choices.flatMap((guess) => positionsAfter(at, guess));
      return below.reduce((sum, bucket) => sum + games(bucket), 0) / choices.length;
    };
    return games(this.start) / this.game.totalWeight;
  }

  /** The words of the net that it finds only after the guess limit. */
  get lost() {
    this.#lost ??= new Set(this.plan.kind === "tree" ? this.#lostFrom(this.start) : []);
    return this.#lost;
  }

  /**
   * @param {Position} at
   * @returns {number[]}
   */
  #histogram(at) {
    if (this.game.weightOf(at.answers) === 0) return [];
    if (this.isFreeAfter(at.after)) return this.freePlay.histogram(freeWords(at));
    const choices = this.choicesAt(at);
    const below = choices.flatMap((guess) => positionsAfter(at, guess));
    const histograms = below.map((bucket) => this.#histogram(bucket));
    const hits = this.game.weightOf(fitting(choices, at.after));
    return [hits / choices.length, ...meanHistogram(histograms, choices.length)];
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

/**
 * @param {number[]} histogram
 * @returns {Figures}
 */
function figuresOf(histogram) {
  const games = histogram.reduce((sum, number) => sum + number, 0);
  const total = histogram.reduce((sum, number, index) => sum + number * (index + 1), 0);
  return { total, mean: total / games, worst: histogram.length, histogram };
}
