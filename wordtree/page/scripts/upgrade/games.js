/** A game in progress goes on under the strategy that it began with. */

import { GameRecord, leadsTo, NO_ROWS } from "../play/record.js";

/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Rows } from "../play/record.js" */

/**
 * The earlier strategy of this name whose game is to go on, if there is one.
 * @param {Library} library
 * @param {Strategy} strategy
 * @param {Rows} linked The rows of a link. If they are another game, that game is played instead.
 */
export function unfinishedUnder(library, strategy, linked) {
  const earlier = library.predecessorsOf(strategy).find(({ choice }) => {
    const record = new GameRecord(choice);
    return record.isUnderWay && leadsTo(linked, record.stored ?? NO_ROWS);
  });
  return earlier && !new GameRecord(strategy.choice).isUnderWay ? earlier : undefined;
}
