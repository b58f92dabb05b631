/** Play: the page names a guess, and the player gives it the game's colours. */

import { adviceAfter, nearestMoves, whyUnplayable } from "../game/advice.js";
import { isWon, patternOf } from "../game/rules.js";
import { capitals, cleanWord, count, numberText } from "../game/words.js";
import { ColourRow } from "../ui/colour-row.js";
import { announce, fill, h } from "../ui/dom.js";
import { button, form, hint, notice, panel, wordField, wordList } from "../ui/parts.js";
import { emptyTiles, tiles } from "../ui/tiles.js";

/** @import { Advice } from "../game/advice.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { StrategyContext } from "./view.js" */

/** With a higher guess limit, the board grows as the game goes on. */
const MOST_ROWS = 8;

/** @param {StrategyContext} context */
export function playView(context) {
  return new Play(context).element;
}

class Play {
  element = h("div", { class: "play", tabindex: -1 });
  #messages = h("div", { class: "messages" });
  /** @type {Move[]} */
  #moves = [];
  /** @type {ColourRow | null} Null once the game is won. */
  #row = null;
  /** @type {Strategy} */
  #strategy;
  #remember;

  /** @param {StrategyContext} context */
  constructor({ strategy, address, remember, signal }) {
    this.#strategy = strategy;
    this.#remember = remember;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    for (const move of address.moves) {
      const moves = [...this.#moves, move];
      if (isWon(this.#moves) || !strategy.isGuess(move.guess)) break;
      if (!adviceAfter(strategy, moves)) break;
      this.#moves = moves;
    }
    this.#draw();
  }

  /**
   * @param {Move[]} moves Some word must fit them.
   * @param {string} [chosen] The player's own guess.
   */
  #go(moves, chosen) {
    this.#moves = moves;
    this.#remember({ moves });
    announce(this.#draw(chosen));
    this.element.focus({ preventScroll: true });
    this.element.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
  }

  /** The row keeps its word, which may have been the player's own and is in their game. */
  #undo() {
    this.#go(this.#moves.slice(0, -1), this.#moves.at(-1)?.guess);
  }

  /** @param {Move} move */
  #submit(move) {
    const moves = [...this.#moves, move];
    if (adviceAfter(this.#strategy, moves)) {
      this.#go(moves);
      return;
    }
    const noun = this.#strategy.guesses ? "word" : "listed answer";
    const problem = `No ${noun} gives these colours${moves.length > 1 ? " after the rows above" : ""}.`;
    fill(this.#messages, notice("bad", problem, this.#corrections(moves)));
    announce(problem);
    this.#messages.scrollIntoView({ block: "nearest" });
  }

  /**
   * Returns what a screen reader should say.
   * @param {string} [chosen]
   */
  #draw(chosen) {
    const moves = this.#moves;
    const { length, game } = this.#strategy;
    const advice = /** @type {Advice} */ (adviceAfter(this.#strategy, moves));
    const guess = chosen ?? advice.guess;
    const remarks = this.#remarks(advice, guess);
    const row =
      advice.state === "won" ? null : new ColourRow(guess, () => fill(this.#messages, remarks));
    this.#row = row;
    const empties = Math.min(game.maxGuesses, MOST_ROWS) - moves.length - (row ? 1 : 0);
    const board = h(
      "div",
      { class: "board" },
      moves.map(tiles),
      row?.element,
      Array.from({ length: empties }, () => emptyTiles(length)),
    );
    const [title, detail] = this.#prompt(advice, guess);
    const prompt = h("header", { class: "prompt" }, h("h2", {}, title), hint(detail));
    const panels = row ? [this.#wordsPanel(advice), this.#otherWordPanel()] : this.#recapPanel();
    fill(this.#messages, remarks);
    fill(
      this.element,
      h("section", { class: "table" }, prompt, board, this.#actions()),
      h("div", { class: "stack" }, this.#messages, panels),
    );
    return `${title}. ${detail}. ${this.#messages.querySelector("p")?.textContent ?? ""}`;
  }

  /**
   * @param {Advice} advice
   * @param {string} guess
   */
  #prompt(advice, guess) {
    const [played, limit] = [this.#moves.length, this.#strategy.game.maxGuesses];
    if (advice.state === "won") {
      const title = `${played > limit ? "Found" : "Won"} in ${count(played, "guess")}`;
      const late = played > limit ? `, but the limit is ${limit}` : "";
      return [title, `The answer is ${capitals(guess)}${late}`];
    }
    const turn = `Guess ${played + 1}${played < limit ? ` of ${numberText(limit)}` : ""}`;
    return [`Play ${capitals(guess)}`, `${turn} · ${leftText(advice)}`];
  }

  /**
   * @param {Advice} advice
   * @param {string} guess
   */
  #remarks({ state, words, guess: advised }, guess) {
    const { plan, game } = this.#strategy;
    const remarks = [];
    const say = (/** @type {string} */ text) => h("p", {}, text);
    const unsure = "The guess shown is one that still fits, with no promise of a win.";
    if (state !== "won" && this.#moves.length >= game.maxGuesses) {
      const limit = `The limit is ${count(game.maxGuesses, "guess")}. You can go on to the answer.`;
      remarks.push(notice("bad", "This game is lost.", say(limit)));
    }
    if (state === "unlisted") {
      const title = `No answer of ${game.answers.name} fits.`;
      const reason = `If the colours are right, the answer is off the list. ${unsure}`;
      remarks.push(notice("warning", title, say(reason), this.#corrections(this.#moves)));
    } else if (state === "departed") {
      remarks.push(notice("warning", `You have left the ${plan.kind}.`, say(unsure)));
    } else if (state === "told" ? guess !== advised : state === "free" && !words.includes(guess)) {
      const own = state === "told" ? capitals(advised) : "an answer that fits";
      const back = button(`Play ${capitals(advised)}`, () => this.#go(this.#moves));
      const title = `${capitals(guess)} leaves the ${plan.kind}, which plays ${own} here.`;
      remarks.push(notice("warning", title, back));
    } else if (state === "free" && words.length > 1) {
      remarks.push(notice("good", "Your choice.", say("Any answer that still fits is safe here.")));
    } else if (this.#moves.length === 0) {
      remarks.push(instructions());
    }
    return remarks;
  }

  /** @param {Move[]} moves */
  #corrections(moves) {
    const choices = nearestMoves(this.#strategy, moves).map(({ turn, move }) => {
      const label = [moves.length > 1 && h("span", {}, `Row ${turn + 1}`), tiles(move)];
      return button(label, () => this.#go(moves.with(turn, move)), { class: "button correction" });
    });
    if (choices.length === 0) return [];
    return [h("p", {}, "Did you mean:"), h("div", { class: "buttons" }, choices)];
  }

  #actions() {
    const [row, moves] = [this.#row, this.#moves];
    const primary = { class: "button primary" };
    const undo = button("Undo", () => this.#undo(), { disabled: !moves.length });
    const restart = button(
      "New game",
      () => this.#go([]),
      row ? { disabled: !moves.length } : primary,
    );
    if (!row) return h("div", { class: "actions" }, undo, restart);
    const { guess } = row;
    const win = button("All green", () =>
      this.#submit({ guess, pattern: patternOf(guess, guess) }),
    );
    const next = button("Next guess", () => this.#submit(row.move), {
      class: "button primary wide",
    });
    return h("div", { class: "actions" }, next, undo, win, restart);
  }

  /** @param {Advice} advice */
  #wordsPanel({ state, words }) {
    const title = state === "unlisted" ? "Other words that fit" : "Answers that fit";
    const list = wordList(words, (word) => this.#go(this.#moves, word));
    return panel(title, list);
  }

  #recapPanel() {
    const left = this.#moves.map((_, turn) => {
      const advice = /** @type {Advice} */ (
        adviceAfter(this.#strategy, this.#moves.slice(0, turn))
      );
      return h("li", {}, `${capitals(this.#moves[turn].guess)}, with ${leftText(advice)}`);
    });
    return panel("How it went", h("ol", { class: "recap" }, left));
  }

  #otherWordPanel() {
    const field = wordField("The word you played");
    const problem = h("p", { class: "problem", role: "alert" });
    const use = () => {
      const word = cleanWord(field.value);
      const reason = word ? whyUnplayable(this.#strategy, word, this.#moves) : "Type a word";
      if (reason) problem.textContent = `${reason}.`;
      else this.#go(this.#moves, word);
    };
    const send = h("button", { class: "button" }, "Use it");
    return panel("Played another word?", form({ class: "inline" }, use, field, send), problem);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (isForAnotherControl(target) || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== "z" || this.#moves.length === 0) return;
      this.#undo();
    } else if (event.key === "Enter") {
      if (!this.#row || target.closest("a, summary, button:not(.tile)")) return;
      if (!event.repeat) this.#submit(this.#row.move);
    } else if (!this.#row?.press(event.key)) {
      return;
    }
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    if (isForAnotherControl(/** @type {Element} */ (event.target))) return;
    this.#row?.paste(event.clipboardData?.getData("text") ?? "");
  }
}

/** @param {Advice} advice */
function leftText({ state, words }) {
  return `${count(words.length, state === "unlisted" ? "word" : "answer")} left`;
}

/** @param {Element} target */
function isForAnotherControl(target) {
  return target.closest("input, select, dialog") !== null;
}

function instructions() {
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  const keys = [
    key("G"),
    " green, ",
    key("Y"),
    " yellow, ",
    key("B"),
    " grey, then ",
    key("Enter"),
  ];
  return h(
    "div",
    { class: "instructions" },
    hint("Play this word in your game. Then tap each tile until it has the colour that you got."),
    h("p", { class: "hint for-keyboards" }, "Or type ", keys),
  );
}
