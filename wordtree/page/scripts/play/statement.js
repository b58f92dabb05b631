/** An outlook in plain words. Nothing is said unless it is proved, nor without its condition. */

import { capitals, count, numberText } from "../game/words.js";
import { h } from "../ui/dom.js";
import { freeNoun, playedText, riskText, setNoun } from "../ui/names.js";
import { notice } from "../ui/parts.js";
import { whyMisfit } from "./reasons.js";
import { conditionText, habitText, stopText, wordsText } from "./terms.js";

/** @import { Strategy } from "../game/strategy.js" */
/** @import { Chances } from "../search/adviser.js" */
/** @import { Outlook } from "./outlook.js" */
/** @import { Spoilers } from "./spoilers.js" */

/** @typedef {Parameters<typeof notice>[0]} Tone */
/** @typedef {[Tone, string, ...(string | false | null)[]]} Saying A title, and sentences. */

const ON_THE_LIST = "if the answer is on the list";
const GAVE_UP = "The search gave up, so nothing is promised.";

/**
 * The one statement about the position. Null where there is nothing to decide.
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 */
export function statement(outlook, strategy, spoilers) {
  if (strategy && outlook.riskyOpener) {
    const risk = riskText(strategy).replace(/^./, (first) => first.toLowerCase());
    const condition = strategy.figures.risk > 0 ? ", if the answer is on the list" : "";
    const how = `That is with ${playedText(strategy.game)}. The page will warn you of a trap.`;
    return said("statement", ["warning", `This card ${risk}${condition}.`, how]);
  }
  const saying = verdictSaying(outlook, spoilers);
  const { state, moves } = outlook.advice;
  const stop = strategy && state !== "alone" && stopText(strategy, moves);
  return saying && said("statement", [...saying, stop, strategyText(outlook, strategy, spoilers)]);
}

/**
 * Is the word in the row safe, and if not, what are its odds? Null if the statement has said so.
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 * @param {string} guess
 */
export function trialStatement(outlook, strategy, spoilers, guess) {
  const { advice, verdict } = outlook;
  const isNamed = guess === verdict?.guess && verdict.wins !== null;
  if (advice.left <= 0 || outlook.isThinking || guess === outlook.riskyOpener) return null;
  if (isNamed && !spoilers.hides("suggestion")) return null;
  const isGuided = strategy && (advice.state === "told" || advice.state === "free");
  const leaves = isGuided && !advice.choices.includes(guess) && `It leaves the ${strategy.noun}.`;
  return said("trial", [...trialSaying(outlook, spoilers, guess), leaves]);
}

/**
 * @param {Outlook} outlook
 * @param {Spoilers} spoilers
 * @returns {Saying | null}
 */
function verdictSaying(outlook, spoilers) {
  const { game, advice, verdict, sure } = outlook;
  const { words, left } = advice;
  if (left <= 0) {
    const limit = `The limit is ${count(game.maxGuesses, "guess")}.`;
    return ["bad", "This game is lost.", limit, "You can go on to the answer."];
  }
  const name = verdict && !spoilers.hides("suggestion") && capitals(verdict.guess);
  const more = (verdict?.chances?.among ?? 0) - words.length;
  const keeps = name && more > 0 && `${name} also keeps ${count(more, "off-list word")} safe.`;
  const condition = conditionOf(outlook);
  if (sure) {
    const noun = sure === "accepted" ? "word" : setNoun(game.id.net);
    return ["good", `Any ${noun} that fits wins, ${condition}.`, keeps];
  }
  if (outlook.isThinking) return ["plain", "Thinking…"];
  if (!verdict) return null;
  const { wins, trap, chances, needsProbe } = verdict;
  if (wins) {
    const title = `A win can be forced${name ? ` with ${name}` : ""}, ${condition}.`;
    return ["good", title, needsProbe && "No word that fits is safe.", keeps];
  }
  if (chances && chances.found === chances.weight && hasListed(outlook)) {
    const title = `A win can be forced${name ? ` with ${name}` : ""}, ${ON_THE_LIST}.`;
    return ["good", title, unsafeText(verdict.unsafe, spoilers)];
  }
  const odds = chances && `${name || "The suggestion"} ${oddsText(outlook, chances)}.`;
  if (wins === null || !odds) return ["warning", "Undecided.", GAVE_UP, odds];
  const which = spoilers.hides("words") ? `${trap.length} of the words` : wordsText(trap);
  const all = trap.length === 2 ? "both" : "all";
  const why = `No win is certain: ${which} can't ${all} be found in ${count(left, "guess")}.`;
  const isBeaten = outlook.bestFound > chances.found;
  const best =
    chances.found < chances.weight && !isBeaten && (chances.isBest ? "is" : "was found to be");
  return [toneOf(chances), odds, why, best && `No word ${best} better.`];
}

/**
 * @param {Outlook} outlook
 * @param {Spoilers} spoilers
 * @param {string} guess
 * @returns {Saying}
 */
