/**
 * How likely each answer is to be the next one. `wordtree/model/forecast.py` has the model.
 *
 * Every word is in one class: that of the year in which it was last used, or if it is unused, that
 * of the inflected words, the classic list or the rest. The rate of a class is how often the game
 * picked from it, over how many words it had to pick from.
 */

import { alphabetical } from "./words.js";

/** @import { NamedSets } from "./game.js" */

/** @typedef {[word: string, date: string | null]} Day A date reads as "2021-06-19". */

const HALF_LIFE = 60;
const [PRIOR_PICKS, PRIOR_WORD_DAYS] = [0.25, 10_000];
const TOP_WEIGHT = 200;

/**
 * A whole weight for each answer, in their order, for the day after the history.
 * @param {string[]} answers
 * @param {Day[]} history
 * @param {NamedSets} named
 */
export function forecast(answers, history, named) {
  const used = lastDays(history);
  const latest = [...used.values()].reduce((a, b) => ((b ?? "") > (a ?? "") ? b : a), "") ?? "";
  // A word with no date is missing from the dated history, so it was most likely used after it.
  const classes = answers.map((word) =>
    used.has(word) ? yearOf(used.get(word) ?? latest) : unusedClass(word, named),
  );
  const { picks, wordDays } = recentCounts(history, used, named);
  const rates = classes.map(
    (kind) => ((picks[kind] ?? 0) + PRIOR_PICKS) / ((wordDays[kind] ?? 0) + PRIOR_WORD_DAYS),
  );
  const scale = TOP_WEIGHT / Math.max(...new Set(rates));
  return rates.map((rate) => Math.max(Math.round(rate * scale), 1));
}

/**
 * Each word's latest date, or null for a word that has no date at all.
 * @param {Day[]} history
 */
export function lastDays(history) {
  /** @type {Map<string, string | null>} */
  const last = new Map();
  for (const [word, date] of history) {
    if ((date ?? "") >= (last.get(word) ?? "")) last.set(word, date);
  }
  return last;
}

/** @param {string} date */
function yearOf(date) {
  return date.slice(0, 4);
}

/**
 * @param {string} word
 * @param {NamedSets} named
 */
function unusedClass(word, { inflected, classic }) {
  if (inflected.has(word)) return "inflected";
  return classic.has(word) ? "classic" : "other";
}

/**
 * Each class's picks, and its words summed over the days, with old days counting less. A day that
 * the history lacks, and a word that has no date, count for nothing.
 * @param {Day[]} history
 * @param {Map<string, string | null>} used
 * @param {NamedSets} named
 */
function recentCounts(history, used, named) {
  /** @type {Record<string, number>[]} */
  const [sizes, picks, wordDays] = [{}, {}, {}];
  /** @type {(counts: Record<string, number>, kind: string, more: number) => void} */
  const add = (counts, kind, more) => {
    counts[kind] = (counts[kind] ?? 0) + more;
  };
  const listed = [...named.listed, ...used.keys()].filter((word) => used.get(word) !== null);
  const classOf = new Map(listed.map((word) => [word, unusedClass(word, named)]));
  for (const kind of classOf.values()) add(sizes, kind, 1);
  const days = history.flatMap(([word, date]) => (date ? [{ word, date }] : []));
  days.sort((a, b) => alphabetical(a.date, b.date));
  for (const [index, { word, date }] of days.entries()) {
    const [share, from] = [0.5 ** ((days.length - 1 - index) / HALF_LIFE), classOf.get(word) ?? ""];
    for (const kind in sizes) add(wordDays, kind, share * sizes[kind]);
    add(picks, from, share);
    add(sizes, from, -1);
    add(sizes, yearOf(date), 1);
    classOf.set(word, yearOf(date));
  }
  return { picks, wordDays };
}
