/** Play: the page offers a guess, and the player gives it the game's colours. */

import { adviceAfter } from "../game/advice.js";
import { GREY, patternOf } from "../game/rules.js";
import { capitals } from "../game/words.js";
import { listenForKeys } from "../play/keys.js";
import { Outlook } from "../play/outlook.js";
import {
  conflictNotice,
  corrections,
  instructions,
  promptTexts,
  recapPanel,
  warnings,
  wordsPanel,
} from "../play/panels.js";
import { GameRecord, isBlank, isSameGame } from "../play/record.js";
import { Spoilers } from "../play/spoilers.js";
import { statement, trialStatement } from "../play/statement.js";
import { ColourRow } from "../ui/colour-row.js";
import { announce, fill, h } from "../ui/dom.js";
import { button, form, hint, wordField } from "../ui/parts.js";
import { DOUBLE_TAP_MILLISECONDS } from "../ui/taps.js";
import { emptyTiles, tiles } from "../ui/tiles.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Choice } from "../game/strategy.js" */
/** @import { Rows } from "../play/record.js" */
/** @import { Context } from "./view.js" */

/** With a higher guess limit, the board grows as the game goes on. */
const MOST_ROWS = 8;

/** @param {Context & {choice: Choice}} context */
export function playView(context) {
  return new Play(context).element;
}

class Play {
  #prompt = h("header", { class: "prompt" });
  #board = h("div", { class: "board" });
  #submitters = h("div", { class: "actions" });
  #messages = h("div", { class: "messages" });
  #field = wordField("Your word", { enterkeyhint: "go" });
  #fieldTitle = h("p", { class: "field-title" });
  #problem = h("p", { class: "problem", role: "alert" });
  #actions = h("div", { class: "actions" });
  #panels = h("div", { class: "stack" });
  #spoilers = new Spoilers(() => this.#draw());
  #thinking = new AbortController();
  /** @type {Rows} */
  #rows = { moves: [], row: null };
  /** @type {{turn: number, move: Move} | null} A played row that is being changed. */
  #edit = null;
  /** @type {ColourRow | null} The row that takes colours, once it has a word. */
  #colours = null;
  #submittedAt = -Infinity;
  #revealedAt = 0;
  /** @type {Outlook} */
  #outlook;

