/** A game in progress goes on under the strategy that it began with. */

import { GameRecord, leadsTo, NO_ROWS } from "../play/record.js";

/** @import { Library } from "../files/library.js" */
/** @import { Choice } from "../game/strategy.js" */
/** @import { Rows } from "../play/record.js" */

/**
 * The earlier strategy of this name whose game is to go on, if there is one.
 * @param {Library} library
 * @param {Choice} choice
 * @param {Rows} linked The rows of a link. If they are another game, that game is played instead.
 */
export function unfinishedUnder(library, choice, linked) {
  if (!choice.strategy) return undefined;
  const earlier = library.predecessorsOf(choice.strategy).find((strategy) => {
    const record = new GameRecord(strategy.choice);
    return record.isUnderWay && leadsTo(linked, record.stored ?? NO_ROWS);
  });
  return earlier && !new GameRecord(choice).isUnderWay ? earlier : undefined;
}
