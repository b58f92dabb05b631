/** From what a file records of a list, back to its words: `wordtree/formats/recorded_game.py` in small. */

import { lastDays } from "../game/forecast.js";
import { LESS, REAL_LISTS, splitName } from "../game/game.js";
import { cleanWord, lengthOf, sorted } from "../game/words.js";
import { unpackList } from "./packed.js";

/** @import { Day } from "../game/forecast.js" */
/** @import { GameId, ListId, NamedSets } from "../game/game.js" */
/** @import { PackedList } from "./packed.js" */

/**
 * The words in the page's data.
 * @typedef {object} PackedWords
 * @property {Record<string, PackedList>} lists By their sha256.
 * @property {Record<string, Record<Role, string>>} named The sha256 of each named list.
 * @property {Record<string, PackedList>} sets
 * @property {Day[]} past The real game's history.
 */

/** @typedef {"answers" | "guesses"} Role */

export class Lists {
  /** @type {Map<string, PackedList | string[]>} The page's own, by their sha256. */
  #lists;
  /** @type {Map<string, string[]>} Those met since the page opened, by their sha256. */
  #met = new Map();
  #named;

  /** @param {PackedWords} words */
  constructor({ lists, named, sets, past }) {
    this.#lists = new Map(Object.entries(lists));
    this.#named = new Map(Object.entries(named));
    const setOf = (/** @type {string} */ name) => new Set(unpackList(sets[name]));
    const answersOf = (/** @type {string} */ name) => new Set(this.named(name, "answers"));
    const [common, dictionary] = [setOf("common"), setOf("dictionary")];
    /** @type {NamedSets} */
    this.sets = {
      common,
      dictionary,
      plausible: setOf("plausible"),
      inflected: setOf("inflected"),
      offensive: setOf("offensive"),
      listed: answersOf(REAL_LISTS),
      classic: answersOf("nyt-2022"),
      telling: [dictionary, answersOf("nyt-2026b"), answersOf("original"), common],
      lists: new Set(this.#named.keys()),
      past,
      lastDays: lastDays(past),
    };
  }

  /**
   * The words of one of the page's own lists, or null.
   * @param {string} sha256
   */
  get(sha256) {
    const list = this.#lists.get(sha256);
    if (!list) return null;
    const words = Array.isArray(list) ? list : unpackList(list);
    this.#lists.set(sha256, words);
    return words;
  }

  /**
   * The words of a list that comes with wordtree, or null if none has this name.
   * @param {string} name
   * @param {Role} role
   */
  named(name, role) {
    return this.get(this.#named.get(name)?.[role] ?? "");
  }

  /**
   * Does every page hold this list?
   * @param {string} sha256
   */
  isNamed(sha256) {
    return [...this.#named.values()].some((pair) => Object.values(pair).includes(sha256));
  }

  /**
   * The words that a record stands for, or null. A name that comes with wordtree always means the
   * words that come with it, whatever the file carries. Any other name means nothing.
   * @param {ListId} list
   * @param {Role} role
   */
  find({ name, sha256, words }, role) {
    const [base, added] = splitName(name);
    const named = this.named(base.split(LESS)[0], role);
    if (!named) return words ?? this.get(sha256) ?? this.#met.get(sha256) ?? null;
    const more = added.filter((word) => lengthOf(word) === lengthOf(named[0]));
    const all = more.length > 0 ? sorted([...named, ...more]) : named;
    if (!base.includes(LESS)) return all;
    const kept = new Set(words ?? this.get(sha256));
    return all.filter((word) => kept.has(word));
  }

  /**
   * Have these words at hand for any file that records their sha256.
   * @param {string} sha256
   * @param {string[]} words
   */
  keep(sha256, words) {
    this.#met.set(sha256, words);
  }

  /**
   * Offer a text file to a game that does not carry its words. Only wordtree knows every way that
   * a list is saved, so the text counts only if its words have exactly a recorded sha256.
   * @param {string} text
   * @param {GameId} game
   * @returns {Promise<boolean>} Did it serve?
   */
  async offer(text, { answers, guesses }) {
    const listed = cleanWord(text.replace(/#.*/g, "")).match(/[^\s,;"]+/g) ?? [];
    let served = false;
    for (const list of [answers, guesses].filter(({ words }) => !words)) {
      // A game adds to its guess list any answers that the list lacks.
      const more = list === guesses ? this.find(answers, "answers") : [];
      const words = sorted([...listed, ...splitName(list.name)[1], ...(more ?? [])]);
      if ((await sha256Of(words)) !== list.sha256) continue;
      this.keep(list.sha256, words);
      served = true;
    }
    return served;
  }
}

/**
 * The sha256 of the items, one a line. Null if the browser offers none, as without HTTPS.
 * @param {(string | number)[]} items
 */
export async function sha256Of(items) {
  if (!crypto.subtle) return null;
  const text = new TextEncoder().encode(items.map((item) => `${item}\n`).join(""));
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", text));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
