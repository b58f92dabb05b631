/** The sets of words, and the history, that come with wordtree. */

import { lastDays } from "../game/forecast.js";
import { REAL_LISTS } from "../game/game.js";
import { unpackList } from "./packed.js";

/** @import { NamedSets } from "../game/game.js" */
/** @import { Content } from "./library.js" */
/** @import { Lists } from "./lists.js" */

/**
 * @param {Content} content
 * @param {Lists} lists
 * @returns {NamedSets}
 */
export function namedSets({ sets, named, past }, lists) {
  const setOf = (/** @type {string} */ name) => new Set(unpackList(sets[name]));
  const answersOf = (/** @type {string} */ name) => new Set(lists.named(name, "answers"));
  const [common, dictionary] = [setOf("common"), setOf("dictionary")];
  return {
    common,
    dictionary,
    plausible: setOf("plausible"),
    inflected: setOf("inflected"),
    offensive: setOf("offensive"),
    listed: answersOf(REAL_LISTS),
    classic: answersOf("nyt-2022"),
    telling: [dictionary, answersOf("nyt-2026b"), answersOf("original"), common],
    lists: new Set(Object.keys(named)),
    past,
    lastDays: lastDays(past),
  };
}
