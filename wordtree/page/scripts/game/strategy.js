/** A tree or a sheet together with its words. The views need not know which of the two it is. */

import { FreePlay, meanHistogram } from "./free-play.js";
import { fitting, positionsAfter } from "./position.js";
import { movesText, patternOf } from "./rules.js";
import { lengthOf } from "./words.js";

/** @import { Position } from "./position.js" */
/** @import { Mode, Move } from "./rules.js" */

/** @typedef {{name: string, count: number, sha256: string}} ListId */
/** @typedef {{mode: Mode, maxGuesses: number, answers: ListId, guesses: ListId}} GameId */
/** @typedef {{after: Move[], play: string}} Pin */
/** @typedef {{guess: string, left: number, next: Map<string, TreeNode>}} TreeNode */
/** @typedef {{total: number, mean: number, worst: number, histogram: number[]}} Figures */

/**
 * @typedef {object} Tree
 * @property {"tree"} kind
 * @property {GameId} game
 * @property {string[]} opening
 * @property {Pin[]} pins
 * @property {string} method The `strategy` of its request: "optimal", "any", a rule or "imported".
 * @property {Figures & {optimal: boolean}} stats As the file claims them.
 * @property {TreeNode} root
 */

/** @typedef {{kind: "sheet", game: GameId, opening: string[], entries: Pin[]}} Sheet */

export class Strategy {
  /** @type {Map<string, string>} */
  #entries = new Map();
  /** @type {Set<string>} */
  #beforeEntries = new Set();
  /** @type {Figures | undefined} */
  #figures;
  /** @type {Set<string> | undefined} */
  #lost;
  /** @type {Set<string> | undefined} */
  #guessSet;

  /**
   * @param {string} file Its name in the page's address.
   * @param {Tree | Sheet} plan
   * @param {string[]} answers
   * @param {string[] | null} guesses Null if the page lacks the list.
   * @param {number} effort The limit on a sheet's free play.
   */
  constructor(file, plan, answers, guesses, effort = Infinity) {
    this.file = file;
    this.plan = plan;
    this.game = plan.game;
    this.answers = answers;
    this.guesses = guesses;
    this.length = lengthOf(answers[0]);
    this.freePlay = new FreePlay(effort);
    /** @type {Position} */
    this.start = { after: [], answers };
    for (const { after, play } of plan.kind === "sheet" ? plan.entries : []) {
      this.#entries.set(movesText(after), play);
      for (const turn of after.keys()) this.#beforeEntries.add(movesText(after.slice(0, turn)));
    }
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
    return guess === null ? at.answers : [guess];
  }

  /**
   * @param {Move[]} moves
   * @returns {Position}
   */
  positionAfter(moves) {
    return { after: moves, answers: fitting(this.answers, moves) };
  }

  /**
   * Is it in the guess list? Without the list, any word of the right length is.
   * @param {string} word
   */
  isGuess(word) {
    if (!this.guesses) return lengthOf(word) === this.length;
    this.#guessSet ??= new Set(this.guesses);
    return this.#guessSet.has(word);
  }

  /**
   * The position after each guess. Where the choice is free, the first answer that fits is played.
   * @param {string} answer One of the answers.
   */
  gameOf(answer) {
    const positions = [];
    let at = this.start;
    while (at.after.at(-1)?.guess !== answer) {
      const [guess] = this.choicesAt(at);
      const move = { guess, pattern: patternOf(guess, answer) };
      at = { after: [...at.after, move], answers: fitting(at.answers, [move]) };
      positions.push(at);
    }
    return positions;
  }

  /** By replay. A sheet's are the expected ones, when its free choices are uniformly random. */
  get figures() {
    this.#figures ??= figuresOf(this.#histogram(this.start));
    return this.#figures;
  }

  /** The answers that it finds only after the guess limit. */
  get lost() {
    this.#lost ??= new Set(this.plan.kind === "tree" ? this.#lostFrom(this.start) : []);
    return this.#lost;
  }

  /**
   * @param {Position} at
   * @returns {number[]}
   */
  #histogram(at) {
    if (this.isFreeAfter(at.after)) return this.freePlay.histogram(at.answers);
    const choices = this.choicesAt(at);
    const below = choices.flatMap((guess) => positionsAfter(at, guess));
    const histograms = below.map((bucket) => this.#histogram(bucket));
    return [Number(at.answers.includes(choices[0])), ...meanHistogram(histograms, choices.length)];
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
 * @param {number[]} histogram Item `i` counts the games of `i + 1` guesses.
 * @returns {Figures}
 */
function figuresOf(histogram) {
  const games = histogram.reduce((sum, number) => sum + number, 0);
  const total = histogram.reduce((sum, number, index) => sum + number * (index + 1), 0);
  return { total, mean: total / games, worst: histogram.length, histogram };
}
