/** The cores that a search has learnt, and finding one that a position holds. */

/** @import { Node } from "./lexicon.js" */

const LARGEST_CORE = 32; // Larger ones seldom turn up again.

export class Cores {
  /**
   * By their guesses left, and then each under one of its answers.
   * @type {Map<number, {core: Node, first: number, second: number}[]>[]}
   */
  #lists = [];
  /** For each word, the last call of `heldBy` whose position had it. */
  #stamps;
  #stamp = 0;

  /** @param {number} words How many there are. */
  constructor(words) {
    this.#stamps = new Int32Array(words);
  }

  /** @param {Node} core */
  learn(core) {
    if (core.answers.length > LARGEST_CORE) return;
    this.#lists[core.left] ??= new Map();
    const lists = this.#lists[core.left];
    const listed = (/** @type {number} */ answer) => lists.get(answer)?.length ?? 0;
    const answer = core.answers.reduce((a, b) => (listed(b) < listed(a) ? b : a));
    const item = { core, ...signature(core.answers) };
    lists.get(answer)?.push(item) ?? lists.set(answer, [item]);
  }

  /**
   * Of the cores that show that this position loses, the smallest, as it refutes the most guesses.
   * @param {Node} node
   */
  heldBy({ answers, left, demands }) {
    const { first, second } = signature(answers);
    const stamp = ++this.#stamp;
    for (const answer of answers) this.#stamps[answer] = stamp;
    const isHeld = (/** @type {number} */ answer) => this.#stamps[answer] === stamp;
    let [best, least] = [/** @type {Node | null} */ (null), Infinity];
    for (const answer of answers) {
      for (const item of this.#lists[left]?.get(answer) ?? []) {
        if ((item.first & ~first) | (item.second & ~second)) continue;
        const { core } = item;
        const size = core.answers.length + core.demands.length;
        if (size < least && core.answers.every(isHeld) && isWithin(core.demands, demands)) {
          [best, least] = [core, size];
        }
      }
    }
    return best;
  }
}

/**
 * Two bits for each answer. A subset's bits are a subset of the set's.
 * @param {number[]} answers
 */
function signature(answers) {
  let [first, second] = [0, 0];
  for (const answer of answers) {
    first |= 1 << (answer % 30);
    second |= 1 << (answer % 29);
  }
  return { first, second };
}

/**
 * @param {number[]} part
 * @param {number[]} whole
 */
function isWithin(part, whole) {
  return part.every((item) => whole.includes(item));
}
