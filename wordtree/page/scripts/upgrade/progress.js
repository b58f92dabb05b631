/** Carrying a drill's progress from one strategy, page or browser to another. */

import { deckOf } from "../drill/deck.js";
import { sharedWith } from "../drill/schedule.js";
import { allProgress, storeOf, storeUnder } from "../drill/store.js";

/** @import { Drilled } from "../drill/progress-file.js" */
/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */

/**
 * Merge the progress with one strategy into what the browser has. Returns that strategy, if the
 * page has it or can bring it back. If it is not a current one, the current ones get their shares.
 * @param {Library} library
 * @param {Drilled} drilled
 */
export function takeProgress(library, drilled) {
  const { id } = drilled;
  const candidates = withOpenerOf(library, drilled);
  const owner = library.revive(id) ?? candidates.find((strategy) => strategy.id === id);
  (owner ? storeOf(owner) : storeUnder(id)).merge(drilled);
  if (owner) library.keepCopy(owner);
  if (!owner || owner.formerFile) passOn(library, id);
  return owner;
}

/**
 * Give one strategy's progress to each current one, wherever that plays the same word.
 * @param {Library} library
 * @param {string} id
 */
export function passOn(library, id) {
  const drilled = allProgress().find((other) => other.id === id);
  if (!drilled) return;
  for (const strategy of withOpenerOf(library, drilled)) {
    if (strategy.formerFile) continue;
    const shared = sharedWith(deckOf(strategy).plays, drilled);
    if (shared.scores.size === 0) continue;
    storeOf(strategy).merge(shared);
    library.keepCopy(strategy);
  }
}

/**
 * The strategies that can have its positions. To work out the others' decks would take seconds.
 * @param {Library} library
 * @param {Drilled} drilled
 * @returns {Strategy[]}
 */
export function withOpenerOf({ strategies }, { scores }) {
  const openers = new Set(Array.from(scores.keys(), (after) => after.split(":")[0]));
  // A strategy with nothing else to teach asks for its opener, which follows no rows.
  return strategies.filter((s) => openers.has("") || openers.has(s.guessAfter([]) ?? ""));
}
