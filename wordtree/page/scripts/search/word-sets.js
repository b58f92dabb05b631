/** Sets of words as bitsets, where a word is its place in a list. */

/**
 * The words that are in all of some sets, and in none of some others.
 * @typedef {{all: Int32Array[], none: Int32Array[]}} Rule
 */

/**
 * Of 32 words at one place in a bitset, those that obey a rule.
 * @param {Rule} rule
 * @param {number} bits
 * @param {number} at
 */
export function obeying({ all, none }, bits, at) {
  for (let i = 0; bits && i < all.length; i++) bits &= all[i][at];
  for (let i = 0; bits && i < none.length; i++) bits &= ~none[i][at];
  return bits;
}

/**
 * @param {Int32Array} set
 * @param {Rule} rule
 */
export function drop(set, rule) {
  for (let at = 0; at < set.length; at++) if (set[at]) set[at] ^= obeying(rule, set[at], at);
  return set;
}

/**
 * 1 if the word is in the set, and otherwise 0.
 * @param {Int32Array} set
 * @param {number} word
 */
export function has(set, word) {
  return (set[word >> 5] >>> word) & 1;
}

/** @param {Int32Array} set */
export function members(set, most = Infinity) {
  const words = [];
  for (let at = 0; at < set.length && words.length < most; at++) {
    for (let bits = set[at]; bits; bits &= bits - 1) {
      words.push(32 * at + lowestBit(bits));
    }
  }
  return words;
}

/** @param {number} bits Not 0. */
export function lowestBit(bits) {
  return 31 - Math.clz32(bits & -bits);
}
