/** Drill: the page shows a position, and the player names the word. */

import { deckOf } from "../drill/deck.js";
import { ANY, isJustAsGood, isRight, lessonText } from "../drill/marking.js";
import { nextQuestion, recordReply } from "../drill/schedule.js";
import { storeOf } from "../drill/store.js";
import { capitals, count, lengthOf, numberText } from "../game/words.js";
import { likeliestList } from "../play/words-left.js";
import { announce, fill, h, reveal } from "../ui/dom.js";
import { freeNoun } from "../ui/names.js";
import { button, form, hint, notice, paragraph, wordField } from "../ui/parts.js";
import { emptyTiles, tiles } from "../ui/tiles.js";
import { ProgressPanel } from "./progress.js";

/** @import { Question } from "../drill/deck.js" */
/** @import { Reply } from "../drill/marking.js" */
/** @import { StrategyContext } from "./view.js" */

/** @param {StrategyContext} context */
export function drillView(context) {
  const { element } = new Drill(context);
  // Ready for typing, unless that would raise a phone's keyboard or interrupt the chooser.
  if (matchMedia("(hover: hover)").matches && !document.activeElement?.matches("select")) {
    queueMicrotask(() => element.querySelector("input")?.focus());
  }
  return element;
}

class Drill {
  #heading = h("h2");
  #board = h("div", { class: "board" });
  #messages = h("div", { class: "messages" });
  #field = wordField("Your word", { enterkeyhint: "go" });
  #send = h("button", { class: "button primary" });
  #helpers = h("div", { class: "actions" });
  /** @type {Question | null} Null while the reply to it is shown. */
  #question = null;
  #context;
  #progress;

  /** @param {StrategyContext} context */
  constructor(context) {
    const { strategy, library } = context;
    const { game } = strategy;
    this.#context = context;
    this.#progress = new ProgressPanel(strategy, library, () => this.#ask());
    const isCard = strategy.plan.kind === "sheet";
    fill(
      this.#helpers,
      isCard && button("Any that fits", () => this.#reply(ANY)),
      button("Show me", () => this.#reply(null)),
    );
    const task = isCard
      ? `The card's word, or else ${game.id.habit ? "one that fits, by the habit" : `any ${freeNoun(game.id)} that fits`}`
      : "The tree's word";
    const prompt = h("header", { class: "prompt" }, this.#heading, hint(task));
    // The field outlives each question, so that a phone keeps its keyboard open.
    const reply = form(() => this.#onSubmit(), this.#field, this.#send);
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
    const { strategy } = this.#context;
    const question = nextQuestion(deckOf(strategy), storeOf(strategy).load());
    this.#question = question;
    const ask = question.isFork ? "Stop, or go on? What do you play" : "What do you play";
    fill(this.#heading, question.isFork ? "Stop, or go on?" : "What do you play?");
    const rows = question.after.map(tiles);
    fill(this.#board, rows, emptyTiles(strategy.game.length));
    fill(this.#messages);
    this.#field.value = "";
    this.#send.textContent = "Check";
    this.#helpers.hidden = false;
    this.#progress.update();
    announce(`${ask} after ${rows.map((row) => row.ariaLabel).join("; ") || "no guesses"}?`);
  }

  #onSubmit() {
    const { game } = this.#context.strategy;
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

  /** @param {Reply} reply */
  async #reply(reply) {
    const { strategy, library, signal } = this.#context;
    const question = /** @type {Question} */ (this.#question);
    const { after, answers, play, share } = question;
    const { game } = strategy;
    if (this.element.ariaBusy === "true") return;
    const isOwn = isRight(strategy, question, reply);
    let isEqual = false;
    if (!isOwn && typeof reply === "string" && strategy.plan.kind === "tree") {
      this.element.ariaBusy = "true";
      fill(this.#messages, hint(`Checking ${capitals(reply)}…`));
      isEqual = await isJustAsGood(strategy, question, reply, signal);
      this.element.ariaBusy = "false";
      if (signal.aborted || question !== this.#question) return;
    }
    const progress = storeOf(strategy).load();
    recordReply(progress, question, isOwn || isEqual);
    storeOf(strategy).save(progress);
    library.keepCopy(strategy);

    const [likeliest = answers[0]] = game.likeliestFirst(strategy.namedPicksAt(question));
    const shown = isOwn && typeof reply === "string" ? reply : likeliest;
    fill(this.#board, after.map(tiles), tiles({ guess: shown, pattern: "" }));
    const mark = isOwn ? "Right. " : isEqual ? "Just as good. " : reply ? "No. " : "";
    const title = mark + lessonText(strategy, question, reply);
    const odds = Math.round(1 / share);
    const often = odds > 1 ? `You meet this in about 1 game in ${numberText(odds)}.` : "";
    const left = count(answers.length, game.id.net ? "word" : "answer");
    const rarity = share > 0 ? often : "Only an answer that is off the list leads here.";
    const detail = paragraph(`${left} left. ${rarity}`);
    const words = !play && likeliestList(game, answers);
    fill(this.#messages, notice(isOwn || isEqual ? "good" : "bad", title, detail, words));
    announce(title);
    this.#question = null;
    this.#send.textContent = "Next";
    if (this.#helpers.contains(document.activeElement)) this.#send.focus();
    this.#helpers.hidden = true;
    this.#progress.update();
    // A long list of words may run off the screen, but the verdict and its rows must not.
    reveal(this.#messages, this.#board, this.#messages.querySelector(".notice-title"));
  }
}
