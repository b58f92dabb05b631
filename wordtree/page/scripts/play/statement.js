/** An outlook in plain words. Nothing is said unless it is proved, nor without its condition. */

import { capitals, count, numberText } from "../game/words.js";
import { freeNoun, playedText, riskText, setNoun } from "../ui/names.js";
import { notice, paragraph } from "../ui/parts.js";
import { whyMisfit } from "./reasons.js";
import { conditionText, habitText, stopText, wordsText } from "./terms.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Chances } from "../search/adviser.js" */
/** @import { Outlook } from "./outlook.js" */
/** @import { Spoilers } from "./spoilers.js" */

/** @typedef {Parameters<typeof notice>[0]} Tone */
/** @typedef {[Tone, string, ...(string | false | null)[]]} Saying A title, and sentences. */

const ON_THE_LIST = "if the answer is on the list";
const GAVE_UP = "The search gave up, so nothing is promised.";
const ONLY_IF_NEW = "As your last guess, it wins only if the game has picked a new word.";

export class Statements {
  /**
   * @param {Outlook} outlook
   * @param {Spoilers} spoilers
   */
  constructor(outlook, spoilers) {
    const { game, moves, words } = outlook.advice;
    this.outlook = outlook;
    this.advice = outlook.advice;
    this.condition = conditionText(game, moves, words);
    this.hidesWords = spoilers.hides("words");
    this.hidesSuggestion = spoilers.hides("suggestion");
  }

  /** The one notice about the position. Null where there is nothing to decide. */
  ofPosition() {
    const { strategy, state, moves } = this.advice;
    if (strategy && this.outlook.riskyOpener) {
      const risk = riskText(strategy).replace(/^./, (first) => first.toLowerCase());
      const condition = strategy.figures.risk > 0 ? `, ${ON_THE_LIST}` : "";
      const how = `That is with ${playedText(strategy.game)}. The page will warn you of a trap.`;
      return said("statement", ["warning", `This card ${risk}${condition}.`, how]);
    }
    const saying = this.#verdictSaying();
    const stop = strategy && state !== "alone" && stopText(strategy, moves);
    return saying && said("statement", [...saying, stop, this.#strategyText()]);
  }

  /**
   * A notice of whether this word is safe, and if not, of its odds. Null if the other has said so.
   * @param {string} guess
   */
  ofGuess(guess) {
    const { verdict, isThinking, riskyOpener } = this.outlook;
    const { strategy, state, left, choices } = this.advice;
    const isNamed = guess === verdict?.guess && verdict.wins !== null && !this.hidesSuggestion;
    if (left <= 0 || isThinking || guess === riskyOpener || isNamed) return null;
    const isGuided = strategy && (state === "told" || state === "free");
    const leaves = isGuided && !choices.includes(guess) && `It leaves the ${strategy.noun}.`;
    return said("trial", [...this.#trialSaying(guess), leaves]);
  }

  /** @returns {Saying | null} */
  #verdictSaying() {
    const { verdict, sure, isThinking, bestFound } = this.outlook;
    const { game, words, left } = this.advice;
    if (left <= 0) {
      const limit = `The limit is ${count(game.maxGuesses, "guess")}.`;
      return ["bad", "This game is lost.", limit, "You can go on to the answer."];
    }
    const name = verdict && !this.hidesSuggestion && capitals(verdict.guess);
    const more = (verdict?.chances?.among ?? 0) - words.length;
    const keeps = name && more > 0 && `${name} also keeps ${count(more, "off-list word")} safe.`;
    if (sure) {
      const noun = sure === "accepted" ? "word" : setNoun(game.id.net);
      return ["good", `Any ${noun} that fits wins, ${this.condition}.`, keeps];
    }
    if (isThinking) return ["plain", "Thinking…"];
    if (!verdict) return null;
    const { wins, trap, chances, needsProbe, unsafe } = verdict;
    const forced = `A win can be forced${name ? ` with ${name}` : ""}`;
    if (wins) {
      const probe = needsProbe && "No word that fits is safe.";
      return ["good", `${forced}, ${this.condition}.`, probe, keeps];
    }
    if (chances && this.#findsEveryAnswer(chances)) {
      const which = this.hidesWords ? "" : `: ${wordsText(unsafe)}`;
      const risk = `${count(unsafe.length, "unlisted word")} could still be lost${which}.`;
      return ["good", `${forced}, ${ON_THE_LIST}.`, unsafe.length > 0 && risk];
    }
    const odds = chances && `${name || "The suggestion"} ${this.#chancesText(chances)}.`;
    if (wins === null || !odds) return ["warning", "Undecided.", GAVE_UP, odds];
    const which = this.hidesWords ? `${trap.length} of the words` : wordsText(trap);
    const all = trap.length === 2 ? "both" : "all";
    const why = `No win is certain: ${which} can't ${all} be found in ${count(left, "guess")}.`;
    const isUnbeaten = chances.found < chances.weight && bestFound <= chances.found;
    const best = `No word ${chances.isBest ? "is" : "was found to be"} better.`;
    return [toneOf(chances), odds, why, isUnbeaten && best];
  }

  /**
   * @param {string} guess
   * @returns {Saying}
   */
  #trialSaying(guess) {
    const { left, moves } = this.advice;
    const name = capitals(guess);
    const trial = this.outlook.trialOf(guess);
    if (!trial) return ["plain", `Checking ${name}…`];
    if (trial.wins === null) return ["warning", `${name} is undecided.`, GAVE_UP];
    if (trial.wins) {
      return ["good", `${name} is safe, ${this.condition}.`, "A win can still be forced after it."];
    }
    const rest = left > 1 ? `only ${count(left - 1, "guess")}` : "no guess";
    const isTold = trial.trap.length > 0 && !this.hidesWords;
    const why = isTold && `It could leave ${wordsText(trial.trap)}, with ${rest} left.`;
    const chances = this.outlook.chancesOf(guess);
    if (!chances) {
      const wait = this.outlook.isOpen(guess) && "Working out its odds…";
      return ["warning", `${name} is not safe.`, why, wait];
    }
    // Only a last guess can find none of the likeliest words.
    if (chances.found === 0) {
      const misfit = whyMisfit(guess, moves);
      return misfit
        ? ["bad", `${name} can't be the answer, as ${misfit}. This is your last guess.`]
        : ["bad", `${name} fits, but is not on the list. ${ONLY_IF_NEW}`];
    }
    if (this.#findsEveryAnswer(chances)) {
      return ["good", `${name} is safe, ${ON_THE_LIST}.`, "An unlisted word could be lost.", why];
    }
    return [toneOf(chances), `${name} is not safe, but ${this.#chancesText(chances)}.`, why];
  }

  /** @param {Chances} chances They are of the listed answers, if any of those fit. */
  #findsEveryAnswer({ found, weight }) {
    return found === weight && this.advice.answers.length > 0;
  }

  /**
   * Such as "wins 75% of games from here, if the answer is on the list".
   * @param {Chances} chances
   */
  #chancesText({ among, weight, found, isBest }) {
    const { game, words, answers } = this.advice;
    const likeliest = among > 1 ? `one of the ${numberText(among)} likeliest` : "the likeliest";
    const part = answers.length > 0 ? ON_THE_LIST : `if the answer is ${likeliest}`;
    const condition = among === words.length ? this.condition : part;
    if (found === weight) return `wins ${condition}`;
    const least = isBest && game.guesses ? "" : "at least ";
    return `wins ${least}${flooredPercent(found / weight)} of games from here, ${condition}`;
  }