  /** @param {Context & {choice: Choice}} context */
  constructor({ choice: { file, game, strategy }, address, isRevisit, remember, signal }) {
    this.game = game;
    this.strategy = strategy;
    this.remember = remember;
    this.record = new GameRecord(file, game);
    const send = h("button", { class: "button" }, "Use it");
    const entry = form({ class: "inline" }, () => this.#onWord(), this.#field, send);
    this.entry = h("div", { class: "entry" }, this.#fieldTitle, this.#problem, entry);
    const table = [this.#prompt, this.#board, this.#submitters];
    this.element = h(
      "div",
      { class: "play", tabindex: -1 },
      h("section", { class: "table" }, table),
      h(
        "div",
        { class: "stack" },
        this.#messages,
        this.entry,
        this.#actions,
        this.#panels,
        this.#spoilers.element,
      ),
    );
    const controls = {
      row: () => this.#colours,
      submit: (/** @type {ColourRow} */ row) => this.#onEnter(row),
      undo: () => this.#undo(),
      cancel: () => this.#edit && this.#startEdit(null),
      field: this.#field,
    };
    listenForKeys(controls, signal);
    for (const type of ["focus", "visibilitychange"]) {
      addEventListener(type, () => this.#onReturn(), { signal });
    }
    signal.addEventListener("abort", () => this.#thinking.abort());

    // An address that the page wrote may be out of date. A link that was followed is a game.
    const [kept, linked] = [this.record.current, this.record.playable(address)];
    const isLink = !kept || (!isRevisit && !isBlank(linked));
    if (isLink && kept && !isSameGame(kept, linked)) this.record.setAside(kept);
    this.#keep(isLink ? linked : kept);
    this.#outlook = new Outlook(game, adviceAfter(game, strategy, this.#rows.moves));
    this.#draw();
    queueMicrotask(() => this.#reveal());
  }

  /** @param {Rows} rows */
  #keep(rows) {
    this.#rows = rows;
    this.record.save(rows);
    this.remember(rows);
  }

  /** @param {Rows} rows */
  #go(rows) {
    const before = this.#rows.moves;
    this.#keep(this.record.playable(rows));
    if (this.#rows.moves !== before) {
      const advice = adviceAfter(this.game, this.strategy, this.#rows.moves);
      this.#outlook = new Outlook(this.game, advice);
      this.#spoilers.reset();
    }
    this.#startEdit(null);
  }

  /** @param {{turn: number, move: Move} | null} edit */
  #startEdit(edit) {
    this.#edit = edit;
    this.#field.value = "";
    fill(this.#problem);
    this.#draw();
    this.element.focus({ preventScroll: true });
    this.#reveal();
  }

  /** @param {Rows} rows */
  #swapFor(rows) {
    this.record.setAside(this.#rows);
    this.#go(rows);
  }

  /**
   * A change that costs a row can be taken back.
   * @param {Move[]} moves
   */
  #revise(moves) {
    const rows = this.record.playable({ ...this.#rows, moves });
    if (rows.moves.length < this.#rows.moves.length) this.#swapFor(rows);
    else this.#go(rows);
  }

  /** The last row opens again as it was. With none, New game is undone. */
  #undo() {
    const { moves, row } = this.#rows;
    const { earlier } = this.record;
    if (moves.length > 0) this.#go({ moves: moves.slice(0, -1), row: moves[moves.length - 1] });
    else if (row) this.#go({ moves, row: null });
    else if (earlier) this.#go(earlier);
  }

  /** @param {Move} move */
  #submit(move) {
    const { game } = this;
    if (this.#edit) {
      this.#revise(this.#rows.moves.with(this.#edit.turn, move));
      return;
    }
    const moves = [...this.#rows.moves, move];
    this.#submittedAt = performance.now();
    if (adviceAfter(game, null, moves).state !== "impossible") {
      this.#go({ moves, row: null });
      return;
    }
    this.#keep({ ...this.#rows, row: move });
    this.#thinking.abort();
    this.#say(this.#conflict(moves));
    this.#messages.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} guess */
  #choose(guess) {
    const move = { guess, pattern: this.#colours?.move.pattern ?? GREY.repeat(this.game.length) };
    if (this.#edit) this.#startEdit({ ...this.#edit, move });
    else this.#go({ ...this.#rows, row: move });
  }

  #onWord() {
    const word = this.game.spelt(this.#field.value);
    const before = this.#rows.moves.slice(0, this.#edit?.turn);
    const reason = word ? this.game.whyUnplayable(word, before) : "Type a word";
    if (reason) fill(this.#problem, `${reason}.`);
    else this.#choose(word);
  }

  /** A strategy's opening gives nothing away. */
  get #offer() {
    const isOpening =
      this.#rows.moves.length < Math.max(this.strategy?.plan.opening.length ?? 0, 1);
    const isSafe = isOpening && this.#outlook.advice.state === "told";
    return isSafe || !this.#spoilers.hides("suggestion") ? this.#outlook.suggestion : null;
  }

  #draw() {
    const { game } = this;
    const { moves, row } = this.#rows;
    const { advice } = this.#outlook;
    const isOver = advice.state === "won" || advice.state === "impossible";
    const offer = this.#offer;
    const next = row ?? (offer ? { guess: offer, pattern: GREY.repeat(game.length) } : null);
    const open = this.#edit?.move ?? (isOver ? null : next);
    this.#colours = open && new ColourRow(open, (move) => this.#onColour(move));

    const played = moves.map((move, turn) => {
      if (turn === this.#edit?.turn) return this.#colours?.element;
      const shown = tiles(move);
      const attributes = {
        class: "played",
        "aria-label": `Edit row ${turn + 1}, ${shown.ariaLabel}`,
      };
      return button(shown, () => this.#startEdit({ turn, move }), attributes);
    });
    const onclick = () => this.#field.focus();
    const waiting = h("div", { class: "current waiting", onclick }, emptyTiles(game.length));
    const current = !isOver && !this.#edit && (this.#colours?.element ?? waiting);
    const empties = Math.min(game.maxGuesses, MOST_ROWS) - moves.length - Number(Boolean(current));
    fill(
      this.#board,
      played,
      current,
      Array.from({ length: empties }, () => emptyTiles(game.length)),
    );

    const [title, detail] = this.#edit
      ? [`Change row ${this.#edit.turn + 1}`, "Its colours, or its word. The other rows stay."]
      : promptTexts(game, advice, open?.guess);
    fill(this.#prompt, h("h2", {}, title), hint(detail));
    const question = open ? "Played another word? Or is yours safe?" : "Which word do you play?";
    fill(this.#fieldTitle, this.#edit ? "Was it another word?" : question);
    this.entry.hidden = isOver && !this.#edit;
    this.#drawButtons(isOver);
    this.#drawPanels(isOver);
    this.#advise();
  }

  /** @param {boolean} isOver */
  #drawButtons(isOver) {
    const [colours, edit, { moves }] = [this.#colours, this.#edit, this.#rows];
    const primary = { class: "button primary" };
    const submit = () => colours && this.#submit(colours.move);
    if (edit) {
      const remove = () => this.#revise(moves.toSpliced(edit.turn, 1));
      const cancel = button("Cancel", () => this.#startEdit(null));
      fill(this.#submitters, button("Save row", submit, primary), cancel, button("Remove", remove));
    } else if (colours) {
      const { guess } = colours.move;
      const win = () => this.#submit({ guess, pattern: patternOf(guess, guess) });
      fill(this.#submitters, button("Next guess", submit, primary), button("All green", win));
    } else if (!isOver && moves.length > 0 && this.#spoilers.hides("suggestion")) {
      fill(this.#submitters, this.#showButton("suggestion", "Show the suggestion"));
    } else {
      fill(
        this.#submitters,
        !isOver && button("Next guess", submit, { ...primary, disabled: true }),
      );
    }
    const [{ earlier }, isNew] = [this.record, isBlank(this.#rows)];
    const restart = () => this.#swapFor({ moves: [], row: null });
    fill(
      this.#actions,
      button("Undo", () => this.#undo(), { disabled: isNew && !earlier }),
      button(
        "New game",
        restart,
        this.#outlook.advice.state === "won" ? primary : { disabled: isNew },
      ),
      earlier &&
        !isSameGame(earlier, this.#rows) &&
        button("Last game", () => this.#swapFor(earlier)),
    );
  }

  /** @param {boolean} isOver */
  #drawPanels(isOver) {
    const { game } = this;
    const { advice } = this.#outlook;
    if (isOver) {
      fill(this.#panels, advice.state === "won" && recapPanel(game, advice.moves));
      return;
    }
    const choose = (/** @type {Move[]} */ moves) => this.#revise(moves);
    const offers = advice.isOffList ? corrections(game, advice.moves, choose) : [];
    fill(
      this.#panels,
      advice.moves.length === 0 && instructions(),
      offers.length > 0 && h("section", { class: "panel" }, offers),
      this.#spoilers.hides("words")
        ? this.#showButton("words", "Show the words that fit")
        : wordsPanel(game, advice, (word) => this.#choose(word)),
    );
  }

  /**
   * @param {import("../play/spoilers.js").Spoiler} spoiler
   * @param {string} label
   */
  #showButton(spoiler, label) {
    return button(label, () => {
      this.#spoilers.show(spoiler);
      this.#draw();
      this.element.focus({ preventScroll: true });
    });
  }

  /** Say what is known, and then each thing that the search finds out. */
  async #advise() {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const [{ signal }, outlook, { game, strategy }] = [this.#thinking, this.#outlook, this];
    const { state, moves } = outlook.advice;
    if (this.#edit || state === "won") return this.#say();
    if (state === "impossible") return this.#say(this.#conflict(moves));
    const shown = this.#colours?.move.guess;
    const guess = shown && !game.whyUnplayable(shown, moves) ? shown : undefined;
    const isOwn = guess !== this.#offer || guess !== outlook.verdict?.guess;
    const back = this.#offer && shown !== this.#offer && this.#offer;
    this.#say(
      ...warnings(game, outlook.advice, shown),
      statement(outlook, strategy, this.#spoilers),
      guess && isOwn && trialStatement(outlook, strategy, this.#spoilers, guess),
      back && button(`Back to ${capitals(back)}`, () => this.#go({ ...this.#rows, row: null })),
    );
    this.element.ariaBusy = String(outlook.isThinking || Boolean(guess && outlook.isOpen(guess)));
    if (!(await outlook.think(guess, signal))) return;
    const hasScrolled = scrollY !== this.#revealedAt;
    if (this.#colours) this.#advise();
    else this.#draw();
    if (!hasScrolled) this.#reveal();
  }

  /** @param {import("../ui/dom.js").Child[]} messages */
  #say(...messages) {
    fill(this.#messages, messages);
    this.element.ariaBusy = "false";
    const texts = [...this.#prompt.children, ...this.#messages.querySelectorAll("p")];
    announce(texts.map(({ textContent }) => textContent?.replace(/\.?$/, ".")).join(" "));
  }

  /** @param {Move[]} moves No word fits them. */
  #conflict(moves) {
    const row = moves === this.#rows.moves ? this.#rows.row : null;
    return conflictNotice(this.game, moves, (fixed) => this.#go({ moves: fixed, row }));
  }

  /** On a phone, the rows that are played give way to what the player needs now. */
  #reveal() {
    const last = this.entry.hidden ? this.#actions : this.entry;
    for (const part of [last, this.#board.querySelector(".current")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
    this.#revealedAt = scrollY;
  }

  /** @param {Move} move */
  #onColour(move) {
    this.#submittedAt = -Infinity;
    if (this.#edit) this.#edit.move = move;
    else this.#keep({ ...this.#rows, row: move });
    if (this.#thinking.signal.aborted) this.#advise(); // The colours that were refused are gone.
    if (this.#rows.moves.length === 0 && !this.#edit) this.#drawButtons(false);
  }

  /** @param {ColourRow} row */
  #onEnter({ move }) {
    if (performance.now() - this.#submittedAt >= DOUBLE_TAP_MILLISECONDS) this.#submit(move);
  }

  /** Another tab may have played on, and this one must not put an older game back. */
  #onReturn() {
    const kept = this.record.current;
    if (!document.hidden && kept && !isSameGame(kept, this.#rows)) this.#go(kept);
  }
}
