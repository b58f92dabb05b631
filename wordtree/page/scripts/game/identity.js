/** What tells one strategy from another. Games and progress are stored under it. */

import { cardLines } from "./card-lines.js";
import { movesText } from "./rules.js";
import { sorted } from "./words.js";

/** @import { Strategy, TreeNode } from "./strategy.js" */

/**
 * A hash of the game and of what is played where. A file's name and layout are no part of it.
 * It must never change, or players would lose what is stored under it.
 * @param {Strategy} strategy
 */
export function identityOf(strategy) {
  const { plan, game } = strategy;
  const head = [plan.kind, game.mode, game.maxGuesses, game.id.answers.sha256];
  for (const set of [game.id.net, game.id.free]) if (set) head.push(set.sha256);
  /** @type {string[]} */
  const plays = [];
  /** @type {(node: TreeNode, key: string) => void} */
  const addNode = ({ guess, next }, key) => {
    plays.push(`${key} ${guess}`);
    for (const [pattern, child] of next) addNode(child, `${key} ${guess}:${pattern}`.trimStart());
  };
  if (plan.kind === "tree") {
    addNode(plan.root, "");
  } else {
    for (const { after } of [...strategy.positions(), ...cardLines(strategy).map(({ at }) => at)]) {
      const guess = strategy.guessAfter(after);
      if (guess !== null) plays.push(`${movesText(after)} ${guess}`);
    }
  }
  return fnv1a([...head, ...sorted(plays)].join("\n"));
}

/**
 * The 64-bit FNV-1a hash, in two halves of 32 bits, which is far quicker than with a BigInt.
 * Its prime is 2^40 + 0x1b3.
 * @param {string} text
 */
function fnv1a(text) {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of new TextEncoder().encode(text)) {
    low = (low ^ byte) >>> 0;
    const product = low * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return [high, low].map((half) => half.toString(16).padStart(8, "0")).join("");
}
