/** The positions that a drill asks about. */

import { cardLines } from "../game/card-lines.js";
import { movesText } from "../game/rules.js";
import { alphabetical } from "../game/words.js";

/** @import { Position } from "../game/position.js" */
/** @import { Strategy } from "../game/strategy.js" */

/**
 * `play` is null where any free word that fits is right. `share` is of all games, by weight. At a
 * fork, the player has to tell whether the opening stops or goes on.
 * @typedef {Position & {key: string, play: string | null, share: number, isFork: boolean}} Question
 */

/**
 * The `told` questions are what there is to learn, and the `others` only try the rule: there is
 * a list each for free picks, for stopping and for going on. Each has the most often met first.
 * `plays` has the word of each told question, by its key.
 * @typedef {{told: Question[], others: Question[][], plays: Map<string, string>}} Deck
 */

/** With fewer answers left, a tree has nothing to teach: play one of them. */
const FEWEST_IN_A_TREE = 3;

/** @type {WeakMap<Strategy, Deck>} */
const decks = new WeakMap();

/** @param {Strategy} strategy */
export function deckOf(strategy) {
  const deck = decks.get(strategy) ?? newDeck(strategy);
  decks.set(strategy, deck);
  return deck;
}

/**
 * @param {Strategy} strategy
 * @returns {Deck}
 */
function newDeck(strategy) {
  const { plan, start, game } = strategy;
  const ask = (/** @type {Position} */ at) => ({
    ...at,
    key: movesText(at.after),
    play: strategy.guessAfter(at.after),
    share: game.weightOf(at.answers) / game.totalWeight,
    isFork: false,
  });
  const all = [...strategy.positions()].map(ask);
  let told;
  if (plan.kind === "sheet") {
    // An entry below a free pick is met only by those who happen to pick that word.
    told = cardLines(strategy).map(({ at, share }) => ({ ...ask(at), share }));
  } else {
    told = all.slice(1).filter(({ answers }) => answers.length >= FEWEST_IN_A_TREE);
  }
  const inOpening = all.filter(({ after }) => strategy.openingGuess(after.slice(0, -1)));
  const stops = inOpening.filter(({ after }) => strategy.whyOpeningEnds(after));
  const forkTurns = new Set(plan.kind === "sheet" ? stops.map(({ after }) => after.length) : []);
  const forks = inOpening.filter(({ after }) => forkTurns.has(after.length));
  const forkKeys = new Set(forks.map(({ key }) => key));
  for (const question of [...forks, ...told]) question.isFork = forkKeys.has(question.key);
  const others = [
    all.filter(({ play, answers, isFork }) => !play && !isFork && answers.length > 1),
    forks.filter(({ play }) => !play),
    forks.filter(({ after }) => strategy.openingGuess(after)),
  ].filter(({ length }) => length > 0);
  if (told.length === 0) told = [ask(start)];
  for (const questions of [told, ...others]) {
    questions.sort(
      (a, b) =>
        b.share - a.share || b.answers.length - a.answers.length || alphabetical(a.key, b.key),
    );
  }
  const plays = new Map(told.map(({ key, play }) => [key, play ?? ""]));
  return { told, others, plays };
}