function trialSaying(outlook, spoilers, guess) {
  const [name, trial, chances] = [
    capitals(guess),
    outlook.trialOf(guess),
    outlook.chancesOf(guess),
  ];
  if (!trial) return ["plain", `Checking ${name}…`];
  if (trial.wins === null) return ["warning", `${name} is undecided.`, GAVE_UP];
  if (trial.wins) {
    const title = `${name} is safe, ${conditionOf(outlook)}.`;
    return ["good", title, "A win can still be forced after it."];
  }
  const { left } = outlook.advice;
  const rest = left > 1 ? `only ${count(left - 1, "guess")}` : "no guess";
  const isTold = trial.trap.length > 0 && !spoilers.hides("words");
  const why = isTold && `It could leave ${wordsText(trial.trap)}, with ${rest} left.`;
  if (!chances) {
    const wait = outlook.isOpen(guess) && "Working out its odds…";
    return ["warning", `${name} is not safe.`, why, wait];
  }
  if (chances.found === 0) return ["bad", hopelessText(outlook, guess)];
  if (chances.found === chances.weight && hasListed(outlook)) {
    return ["good", `${name} is safe, ${ON_THE_LIST}.`, "An unlisted word could be lost.", why];
  }
  return [toneOf(chances), `${name} is not safe, but ${oddsText(outlook, chances)}.`, why];
}

/**
 * Of a guess that finds none of the likeliest words. Only a last guess can do that.
 * @param {Outlook} outlook
 * @param {string} guess
 */
function hopelessText({ advice }, guess) {
  const name = capitals(guess);
  const misfit = whyMisfit(guess, advice.moves);
  if (misfit) return `${name} can't be the answer, as ${misfit}. This is your last guess.`;
  return `${name} fits, but is not on the list. As your last guess, it wins only if the game has picked a new word.`;
}

/**
 * @param {string[]} words Those off the list that could be lost.
 * @param {Spoilers} spoilers
 */
function unsafeText(words, spoilers) {
  const unlisted = count(words.length, "unlisted word");
  const which = spoilers.hides("words") ? "" : `: ${wordsText(words)}`;
  return words.length > 0 && `${unlisted} could still be lost${which}.`;
}

/** @param {Outlook} outlook */
function hasListed({ game, advice }) {
  return game.answersAmong(advice.words).length > 0;
}

/**
 * Such as "wins 3 games in 4 from here, if the answer is on the list".
 * @param {Outlook} outlook
 * @param {Chances} chances
 */
function oddsText(outlook, { among, weight, found, isBest }) {
  const likeliest = among > 1 ? `one of the ${numberText(among)} likeliest` : "the likeliest";
  const isAll = among === outlook.advice.words.length;
  const part = hasListed(outlook) ? ON_THE_LIST : `if the answer is ${likeliest}`;
  const condition = isAll ? conditionOf(outlook) : part;
  if (found === weight) return `wins ${condition}`;
  const least = isBest && outlook.game.guesses ? "" : "at least ";
  return `wins ${least}${shareText(found / weight)} of games from here, ${condition}`;
}

/**
 * It is rounded down, so that it never promises too much.
 * @param {number} share
 */
function shareText(share) {
  const maximumFractionDigits = share > 0.9 ? 1 : 0;
  const rounding = { maximumFractionDigits, roundingMode: /** @type {const} */ ("floor") };
  return share.toLocaleString("en", { style: "percent", ...rounding });
}

/**
 * @param {Chances} chances
 * @returns {Tone}
 */
function toneOf({ found, weight }) {
  return 2 * found > weight ? "warning" : "bad";
}

/** @param {Outlook} outlook */
function conditionOf({ game, advice }) {
  return conditionText(game, advice.moves, advice.words);
}

/**
 * @param {Outlook} outlook
 * @param {Strategy | null} strategy
 * @param {Spoilers} spoilers
 */
function strategyText({ advice, game, sure }, strategy, spoilers) {
  if (!strategy || advice.left <= 0) return false;
  const [{ state, canLose, lost, words, moves, choices }, noun] = [advice, strategy.noun];
  if (state === "alone") return departureText(strategy, moves);
  if (lost.length > 0) {
    const which = spoilers.hides("words") ? numberText(lost.length) : wordsText(lost);
    return `The tree goes on to lose ${which}.`;
  }
  if (canLose && state === "told") return "By the card alone, you can still lose from here.";
  if (state === "free" && game.id.habit && words.length > 1) {
    const picks =
      spoilers.hides("words") || spoilers.hides("suggestion")
        ? ""
        : habitText(strategy, game.positionAfter(moves));
    return `The card leaves this choice to you${canLose ? ", and can lose" : ""}. ${picks}`.trim();
  }
  if (canLose) return `The card lets you pick any ${freeNoun(game.id)} that fits, which can lose.`;
  if (state === "told" && sure && !words.includes(choices[0])) return `So does the ${noun}'s word.`;
  if (state !== "free" || words.length === 1 || sure === "accepted") return false;
  return `The card leaves this choice to you: any ${freeNoun(game.id)} that fits will do.`;
}

/**
 * @param {Strategy} strategy
 * @param {import("../game/rules.js").Move[]} moves
 */
function departureText(strategy, moves) {
  const turn = strategy.rowsFollowed(moves);
  if (turn === moves.length) return false;
  const [noun, told] = [strategy.noun, strategy.guessAfter(moves.slice(0, turn))];
  const word = told ? capitals(told) : `a ${freeNoun(strategy.game.id)} that fits`;
  return `You have left the ${noun}, which plays ${word} in row ${turn + 1}.`;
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
