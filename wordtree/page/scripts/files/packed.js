/** Reading the word lists, trees and tables that `wordtree/page/packing.py` packs. */

import { bucketsOf } from "../game/rules.js";

/** @import { TreeNode } from "../game/strategy.js" */
/** @import { Opener } from "./library.js" */

/** @typedef {{length: number, packed: string}} PackedList */

/** @type {Record<string, Opener["verdict"]>} */
const VERDICTS = { w: "wins", u: "undecided", l: "loses" };

/**
 * Each word is a digit that counts the letters shared with the word before, and then the rest.
 * @param {PackedList} list
 */
export function unpackList({ length, packed }) {
  const symbols = [...packed];
  const letters = [];
  const words = [];
  for (let at = 0; at < symbols.length; ) {
    const shared = Number(symbols[at++]);
    for (let place = shared; place < length; place++) letters[place] = symbols[at++];
    words.push(letters.join(""));
  }
  return words;
}

/**
 * The root of a tree. What is below it is unpacked when it is first needed.
 * @param {string} packed
 * @param {string[]} net The words that the tree finds.
 * @returns {TreeNode}
 */
export function unpackTree(packed, net) {
  /** @type {(guesses: Iterator<string>, words: string[]) => TreeNode} */
  const unpack = (guesses, words) => {
    const guess = guesses.next().value || words[0];
    const buckets = [...bucketsOf(guess, words)].sort(([p], [q]) => (p < q ? -1 : 1));
    const next = new Map(buckets.map(([pattern, bucket]) => [pattern, unpack(guesses, bucket)]));
    return { guess, left: words.length, next };
  };
  /** @type {TreeNode | undefined} */
  let whole;
  return {
    guess: packed.split(" ", 1)[0] || net[0],
    left: net.length,
    get next() {
      whole ??= unpack(packed.split(" ").values(), net);
      return whole.next;
    },
  };
}

/**
 * @param {string} packed The best openers first.
 * @returns {Opener[]}
 */
export function unpackTable(packed) {
  const openers = packed.split("\n").flatMap((line) => {
    const [words, initial, ...figures] = line.split(" ");
    const [total = 0, mean = 0, worst = 0, optimal = 0] = figures.map(Number);
    const shared = { rank: 0, verdict: VERDICTS[initial], total, mean, worst };
    return words.split(",").map((word) => ({ word, ...shared, optimal: optimal === 1 }));
  });
  // Equal totals share a rank. An unproven one that is lower is surely better, so it counts.
  let first = 0;
  for (const [place, opener] of openers.entries()) {
    if (opener.total !== openers[first].total) first = place;
    if (opener.optimal) opener.rank = first + 1;
  }
  return openers;
}
