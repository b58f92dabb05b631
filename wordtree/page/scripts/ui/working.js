/** A part of a view that takes a while to work out. */

import { outcomeSoon } from "../game/figures.js";
import { TooManyWays } from "../game/free-play.js";
import { fill, h } from "./dom.js";

/** @import { Outcome } from "../game/figures.js" */
/** @import { Strategy } from "../game/strategy.js" */

class Unwanted extends Error {}

/**
 * Text that says something of a strategy's games, once they have all been played. They are played
 * only for as long as the text is in the page.
 * @param {Strategy} strategy
 * @param {(outcome: Outcome) => string} say
 * @param {string} [answer] With this, only that word's games are played.
 */
export function workedOut(strategy, say, answer) {
  const element = h("span", { "aria-busy": "true" }, "…");
  const watcher = () => {
    if (!element.isConnected) throw new Unwanted();
  };
  // The view is put into the page, and shown, first.
  setTimeout(async () => {
    try {
      watcher();
      fill(element, say(await outcomeSoon(strategy, watcher, answer)));
    } catch (error) {
      if (!(error instanceof Unwanted || error instanceof TooManyWays)) throw error;
      fill(element, "not known");
    }
    element.ariaBusy = "false";
  });
  return element;
}