  /** A sentence on what the strategy does from here, or false if there is nothing to add. */
  #strategyText() {
    const { game, strategy, state, left, canLose, lost, words, moves, choices } = this.advice;
    const { sure } = this.outlook;
    if (!strategy || left <= 0) return false;
    if (state === "alone") return departureText(strategy, moves);
    if (lost.length > 0) {
      const which = this.hidesWords ? numberText(lost.length) : wordsText(lost);
      return `The tree goes on to lose ${which}.`;
    }
    if (state === "told") {
      if (canLose) return "By the card alone, you can still lose from here.";
      return sure && !words.includes(choices[0]) && `So does the ${strategy.noun}'s word.`;
    }
    if (game.id.habit && words.length > 1) {
      const isHidden = this.hidesWords || this.hidesSuggestion;
      const picks = isHidden ? "" : habitText(strategy, game.positionAfter(moves));
      return `The card leaves this choice to you${canLose ? ", and can lose" : ""}. ${picks}`.trim();
    }
    const free = `any ${freeNoun(game.id)} that fits`;
    if (canLose) return `The card lets you pick ${free}, which can lose.`;
    if (words.length === 1 || sure === "accepted") return false;
    return `The card leaves this choice to you: ${free} will do.`;
  }
}

/**
 * A share as a percentage that is rounded down, so that it never promises too much.
 * @param {number} share
 */
function flooredPercent(share) {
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

/**
 * Where the moves have left the strategy, or false if they have not.
 * @param {Strategy} strategy
 * @param {Move[]} moves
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
  const element = notice(tone, title, text !== "" && paragraph(text));
  element.classList.add(role);
  return element;
}
