/**
 * The exact search: can a position be won at all? It is `wordtree/engine/verdict/` in small.
 *
 * A core is a few answers that are known to lose, with so many guesses left and under some
 * demands. A position loses if it holds a core's answers, has no more guesses left and has at
 * least its demands: a tree that won the position would win the core too. So one lost bucket
 * refutes at a stroke every guess that leaves the same core, often thousands.
 */

import { Cores } from "./cores.js";
import { has, members } from "./word-sets.js";

/** @import { Lexicon, Node } from "./lexicon.js" */

/** The search ran out of effort. It has stored nothing that it had not proved. */
class GaveUp extends Error {}

const ANSWERS_COMPARED = 12;

export class Verdicts {
  /** What it may still spend. Trying a guess on a few answers costs about 1. */
  #effort = Infinity;
  /** @type {Map<string, Node | number>} A core, or a guess that wins. */
  #memo = new Map();
  #cores;
  #lexicon;

  /** @param {Lexicon} lexicon */
  constructor(lexicon) {
    this.#lexicon = lexicon;
    this.#cores = new Cores(lexicon.words.length);
  }

  /**
   * A guess that wins, or else a core that shows why the position loses.
   * @param {Node} node
   * @returns {Node | number}
   */
  decide(node) {
    // An answer is a legal guess in every mode, and rules at least itself out.
    if (node.answers.length <= node.left) return node.answers[0] ?? 0;
    const key = keyOf(node);
    const result = this.#memo.get(key) ?? this.#plainCore(node) ?? this.#search(node);
    this.#memo.set(key, result);
    return result;
  }

  /**
   * A core that shows why the position loses, or null if it can be won.
   * @param {Node} node
   */
  coreOf(node) {
    const result = this.decide(node);
    return typeof result === "number" ? null : result;
  }

  /**
   * A core in one of a guess's buckets, or null if the guess keeps the win.
   * @param {Node} node
   * @param {number} guess
   * @returns {Node | null}
   */
  coreAfter(node, guess) {
    this.spend(1 + node.answers.length / 8);
    const children = this.#lexicon.largeChildren(node, guess);
    children.sort((a, b) => a.answers.length - b.answers.length);
    return (
      firstOf(children, (child) => this.#plainCore(child)) ??
      firstOf(children, (child) => this.coreOf(child))
    );
  }

  /**
   * What a task gives, or undefined if it needs more effort. Unlike a clock, that makes the same
   * question get the same reply on every device.
   * @template T
   * @param {number} effort
   * @param {() => T} task
   */
  within(effort, task) {
    this.#effort = effort;
    try {
      return task();
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      return undefined;
    }
  }

  /** What the last task left unspent. */
  get effortLeft() {
    return this.#effort;
  }

  /**
   * @param {number} effort
   * @param {number} passes Over the whole lexicon, 32 words at a time.
   */
  spend(effort, passes = 0) {
    this.#effort -= effort + (passes * this.#lexicon.all.length) / 200;
    if (this.#effort < 0) throw new GaveUp();
  }

  /**
   * A core that is quick to find: too many answers for the last guess, one learnt, or a trap.
   * @param {Node} node
   * @returns {Node | null}
   */
  #plainCore(node) {
    const { answers, left } = node;
    if (left <= 1) return { answers: this.#mostAlike(answers, left + 1), left, demands: [] };
    this.spend(answers.length / 4);
    const held = this.#cores.heldBy(node);
    if (held || left === 2) return held; // With two guesses left, the search is as quick as traps.
    return firstOf(this.#lexicon.traps(node), (trap) => this.coreOf({ ...node, answers: trap }));
  }

  /**
   * Refute guesses until one wins or none is left. A guess that splits nothing need not be tried:
   * it wastes a turn and can only add demands.
   *
   * The witnesses are the answers of the cores so far. They are few and hard, so the next guess is
   * one that splits them well, and is tried on them first. If they refute every guess, they are a
   * core themselves.
   * @param {Node} node
   */
  #search(node) {
    const lexicon = this.#lexicon;
    const live = lexicon.splitters(node);
    const witnesses = new Set();
    /** @type {Node[]} */
    const cores = [];
    /** @type {Node} */
    let part = { ...node, answers: [] };
    while (members(live, 1).length > 0) {
      for (const guess of this.#candidates(cores.length > 0 ? part : node, live)) {
        if (!has(live, guess)) continue;
        const core = this.coreAfter(part, guess) ?? this.coreAfter(node, guess);
        if (!core) return guess;
        lexicon.dropKeepers(live, node, core);
        cores.push(core);
        for (const answer of core.answers) witnesses.add(answer);
        part = { ...node, answers: node.answers.filter((answer) => witnesses.has(answer)) };
      }
    }
    const core = this.#loosened(part, cores);
    this.#cores.learn(core);
    return core;
  }

  /**
   * The guesses to try next. With two left, a refutation drops so many that choosing would not pay.
   * @param {Node} node
   * @param {Int32Array} live
   * @returns {number[]}
   */
  #candidates({ answers, left }, live) {
    this.spend(left > 2 ? answers.length / 2 : 0, left > 2 ? 20 : 3);
    if (left <= 2) return members(live, 1);
    const lexicon = this.#lexicon;
    return lexicon.promising(lexicon.withBestLetters(live, answers), answers).slice(0, 2);
  }

  /**
   * The core without the demands that it can spare, so that it refutes more. One is spare if the
   * same smaller cores still refute every guess. Those that were legal before meet the demand, and
   * stay refuted, unless a smaller core needs a letter ruled out, which takes a guess that has it.
   * @param {Node} core
   * @param {Node[]} smaller
   */
  #loosened(core, smaller) {
    for (const spare of core.demands) {
      this.spend(1 + smaller.length / 4, 1);
      const looser = { ...core, demands: core.demands.filter((demand) => demand !== spare) };
      const isNeeded = spare < 0 && smaller.some(({ demands }) => demands.includes(spare));
      if (this.#lexicon.isCovered(looser, smaller, isNeeded ? [] : [~spare])) core = looser;
    }
    return core;
  }

  /**
   * One answer, or the two that the most guesses confuse.
   * @param {number[]} answers
   * @param {number} size
   */
  #mostAlike(answers, size) {
    let [pair, most] = [answers.slice(0, size), -1];
    const compared = size === 2 ? Math.min(answers.length, ANSWERS_COMPARED) : 0;
    for (let i = 0; i < compared; i++) {
      for (let j = i + 1; j < compared; j++) {
        const likeness = this.#lexicon.likeness(answers[i], answers[j]);
        if (likeness > most) [pair, most] = [[answers[i], answers[j]], likeness];
      }
    }
    return pair;
  }
}

/** @param {Node} node */
export function keyOf({ answers, left, demands }) {
  return `${left} ${answers} ${demands.toSorted()}`;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Node | null} coreOf
 */
function firstOf(items, coreOf) {
  for (const item of items) {
    const core = coreOf(item);
    if (core) return core;
  }
  return null;
}
