/** Telling a player that a strategy which they have used has changed, or is gone. */

import { deckOf } from "../drill/deck.js";
import { LEARNT_STREAK } from "../drill/schedule.js";
import { storeOf } from "../drill/store.js";
import { capitals, count, numberText } from "../game/words.js";
import { addressText } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { titleText } from "../ui/names.js";
import { hint, paragraph, stack } from "../ui/parts.js";
import { tiles } from "../ui/tiles.js";

/** @import { Question } from "../drill/deck.js" */
/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * What there is to say of this strategy above a view, if anything.
 * @param {Library} library
 * @param {Strategy} strategy
 */
export function upgradeNotice(library, strategy) {
  if (strategy.formerFile) return earlierNotice(library, strategy);
  const used = library
    .predecessorsOf(strategy)
    .filter((earlier) => earlier.plan.kind === "sheet" || storeOf(earlier).hasOwn)
    .sort((a, b) => storeOf(b).load().turn - storeOf(a).load().turn);
  return used.length > 0 ? changeNotice(strategy, used[0]) : null;
}

/**
 * For each strategy that the player has used and that has no successor, a line that leads to it.
 * @param {Library} library
 */
export function goneHints({ strategies }) {
  return strategies
    .filter(({ file, formerFile }) => file === formerFile)
    .map((gone) =>
      hint(
        link(gone, titleText(gone.choice)),
        " no longer comes with the page, but is kept for you.",
      ),
    );
}

/**
 * @param {Library} library
 * @param {Strategy} earlier
 */
function earlierNotice({ strategies }, earlier) {
  const successor = strategies.find((s) => !s.formerFile && s.file === earlier.formerFile);
  const { noun } = earlier;
  const kept =
    "This browser keeps it, with your games and progress, until you remove it under File. ";
  const title = successor
    ? `This is an earlier version of the ${noun}.`
    : `This ${noun} no longer comes with the page.`;
  const detail = hint(kept, successor && link(successor, `See today's ${successor.noun}`));
  return folded(title, detail);
}

/**
 * A notice of what has changed. Null once the player has drilled on and relearnt all of that.
 * @param {Strategy} strategy
 * @param {Strategy} earlier
 */
function changeNotice(strategy, earlier) {
  const [deck, old] = [deckOf(strategy), deckOf(earlier)];
  const [now, then] = [storeOf(strategy).load(), storeOf(earlier).load()];
  const isCard = strategy.plan.kind === "sheet";
  // A card is learnt whole, perhaps from paper. Of a tree, a player knows only what was drilled.
  const known = old.told.filter(({ key }) => isCard || then.scores.has(key));
  const isNews = (/** @type {Question} */ { key, play }) =>
    play !== old.plays.get(key) && (isCard || then.scores.has(key));
  const again = deck.told
    .filter(isNews)
    .filter(({ key }) => (now.scores.get(key)?.streak ?? 0) < LEARNT_STREAK);
  if (again.length === 0 && now.turn > then.turn) return null;
  const dropped = known.filter(({ key }) => !deck.plays.has(key));
  const same = known.filter(({ key, play }) => play === deck.plays.get(key));
  const unit = isCard ? "entry" : "position";
  const was = (/** @type {Question} */ { key }) =>
    old.plays.has(key) ? `was ${capitals(old.plays.get(key) ?? "")}` : "new";
  return folded(
    `This ${strategy.noun} has changed: ${count(again.length, unit)} to learn again.`,
    paragraph(
      `It plays the same word in ${numberText(same.length)} of your ${count(known.length, unit)}, and your progress there is kept.`,
    ),
    again.length > 0 && [h("h3", {}, "To learn again"), entryList(again, "again", was)],
    dropped.length > 0 && [
      h("h3", {}, "No longer needed"),
      entryList(dropped, "dropped", () => ""),
    ],
    hint(link(earlier, `The earlier ${earlier.noun}`), " is kept until you remove it under File."),
  );
}

/**
 * @param {Question[]} questions
 * @param {string} kind
 * @param {(question: Question) => string} remark
 */
function entryList(questions, kind, remark) {
  const items = questions.map((question) => {
    const word = h("strong", {}, capitals(question.play ?? ""));
    return h("li", {}, question.after.map(tiles), h("span", {}, word, ` ${remark(question)}`));
  });
  return h("ul", { class: `changes ${kind}` }, items);
}

/**
 * A notice of one line, which unfolds.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
function folded(title, ...children) {
  const body = stack(...children);
  return h("details", { class: "upgrade narrow" }, h("summary", {}, title), body);
}

/**
 * @param {Strategy} strategy
 * @param {string} label
 */
function link({ file, plan }, label) {
  const view = plan.kind === "sheet" ? "card" : "drill";
  return h("a", { href: addressText({ view, file }) }, label);
}
