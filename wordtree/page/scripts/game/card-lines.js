/** The lines of a card, as `wordtree/views/card.py` has them. */

import { fitting } from "./position.js";
import { GREEN, GREY, movesText, YELLOW } from "./rules.js";
import { alphabetical, capitals } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Position } from "./position.js" */
/** @import { Move } from "./rules.js" */
/** @import { Pin, Strategy } from "./strategy.js" */

/**
 * An entry. It stands under `depth` others, and has the `rows` since the nearest of them.
 * @typedef {object} Line
 * @property {number} depth
 * @property {Move[]} rows
 * @property {string} play
 * @property {Position} at
 * @property {number} share Of all games, by weight: those that come here.
 */

const EXAMPLES = 3;
const LINES_PER_STAR = 5;
const COLOURS = [GREY, YELLOW, GREEN]; // In the order of the lines.

/**
 * Returns the entries that a game can reach, sorted by their rows. That puts each follow-up under
 * its parent.
 * @param {Strategy} strategy
 * @returns {Line[]}
 */
export function cardLines(strategy) {
  const { game, start, entries } = strategy;
  const reached = new Map([["", { at: start, chance: 1 }]]);
  /** @type {(after: Move[]) => {at: Position, chance: number}} The chance is of the free picks. */
  const reach = (after) => {
    let found = reached.get(movesText(after));
    if (!found) {
      const { at, chance } = reach(after.slice(0, -1));
      const [answers, others] = [at.answers, at.others].map((all) => fitting(all, after.slice(-1)));
      const picks = strategy.guessAfter(at.after) ? null : strategy.picksAt(at);
      const share = picks ? Number(picks.includes(after[after.length - 1].guess)) : 1;
      found = { at: { after, answers, others }, chance: (chance * share) / (picks?.length || 1) };
      reached.set(movesText(after), found);
    }
    return found;
  };
  const ordered = [...entries.values()].sort((a, b) => alphabetical(orderOf(a), orderOf(b)));
  const lines = ordered.map(({ after, play }) => {
    const { at, chance } = reach(after);
    const above = [...after.keys()].filter((turn) => entries.has(movesText(after.slice(0, turn))));
    const share = (chance * game.weightOf(at.answers)) / game.totalWeight;
    return { depth: above.length, rows: after.slice(above.at(-1) ?? 0), play, at, share };
  });
  return lines.filter(({ at }) => at.answers.length > 0);
}

/**
 * The fifth of the lines that most games need. Of equals, the earlier.
 * @param {Line[]} lines
 */
export function starred(lines) {
  const stars = Math.floor(lines.length / LINES_PER_STAR);
  return lines.toSorted((a, b) => b.share - a.share).slice(0, stars);
}

/**
 * Answers that fit: only common ones if there are any, and those of the largest trap first.
 * On a card with the habit, they are no plurals or past tenses unless all are.
 * @param {Game} game
 * @param {Position} at
 */
export function examples(game, at) {
  let shown = at.answers;
  const prefer = (/** @type {(word: string) => boolean} */ isPreferred) => {
    if (shown.some(isPreferred)) shown = shown.filter(isPreferred);
  };
  prefer((word) => game.setOf(game.answers).has(word));
  prefer((word) => game.named.common.has(word));
  if (game.id.habit) prefer((word) => !game.named.inflected.has(word));
  return [...new Set([...largestTrap(shown), ...shown])].slice(0, EXAMPLES);
}

/**
 * The green letters in their places, and the others that the answer has: "_OUND", or "S___E +R".
 * @param {Move[]} moves
 */
export function knownText(moves) {
  const placed = Array.from(moves[0].pattern, () => "_");
  /** @type {string[]} */
  const had = [];
  for (const { guess, pattern } of moves) {
    const letters = [...guess];
    for (const [place, letter] of letters.entries()) {
      if (pattern[place] === GREEN) placed[place] = letter;
    }
    const coloured = letters.filter((_, place) => pattern[place] !== GREY);
    had.push(...without(coloured, had));
  }
  const loose = without(had, placed).sort(alphabetical).join("");
  return capitals(placed.join("") + (loose && ` +${loose}`));
}

/** @param {Pin} entry */
function orderOf({ after }) {
  const digits = (/** @type {string} */ pattern) => Array.from(pattern, (c) => COLOURS.indexOf(c));
  return after.map(({ guess, pattern }) => guess + digits(pattern).join("")).join("");
}

/**
 * The most words that differ in one place alone. Of equals, those with the earliest word.
 * @param {string[]} words One at least.
 */
function largestTrap(words) {
  const shapes = words.flatMap((word) =>
    Array.from(word, (_, place) => ({ word, shape: [...word].with(place, "_").join("") })),
  );
  const traps = [...Map.groupBy(shapes, ({ shape }) => shape).values()];
  return traps.sort((a, b) => b.length - a.length)[0].map(({ word }) => word);
}

/**
 * The letters, less one copy of each of the others.
 * @param {string[]} letters
 * @param {string[]} others
 */
function without(letters, others) {
  const rest = [...letters];
  for (const letter of others) if (rest.includes(letter)) rest.splice(rest.indexOf(letter), 1);
  return rest;
}
