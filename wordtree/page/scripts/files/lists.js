/** The word lists that the page has. */

import { cleanWord, isList, lengthOf, sorted } from "../game/words.js";
import { FileError } from "./fields.js";

/** @import { ListId } from "../game/game.js" */

/** @typedef {{length: number, packed: string}} PackedList */
/** @typedef {Record<string, {answers: string, guesses: string}>} NamedLists */

export class Lists {
  /** @type {Map<string, PackedList | string[]>} The page's own, by their sha256. */
  #lists;
  /** @type {Map<string, {words: string[], sha256: string | null}>} By their files' names. */
  #opened = new Map();
  #named;

  /**
   * @param {Record<string, PackedList>} packed
   * @param {NamedLists} named The sha256 of each named list.
   */
  constructor(packed, named) {
    this.#lists = new Map(Object.entries(packed));
    this.#named = new Map(Object.entries(named));
  }

  /**
   * One of the page's own.
   * @param {string} sha256
   */
  get(sha256) {
    const list = this.#lists.get(sha256);
    if (!list) return null;
    const words = Array.isArray(list) ? list : unpack(list);
    this.#lists.set(sha256, words);
    return words;
  }

  /**
   * The words to check a recorded list against, or null. A list that has only the recorded name
   * comes last, and is then found to have changed.
   * @param {ListId} list
   * @param {"answers" | "guesses"} kind
   */
  find({ name, sha256, words }, kind) {
    const [base, added] = splitName(name);
    const plus = (/** @type {string[] | null | undefined} */ some) => {
      if (!some || added.length === 0) return some ?? null;
      return sorted([...some, ...added.filter((word) => lengthOf(word) === lengthOf(some[0]))]);
    };
    // A named list never changes, so a file can't borrow its name for other words.
    const named = this.#named.get(base)?.[kind];
    if (named) return plus(this.get(named));
    const copy = [...this.#opened.values()].find((list) => list.sha256 === sha256);
    return words ?? this.get(sha256) ?? copy?.words ?? plus(this.#opened.get(base)?.words);
  }

  /**
   * Take the words of a text file.
   * @param {string} name
   * @param {string} text
   */
  async add(name, text) {
    const lines = cleanWord(text.replace(/#.*/g, "")).split(/[\r\n]+/);
    const rows = lines.map((line) => line.match(/[^\s,;"]+/g) ?? []).filter((row) => row[0]);
    if (rows.length > 1 && rows.every((row) => row[0] === rows[0][0]) && rows.some((r) => r[1])) {
      throw new FileError(`It holds a tree as one game a line. ${conversion(name)}`);
    }
    const words = sorted(rows.flat());
    if (!isList(words)) {
      const problem = "It is neither wordtree's JSON nor a list of words of one length.";
      throw new FileError(`${problem} If it is a tree: ${conversion(name)}`);
    }
    this.#opened.set(name, { words, sha256: await sha256Of(words) });
    return words;
  }
}

/**
 * The list that a name starts from, and the words that were added: "nyt-2026 + aloha,geoid".
 * @param {string} name
 * @returns {[string, string[]]}
 */
export function splitName(name) {
  const [base, added] = name.split(" + ");
  return [base, added?.split(",") ?? []];
}

/** @param {string} name */
function conversion(name) {
  return `Run "wordtree convert ${name} --to json -o tree.json", and open tree.json.`;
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
export function unpack({ length, packed }) {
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
