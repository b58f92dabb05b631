/** The word lists that the page has, by their sha256. */

import { alphabetical, cleanWord, lengthOf } from "../game/words.js";
import { FileError } from "./fields.js";

/** @import { ListId } from "../game/strategy.js" */

/** @typedef {{length: number, packed: string}} PackedList */
/** @typedef {Record<string, {answers: string, guesses: string}>} NamedLists */

export class Lists {
  /** @type {Map<string, PackedList | string[]>} */
  #lists;
  #named;

  /**
   * @param {Record<string, PackedList>} packed
   * @param {NamedLists} named The sha256 of each named list.
   */
  constructor(packed, named) {
    this.#lists = new Map(Object.entries(packed));
    this.#named = new Map(Object.entries(named));
  }

  /** @param {string} sha256 */
  get(sha256) {
    const list = this.#lists.get(sha256);
    if (!list) return null;
    const words = Array.isArray(list) ? list : unpack(list);
    this.#lists.set(sha256, words);
    return words;
  }

  /**
   * The words of a recorded list, or null. Its name may have added words, as "nyt-2026 + aloha" has.
   * @param {ListId} list
   * @param {"answers" | "guesses"} kind
   */
  find({ name, sha256 }, kind) {
    const [base, added] = name.split(" + ");
    const named = this.#named.get(base)?.[kind];
    // A named list never changes, so a file can't borrow its name for other words.
    const words = this.get(named ?? sha256);
    if (!named) return words;
    if (!words || !added) return words;
    const extra = added.split(",").filter((word) => lengthOf(word) === lengthOf(words[0]));
    return sorted([...words, ...extra]);
  }

  /**
   * Take the words of a text file. They serve only a strategy that records their sha256.
   * @param {string} text
   */
  async add(text) {
    const words = sorted(cleanWord(text.replace(/#.*/g, "")).match(/[^\s,;"]+/g) ?? []);
    if (new Set(words.map(lengthOf)).size !== 1) {
      throw new FileError("It is neither wordtree's JSON nor a list of words of one length.");
    }
    const sha256 = await sha256Of(words);
    if (sha256) this.#lists.set(sha256, words);
    return words;
  }
}

/**
 * Distinct words in alphabetical order.
 * @param {string[]} words
 */
export function sorted(words) {
  return [...new Set(words)].sort(alphabetical);
}

/**
 * Null where the browser offers no hashing, as on a host without HTTPS.
 * @param {string[]} words
 */
export async function sha256Of(words) {
  if (!crypto.subtle) return null;
  const text = new TextEncoder().encode(words.map((word) => `${word}\n`).join(""));
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Each word is a digit that counts the letters shared with the word before, and then the rest.
 * @param {PackedList} list
 */
function unpack({ length, packed }) {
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
