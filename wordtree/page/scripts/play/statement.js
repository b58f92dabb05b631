/** An outlook in plain words. Nothing here is said unless it has been proved. */

import { capitals, count, numberText } from "../game/words.js";
import { h } from "../ui/dom.js";
import { freeNoun, setNoun } from "../ui/names.js";
import { notice } from "../ui/parts.js";

/** @import { Strategy } from "../game/strategy.js" */
/** @import { Outlook } from "./outlook.js" */
/** @import { Spoilers } from "./spoilers.js" */

/** @typedef {Parameters<typeof notice>[0]} Tone */
/** @typedef {[Tone, string, ...(string | false)[]]} Saying A title, and sentences. */

const WORDS_NAMED = 8;

/**
 * The one statement about the position. Null where there is nothing to decide.
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 */
export function statement(outlook, strategy, spoilers) {
  const saying = verdictSaying(outlook, spoilers);
  return saying && said("statement", [...saying, strategyText(outlook, strategy, spoilers)]);
}

/**
 * Is the word in the row safe? Null if the statement has said so already.
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 * @param {string} guess
 */
export function trialStatement(outlook, strategy, spoilers, guess) {
  const { advice, verdict } = outlook;
  const name = capitals(guess);
  const isGuided = advice.state === "told" || advice.state === "free";
  const leaves =
    isGuided && !advice.choices.includes(guess) && `It leaves the ${strategy?.plan.kind}.`;
  if (advice.left <= 0 || outlook.isThinking) return null;
  if (verdict?.wins === false) {
    return guess === verdict.guess
      ? null
      : said("trial", ["plain", `${name} is not safe, as no word is.`, leaves]);
  }
  if (outlook.isOpen(guess)) return said("trial", ["plain", `Checking ${name}…`, leaves]);
  const trial = outlook.trialOf(guess);
  if (!trial && !spoilers.hides("suggestion")) return null;
  if (!trial || trial.wins) {
    return said("trial", [
      "good",
      `${name} is safe.`,
      "A win can still be forced after it.",
      leaves,
    ]);
  }
  if (trial.wins === null)
    return said("trial", ["warning", `${name} is undecided.`, GAVE_UP, leaves]);
  const left = count(advice.left - 1, "guess");
  const why = spoilers.hides("words")
    ? "After it, no win can be forced."
    : `It could leave ${wordsText(trial.trap)}, with ${advice.left > 1 ? `only ${left}` : "no guess"} left.`;
  return said("trial", ["bad", `${name} is not safe.`, why, leaves]);
}

const GAVE_UP = "The search gave up, so nothing is promised.";

/**
 * @param {Outlook} outlook
 * @param {Spoilers} spoilers
 * @returns {Saying | null}
 */
function verdictSaying({ game, advice, verdict, sure, isThinking }, spoilers) {
  const { words, left } = advice;
  if (left <= 0) {
    const limit = `The limit is ${count(game.maxGuesses, "guess")}.`;
    return ["bad", "This game is lost.", limit, "You can go on to the answer."];
  }
  if (sure) {
    const noun = sure === "accepted" ? "word" : setNoun(game.id.net);
    return ["good", `Any ${noun} that fits wins.`];
  }
  if (isThinking) return ["plain", "Thinking…"];
  if (!verdict) return null;
  const { wins, trap, among, found, isBest, needsProbe } = verdict;
  const name = spoilers.hides("suggestion") ? null : capitals(verdict.guess);
  if (wins) {
    const more = among - words.length;
    return [
      "good",
      `A win can be forced${name ? `, with ${name}` : ""}.`,
      needsProbe && "No word that fits is safe.",
      more > 0 && name !== null && `It also keeps ${count(more, "off-list word")} safe.`,
    ];
  }
  const subject = name ?? "The suggestion";
  const whole = among === words.length ? numberText(among) : `${numberText(among)} likeliest`;
  const odds =
    found === among
      ? `${subject} still wins on the ${among > 1 ? `${whole} words` : "likeliest word"}.`
      : `${subject} finds ${numberText(found)} of the ${whole}: the best odds${isBest ? "" : " found"}.`;
  if (wins === null) return ["warning", "Undecided.", GAVE_UP, found > 0 && odds];
  const which = spoilers.hides("words") ? `${trap.length} of the words` : wordsText(trap);
  const all = trap.length === 2 ? "both" : "all";
  const why = `${which} can't ${all} be found in ${count(left, "guess")}.`;
  return ["bad", "No win can be forced.", why, found > 0 && odds];
}

/**
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 */
function strategyText({ advice, game, sure }, strategy, spoilers) {
  if (!strategy || advice.left <= 0) return false;
  const { state, lost, words, moves, choices } = advice;
  if (state === "alone")
    return !strategy.allows(moves) && `You have left the ${strategy.plan.kind}.`;
  if (lost.length > 0) {
    const which = spoilers.hides("words") ? numberText(lost.length) : wordsText(lost);
    return `The tree goes on to lose ${which}.`;
  }
  if (state === "told" && sure && !words.includes(choices[0])) {
    return `So does the ${strategy.plan.kind}'s word.`;
  }
  if (state !== "free" || words.length === 1 || sure === "accepted") return false;
  return `The sheet leaves this choice to you: any ${freeNoun(game.id)} that fits is safe.`;
}

/**
 * @param {string} role
 * @param {Saying} saying
 */
function said(role, [tone, title, ...sentences]) {
  const text = sentences.filter(Boolean).join(" ");
  const element = notice(tone, title, text !== "" && h("p", {}, text));
  element.classList.add(role);
  return element;
}

/**
 * Such as "BATCH, CATCH and HATCH".
 * @param {string[]} words
 */
function wordsText(words) {
  const names = words.slice(0, WORDS_NAMED).map(capitals);
  if (words.length > WORDS_NAMED) names.push(`${numberText(words.length - WORDS_NAMED)} more`);
  return new Intl.ListFormat("en-GB").format(names);
}
