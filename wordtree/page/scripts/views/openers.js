/** Openers: does my opener win, and how does it rank? */

import { capitals, cleanWord, count, lengthOf, numberText } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { figureList, hint, notice, panel, wordField } from "../ui/parts.js";
import { meansPlot } from "./means-plot.js";
import { OpenerTable } from "./opener-table.js";

/** @import { Opener, Table } from "../files/library.js" */
/** @import { Context } from "./view.js" */

/** @param {Context & {table: Table}} context */
export function openersView({ table, address, remember }) {
  const { openers } = table;
  const winners = openers.filter(({ verdict }) => verdict === "wins");
  const proven = winners.filter(({ optimal }) => optimal).length;
  const field = wordField("Find an opener", { type: "search" });
  const answer = h("div", { "aria-live": "polite" });
  const plot = h("div");
  const explain = (/** @type {string} */ word) => {
    const found = openers.find((opener) => opener.word === word);
    if (found) fill(answer, verdictNotice(table, found, winners));
    else if (lengthOf(word) < lengthOf(openers[0].word)) fill(answer);
    else fill(answer, notice("plain", `${capitals(word)} is not in this table.`));
    const marked = found?.verdict === "wins" ? found : undefined;
    fill(plot, winners.length > 0 && meansPlot(winners, marked));
    rows.mark(word);
    remember({ word });
  };
  const rows = new OpenerTable((word) => {
    explain(word);
    answer.scrollIntoView({ block: "nearest" });
  });
  const search = () => {
    const word = cleanWord(field.value);
    const matches = openers.filter((opener) => opener.word.includes(word));
    rows.show(matches[0]?.word === word ? openers : matches); // A whole word, among its neighbours.
    explain(word);
  };
  field.addEventListener("input", search);
  field.value = address.word;
  queueMicrotask(search); // The table can scroll only once it is in the page.

  const key = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {number} */ n) =>
    n > 0 && h("span", { class: `key ${kind}` }, `${numberText(n)} ${label}`);
  const keys = [
    key("proven", "proven optimal", proven),
    key("bounded", "upper bounds", winners.length - proven),
  ];
  const bounds =
    "≤ marks the first winning tree that was found. The opener's optimum may be lower.";
  return h(
    "div",
    { class: "openers" },
    h(
      "div",
      { class: "stack" },
      tally(openers),
      panel(`Does my opener win${modeText(table)}?`, field, answer),
      winners.length > 0 && panel("Winners by their mean", plot, hint(keys)),
    ),
    h("div", { class: "stack" }, rows.element, proven < winners.length && hint(bounds)),
  );
}

/** @param {Table} table */
function modeText({ mode }) {
  return mode ? ` in ${mode} mode` : "";
}

/** @param {Opener[]} openers */
function tally(openers) {
  const [wins, loses, undecided] = ["wins", "loses", "undecided"].map(
    (kind) => openers.filter(({ verdict }) => verdict === kind).length,
  );
  /** @type {[string, number][]} */
  const figures = [
    ["Openers", openers.length],
    ["Win", wins],
    ["Lose", loses],
  ];
  if (undecided > 0) figures.push(["Undecided", undecided]);
  return figureList(figures.map(([label, number]) => [label, numberText(number)]));
}

/**
 * @param {Table} table
 * @param {Opener} opener
 * @param {Opener[]} winners
 */
function verdictNotice(table, { word, verdict, rank, mean, worst, optimal }, winners) {
  const say = (/** @type {string} */ text) => h("p", {}, text);
  const name = capitals(word);
  if (verdict === "undecided") {
    return notice("warning", `${name} is undecided.`, say("The batch has not settled it yet."));
  }
  if (verdict === "loses") {
    const limit = table.maxGuesses ? count(table.maxGuesses, "guess") : "the guess limit";
    const reason = `No tree that opens with it finds every answer within ${limit}.`;
    return notice("bad", `${name} loses${modeText(table)}.`, say(reason));
  }
  const open = table.openers.filter((other) => other.verdict !== "loses" && !other.optimal).length;
  const place = `It ranks ${numberText(rank)} of ${count(winners.length, "winner")}`;
  const figures = `a mean of ${mean.toFixed(4)} guesses and a worst case of ${worst}`;
  const detail = optimal
    ? `${place}. Its optimal tree has ${figures}.`
    : `${place} by the first winning tree found, which has ${figures}. Its optimum may rank higher.`;
  const caveat = `The table has no optimum for ${count(open, "opener")}, so the rank is by the trees found so far.`;
  const title = `${name} wins${modeText(table)}.`;
  return notice("good", title, say(detail), optimal && open > 0 && hint(caveat));
}
