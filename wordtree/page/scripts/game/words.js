/** Words in any alphabet, and counts of things. */

const ACCENTS = /\p{Mn}/gu;
const WORD = /^[-*/^()!@%&\p{L}\p{N}\p{Sm}\p{Sc}\p{So}]+$/u;

/** @param {string} word */
export function lengthOf(word) {
  return [...word].length;
}

/**
 * A word as the lists hold it: lower case, with one letter for a Turkish İ and one form of Σ.
 * @param {string} text
 * @param {boolean} isTurkish Then I is the capital of the dotless ı.
 */
export function cleanWord(text, isTurkish = false) {
  const dotted = text.trim().normalize("NFC").replaceAll("İ", "i");
  const lower = (isTurkish ? dotted.replaceAll("I", "ı") : dotted).toLowerCase();
  return lower.replaceAll("ς", "σ").normalize("NFC");
}

/**
 * The spelling of a game that ignores accents.
 * @param {string} word
 */
export function withoutAccents(word) {
  return word.normalize("NFD").replace(ACCENTS, "").normalize("NFC");
}

let showsTurkish = false;

/**
 * Say whether the game on the screen has the dotless ı. Its capital is I, and that of i is then İ.
 * @param {boolean} isTurkish
 */
export function showTurkish(isTurkish) {
  showsTurkish = isTurkish;
}

/**
 * Upper case, but for letters that would turn into others, as ß would into SS.
 * @param {string} word
 */
export function capitals(word) {
  if (showsTurkish) return word.toLocaleUpperCase("tr");
  const capital = (/** @type {string} */ letter) =>
    letter.toUpperCase().toLowerCase() === letter ? letter.toUpperCase() : letter;
  return Array.from(word, capital).join("");
}

/**
 * The order of the lists. JavaScript's own differs for letters beyond U+FFFF.
 * @param {string} first
 * @param {string} second
 */
export function alphabetical(first, second) {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return (first.codePointAt(at) ?? -1) - (second.codePointAt(at) ?? -1);
}

/**
 * Distinct words in alphabetical order.
 * @param {string[]} words
 */
export function sorted(words) {
  return [...new Set(words)].sort(alphabetical);
}

/**
 * Are they one or more words, all of one length?
 * @param {string[]} words
 */
export function isList(words) {
  return new Set(words.map(lengthOf)).size === 1 && words.every((word) => WORD.test(word));
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} number */
export function numberText(number) {
  return NUMBERS.format(number);
}

const PERCENTAGES = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/** @param {number} share */
export function percentText(share) {
  return share > 0 && share < 1e-4 ? "<0.01%" : PERCENTAGES.format(share);
}

/**
 * Such as "1 guess" or "3,169 answers".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  const plural = `${noun.replace(/ry$/, "rie").replace(/ss$/, "sse")}s`;
  return `${numberText(number)} ${number === 1 ? noun : plural}`;
}
