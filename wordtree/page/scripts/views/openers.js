/** Openers: does my opener win, and how does it rank? */

import { recall, store } from "../files/storage.js";
import {
  capitals,
  cleanWord,
  count,
  lengthOf,
  numberText,
  showTurkish,
  withoutAccents,
} from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { listText, namedNoun } from "../ui/names.js";
import {
  checkbox,
  figureList,
  hint,
  notice,
  panel,
  paragraph,
  stack,
  wordField,
  wordList,
} from "../ui/parts.js";
import { meansPlot } from "./means-plot.js";
import { OpenerTable } from "./opener-table.js";

/** @import { Opener, Table } from "../files/library.js" */
/** @import { Context } from "./view.js" */

const COMMON_ONLY = "wordtree-common-openers";
const MATCHES_SHOWN = 8;

/** @param {Context & {table: Table}} context */
export function openersView({ table, address, remember, library }) {
  const { openers } = table;
  const isTurkish = openers.some(({ word }) => word.includes("ı"));
  showTurkish(isTurkish);
  const winners = openers.filter(({ verdict }) => verdict === "wins");
  const proven = winners.filter(({ optimal }) => optimal).length;
  const field = wordField("Find an opener", { type: "search" });
  const common = openers.filter(({ word }) => library.lists.sets.common.has(word));
  let isCommonOnly = common.length > 0 && recall(COMMON_ONLY) === "yes";
  const answer = h("div", { class: "found", "aria-live": "polite", tabindex: -1 });
  const plot = h("div");
  const length = lengthOf(openers[0].word);
  const isWhole = (/** @type {string} */ word) => lengthOf(word) >= length;
  const explain = (/** @type {string} */ word) => {
    const found = openers.find((opener) => opener.word === word);
    if (found) {
      const filtered = isCommonOnly && hint(filterText(found, common));
      const others = otherVerdicts(table, library.tables, word);
      fill(answer, verdictNotice(table, found, winners), others, filtered);
    } else {
      fill(answer, isWhole(word) && notice("plain", `${capitals(word)} is not in this table.`));
    }
    const marked = found?.verdict === "wins" ? found : undefined;
    fill(plot, winners.length > 0 && meansPlot(winners, marked));
    rows.mark(word);
    remember({ word });
  };
  const rows = new OpenerTable((word, isByKey) => {
    explain(word);
    if (!isByKey) answer.scrollIntoView({ block: "nearest" });
  });
  const search = () => {
    const typed = cleanWord(field.value, isTurkish);
    const word = openers.some((o) => o.word.includes(typed)) ? typed : withoutAccents(typed);
    const shown = isCommonOnly ? common : openers;
    const matches = shown.filter(
      (opener) => opener.word.includes(word) || withoutAccents(opener.word).includes(word),
    );
    const isListed = openers.some((opener) => opener.word === word);
    rows.show(isListed ? shown : matches); // A whole word, among its neighbours.
    explain(word);
    if (word === "" || isListed || (isWhole(word) && matches.length === 0)) return;
    const choose = (/** @type {string} */ chosen) => {
      field.value = chosen;
      search();
      answer.focus({ preventScroll: true }); // The button that had the focus is gone.
    };
    const isInside = (/** @type {string} */ match) => Number(!match.startsWith(word));
    const words = matches.map((opener) => opener.word).sort((a, b) => isInside(a) - isInside(b));
    const best = words.slice(0, MATCHES_SHOWN);
    const tail = words.length > best.length ? ", such as:" : ".";
    const noun = isCommonOnly ? "common opener" : "opener";
    const title = `${count(matches.length, noun)} with ${capitals(word)}${tail}`;
    fill(answer, paragraph(title), best.length > 0 && wordList(best, choose));
  };
  const filter = checkbox("Common words only", isCommonOnly, (isOn) => {
    isCommonOnly = isOn;
    store(COMMON_ONLY, isOn ? "yes" : "no");
    search();
  });
  field.addEventListener("input", () => {
    search();
    answer.scrollIntoView({ block: "nearest" });
  });
  field.value = address.word;
  queueMicrotask(search); // The table can scroll only once it is in the page.

  const key = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {number} */ n) =>
    n > 0 && h("span", { class: `key ${kind}` }, `${numberText(n)} ${label}`);
  const keys = [
    key("proven", "proven optimal", proven),
    key("bounded", "upper bounds", winners.length - proven),
  ];
  const bounds =
    "≤ marks the first winning tree that was found. The optimum may be lower, so it has no rank.";
  return h(
    "div",
    { class: "openers", "--letters": length },
    stack(
      tally(openers),
      panel(`Does my opener win${modeText(table)}?`, field, answer),
      winners.length > 0 && panel("Winners by their mean", plot, hint(keys)),
    ),
    stack(common.length > 0 && filter, rows.element, proven < winners.length && hint(bounds)),
  );
}

