/** Drill: the page shows a position, and the player names the word. */

import { deckOf } from "../drill/deck.js";
import { nextQuestion, record } from "../drill/schedule.js";
import { storeOf } from "../drill/store.js";
import { fitting, freeWords } from "../game/position.js";
import { capitals, count, lengthOf, numberText } from "../game/words.js";
import { conditionText, planNoun } from "../play/terms.js";
import { likeliestList } from "../play/words-left.js";
import { announce, fill, h, reveal } from "../ui/dom.js";
import { freeNoun } from "../ui/names.js";
import { button, form, hint, notice, wordField } from "../ui/parts.js";
import { emptyTiles, tiles } from "../ui/tiles.js";
import { ProgressPanel } from "./progress.js";

/** @import { Question } from "../drill/deck.js" */
/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

/** The reply that this position has no entry. */
const ANY = Symbol("any answer that fits");

/** @param {StrategyContext} context */
export function drillView({ strategy, library }) {
  const { element } = new Drill(strategy, library);
  // Ready for typing, unless that would raise a phone's keyboard or interrupt the chooser.
  if (matchMedia("(hover: hover)").matches && !document.activeElement?.matches("select")) {
    queueMicrotask(() => element.querySelector("input")?.focus());
  }
  return element;
}

class Drill {
  #board = h("div", { class: "board" });
  #messages = h("div", { class: "messages" });
  #field = wordField("Your word", { enterkeyhint: "go" });
  #send = h("button", { class: "button primary" });
  #helpers = h("div", { class: "actions" });
  /** @type {Question | null} Null while the reply to it is shown. */
  #question = null;
  #strategy;
  #library;
  #deck;
  #store;
  #progress;

  /**
   * @param {Strategy} strategy
   * @param {Library} library
   */
  constructor(strategy, library) {
    const { game } = strategy;
    this.#strategy = strategy;
    this.#library = library;
    this.#deck = deckOf(strategy);
    this.#store = storeOf(this.#deck);
    this.#progress = new ProgressPanel(strategy, library, () => this.#ask());
    const isCard = strategy.plan.kind === "sheet";
    fill(
      this.#helpers,
      isCard && button("Any that fits", () => this.#reply(ANY)),
      button("Show me", () => this.#reply(null)),
    );
    const task = isCard
      ? `The card's word, or else any ${freeNoun(game.id)} that fits`
      : "The tree's word";
    const prompt = h("header", { class: "prompt" }, h("h2", {}, "What do you play?"), hint(task));
    // The field outlives each question, so that a phone keeps its keyboard open.
    const reply = form({ class: "inline" }, () => this.#onSubmit(), this.#field, this.#send);
    this.element = h(
      "div",
      { class: "drill" },
      h("section", { class: "table" }, prompt, this.#board, reply, this.#helpers, this.#messages),
      this.#progress.element,
    );
    this.#field.addEventListener("input", () => {
      const typed = emptyTiles(game.length, game.spelt(this.#field.value));
      if (this.#question) this.#board.lastChild?.replaceWith(typed);
    });
    // A key that is held down would skip the correction.
    reply.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    this.#ask();
  }

  #ask() {
    const question = nextQuestion(this.#deck, this.#store.load());
    this.#question = question;
    const rows = question.after.map(tiles);
    fill(this.#board, rows, emptyTiles(this.#strategy.game.length));
    fill(this.#messages);
    this.#field.value = "";
    this.#send.textContent = "Check";
    this.#helpers.hidden = false;
    this.#progress.update();
    announce(
      `What do you play after ${rows.map((row) => row.ariaLabel).join("; ") || "no guesses"}?`,
    );
  }

  #onSubmit() {
    const { game } = this.#strategy;
    const [word, { length }] = [game.spelt(this.#field.value), game];
    if (!this.#question) {
      this.#ask();
      reveal(this.#helpers, this.#board);
    } else if (game.isGuess(word)) {
      this.#reply(word);
    } else {
      // A slip of the finger is no miss.
      const isWhole = lengthOf(word) === length;
      const problem = isWhole
        ? `${capitals(word)} is not in the guess list.`
        : `Type ${length} letters.`;
      fill(this.#messages, h("p", { class: "problem" }, problem));
      announce(problem);
      reveal(this.#messages);
    }
    this.#field.focus({ preventScroll: true });
  }

  /** @param {string | typeof ANY | null} reply Null if the player gives up. */
  #reply(reply) {
    const question = /** @type {Question} */ (this.#question);
    const { after, answers, play, share } = question;
    const { game } = this.#strategy;
    const isRight = play
      ? reply === play
      : reply === ANY || freeWords(question).includes(reply ?? "");
    const progress = this.#store.load();
    record(progress, question, isRight);
    this.#store.save(progress);
    this.#library.keepCopy(this.#strategy);

    const [likeliest] = game.likeliestFirst(answers);
    const shown = play ?? (isRight && typeof reply === "string" ? reply : likeliest);
    fill(this.#board, after.map(tiles), tiles({ guess: shown, pattern: "" }));
    const title = `${isRight ? "Right. " : reply ? "No. " : ""}${this.#lesson(question, reply)}`;
    const odds = Math.round(1 / share);
    const often = odds > 1 ? `You meet this in about 1 game in ${numberText(odds)}.` : "";
    const left = count(answers.length, game.id.net ? "word" : "answer");
    const rarity = share > 0 ? often : "Only an answer that is off the list leads here.";
    const detail = h("p", {}, `${left} left. ${rarity}`);
    fill(
      this.#messages,
      notice(isRight ? "good" : "bad", title, detail, !play && likeliestList(game, answers)),
    );
    announce(title);
    this.#question = null;
    this.#send.textContent = "Next";
    if (this.#helpers.contains(document.activeElement)) this.#send.focus();
    this.#helpers.hidden = true;
    this.#progress.update();
    // A long list of words may run off the screen, but the verdict and its rows must not.
    reveal(this.#messages, this.#board, this.#messages.querySelector(".notice-title"));
  }

  /**
   * @param {Question} question
   * @param {string | typeof ANY | null} reply
   */
  #lesson(question, reply) {
    const [{ after, answers, play }, { game }] = [question, this.#strategy];
    if (play) return `The ${planNoun(this.#strategy)} plays ${capitals(play)}.`;
    const noun = freeNoun(game.id);
    const rule = this.#strategy.canLoseFrom(question)
      ? `The card has no entry here. Play any ${noun} that fits, though that can lose.`
      : `Any ${noun} that fits is safe here, ${conditionText(game, after, answers)}.`;
    if (typeof reply !== "string" || freeWords(question).includes(reply)) return rule;
    const fits = fitting([reply], after).length > 0;
    return `${capitals(reply)} ${fits ? `is no ${noun}` : "does not fit"}. ${rule}`;
  }
}
