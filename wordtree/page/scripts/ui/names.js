/** What to call a strategy, a table and their games. */

import { capitals, count } from "../game/words.js";

/** @import { Table } from "../files/library.js" */
/** @import { GameId, Strategy } from "../game/strategy.js" */

/** @param {Strategy} strategy */
export function openingText({ plan }) {
  const isNamed = plan.kind === "sheet" || plan.opening.length > 0;
  return (isNamed ? plan.opening : [plan.root.guess]).map(capitals).join(", ");
}

/**
 * Such as "optimal tree", "minimax tree" or "sheet".
 * @param {Strategy} strategy
 */
export function kindText({ plan }) {
  if (plan.kind === "sheet") return "sheet";
  if (plan.stats.optimal) return "optimal tree";
  return ["optimal", "any"].includes(plan.method) ? "tree" : `${plan.method} tree`;
}

/**
 * Such as "TARSE optimal tree, hard".
 * @param {Strategy} strategy
 */
export function titleText(strategy) {
  const { mode } = strategy.game;
  return `${openingText(strategy)} ${kindText(strategy)}${mode === "normal" ? "" : `, ${mode}`}`;
}

/** @param {GameId} game */
export function gameText({ answers, guesses, mode, maxGuesses }) {
  const lists = [...new Set([answers.name, guesses.name])].join(" with ");
  return `${lists} · ${mode} mode · ${count(maxGuesses, "guess")}`;
}

/** @param {Table} table */
export function tableTitleText({ mode }) {
  return mode ? `Openers, ${mode} mode` : "Openers";
}

/**
 * As much as is known. Where the list has no name, a winner's figures give its size.
 * @param {Table} table
 */
export function tableGameText({ lists, mode, maxGuesses, openers: [best] }) {
  const answers = best.verdict === "wins" && count(Math.round(best.total / best.mean), "answer");
  const parts = [
    lists ?? answers,
    mode && `${mode} mode`,
    maxGuesses && count(maxGuesses, "guess"),
  ];
  return parts.filter(Boolean).join(" · ");
}