/** @param {Table} table */
function modeText({ mode, net }) {
  return (mode ? ` in ${mode} mode` : "") + (net ? ` on any ${namedNoun(net)}` : "");
}

/**
 * What the tables of this mode say where more words must be won, or fewer. In hard mode most
 * openers that win on the listed answers can lose to an unlisted word.
 * @param {Table} table
 * @param {Table[]} tables
 * @param {string} word
 */
function otherVerdicts(table, tables, word) {
  const rules = (/** @type {Table} */ t) => [t.mode, t.maxGuesses, t.vocabulary].join();
  const others = tables.filter((t) => t.mode && rules(t) === rules(table) && t.net !== table.net);
  return others.flatMap((other) => {
    const found = other.openers.find((opener) => opener.word === word);
    if (!found) return [];
    const { verdict, rank } = found;
    const words = other.net ? `any ${namedNoun(other.net)}` : "the listed answers alone";
    const list =
      other.lists && other.lists !== table.lists ? `, with ${listText(other.lists)}` : "";
    const outcome = verdict === "undecided" ? "is undecided" : verdict;
    const place = rank ? `, and ranks ${numberText(rank)}` : "";
    return h("p", { class: "other-verdict" }, `On ${words}${list}, it ${outcome}${place}.`);
  });
}

/**
 * @param {Opener} opener
 * @param {Opener[]} common
 */
function filterText(opener, common) {
  const name = capitals(opener.word);
  if (!common.includes(opener)) return `The table shows common words only, and ${name} is not one.`;
  if (!opener.rank) return "The table shows common words only.";
  const winners = common.filter(({ verdict }) => verdict === "wins");
  const rank = 1 + winners.filter(({ total }) => total < opener.total).length;
  return `Among common words only, it ranks ${numberText(rank)} of ${count(winners.length, "winner")}.`;
}

/** @param {Opener[]} openers */
function tally(openers) {
  const { wins = [], loses = [], undecided } = Object.groupBy(openers, ({ verdict }) => verdict);
  return figureList({
    Openers: openers.length,
    Win: wins.length,
    Lose: loses.length,
    Undecided: undecided?.length ?? false,
  });
}

/**
 * @param {Table} table
 * @param {Opener} opener
 * @param {Opener[]} winners
 */
function verdictNotice(table, { word, verdict, rank, mean, worst, optimal }, winners) {
  const name = capitals(word);
  if (verdict === "undecided") {
    return notice(
      "warning",
      `${name} is undecided.`,
      paragraph("The batch has not settled it yet."),
    );
  }
  if (verdict === "loses") {
    const limit = table.maxGuesses ? count(table.maxGuesses, "guess") : "the guess limit";
    const noun = table.net ? namedNoun(table.net) : "answer";
    const reason = `No tree that opens with it finds every ${noun} within ${limit}.`;
    return notice("bad", `${name} loses${modeText(table)}.`, paragraph(reason));
  }
  const open = table.openers.filter((other) => other.verdict !== "loses" && !other.optimal).length;
  const equals = winners.filter((other) => other.rank === rank && other.word !== word);
  const rival = equals.length === 1 ? capitals(equals[0].word) : count(equals.length, "other");
  const tie = equals.length > 0 ? `, in a tie with ${rival}` : "";
  const place = `It ranks ${numberText(rank)} of ${count(winners.length, "winner")}${tie}`;
  const figures = `a mean of ${mean.toFixed(4)} guesses and a worst case of ${worst}`;
  const detail = optimal
    ? `${place}. Its optimal tree has ${figures}.`
    : `The first winning tree found has ${figures}. That is not proven optimal, so it has no rank.`;
  const caveat = `The table has no optimum for ${count(open, "opener")}, so this rank may yet fall.`;
  const title = `${name} wins${modeText(table)}.`;
  return notice("good", title, paragraph(detail), optimal && open > 0 && hint(caveat));
}
