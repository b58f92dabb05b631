/** Play: the page offers a guess, and the player gives it the game's colours. */

import { adviceAfter } from "../game/advice.js";
import { GREEN, GREY, isWon, movesText, readPattern } from "../game/rules.js";
import { capitals } from "../game/words.js";
import { boardRows, waitingRow } from "../play/board.js";
import { gameActions, linkNotice, pasteButtons, streakPanel } from "../play/games.js";
import { withOwnHistory } from "../play/history.js";
import { listenForKeys } from "../play/keys.js";
import { Outlook } from "../play/outlook.js";
import { conflictNotice, guideText, promptTexts, sidePanels, warnings } from "../play/panels.js";
import { whyUnfit, whyUnplayable } from "../play/reasons.js";
import { GameRecord, isBlank, isSameGame } from "../play/record.js";
import { Spoilers } from "../play/spoilers.js";
import { hasScore, patternsIn } from "../play/squares.js";
import { statement, trialStatement } from "../play/statement.js";
import { ColourRow } from "../ui/colour-row.js";
import { announce, fill, h, reveal } from "../ui/dom.js";
import { button, form, hint, wordField } from "../ui/parts.js";
import { DOUBLE_TAP_MILLISECONDS } from "../ui/taps.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Choice } from "../game/strategy.js" */
/** @import { Rows } from "../play/record.js" */
/** @import { Context } from "./view.js" */

const PRIMARY = { class: "button primary" };

/**
 * With `moveOn`, the choice is an earlier strategy whose game is being finished. It is called when
 * the player starts a new game.
 * @typedef {Context & {choice: Choice, moveOn?: () => void}} PlayContext
 */

/** @param {PlayContext} context */
export function playView(context) {
  return new Play(context).element;
}

class Play {
  #link = h("div");
  #prompt = h("header", { class: "prompt" });
  #board = h("div", { class: "board" });
  #guide = h("p", { class: "hint guide" });
  #submitters = h("div", { class: "actions" });
  #messages = h("div", { class: "messages" });
  #field = wordField("Your word", { enterkeyhint: "go", maxlength: null });
  #fieldTitle = h("p", { class: "field-title" });
  #problem = h("p", { class: "problem", role: "alert" });
  #actions = h("div", { class: "stack" });
  #panels = h("div", { class: "stack" });
  #spoilers = new Spoilers(
    () => this.#draw(),
    () => this.#focus(),
  );
  #thinking = new AbortController();
  /**
   * A played row that is open. Each change to it is kept at once, and all are one step to Undo.
   * @type {{turn: number, isChanged: boolean} | null}
   */
  #edit = null;
  /** @type {ColourRow | null} The row that takes colours, once it has a word. */
  #colours = null;
  #submittedAt = -Infinity;
  #revealedAt = 0;
  /** @type {Outlook} */
  #outlook;

  /** @param {PlayContext} context */
  constructor({ library, choice, moveOn, address, isRevisit, remember, signal }) {
    const [game, { strategy }] = [withOwnHistory(choice.game), choice];
    this.choice = choice;
    this.moveOn = moveOn;
    this.game = game;
    this.strategy = strategy;
    this.remember = (/** @type {Rows} */ rows) => {
      remember(rows);
      if (strategy && !isBlank(rows)) library.keepCopy(strategy);
    };
    this.record = new GameRecord(choice);
    const send = h("button", { class: "button" }, "Use it");
    const entry = form({ class: "inline" }, () => this.#onWord(), this.#field, send);
    this.entry = h("div", { class: "entry" }, this.#fieldTitle, this.#problem, entry);
    const table = [this.#link, this.#prompt, this.#board, this.#guide, this.#submitters];
    const side = [this.#messages, this.entry, this.#actions, this.#panels, this.#spoilers.element];
    this.element = h(
      "div",
      { class: "play", tabindex: -1 },
      h("section", { class: "table" }, table),
      h("div", { class: "stack" }, side),
    );
    const controls = {
      row: () => this.#colours,
      submit: (/** @type {ColourRow} */ row) => this.#onEnter(row),
      paste: (/** @type {string} */ text) => this.#onPaste(text),
      undo: () => this.#undo(),
      cancel: () => this.#cancel(),
      field: this.#field,
    };
    listenForKeys(controls, signal);
    for (const type of ["focus", "visibilitychange"]) {
      addEventListener(type, () => this.#onReturn(), { signal });
    }
    signal.addEventListener("abort", () => this.#thinking.abort());

    const replaced = this.record.open(address, !isRevisit);
    if (replaced)
      fill(
        this.#link,
        linkNotice(() => this.#replace(replaced)),
      );
    this.remember(this.#rows);
    this.#outlook = new Outlook(game, adviceAfter(game, strategy, this.#rows.moves));
    this.#draw();
    queueMicrotask(() => this.#reveal());
  }

  get #rows() {
    return this.record.rows;
  }

  /**
   * Show the record as it now stands.
   * @param {number} [turn] A row to open.
   */
  #show(turn = Infinity) {
    const { record } = this;
    const game = withOwnHistory(this.choice.game);
    record.save(record.playable(record.rows));
    const { moves, pasted } = record.rows;
    this.remember(record.rows);
    if (this.moveOn && isBlank(record.rows)) return this.moveOn();
    if (movesText(moves) !== movesText(this.#outlook.advice.moves) || game !== this.game) {
      this.game = game;
      this.#outlook = new Outlook(game, adviceAfter(game, this.strategy, moves));
      this.#spoilers.reset();
    }
    this.#edit = turn < moves.length ? { turn, isChanged: false } : null;
    this.#field.value = "";
    for (const part of [this.#problem, this.#link]) fill(part);
    this.#draw();
    if (pasted.length > 0 && !this.#edit) this.#field.focus({ preventScroll: true });
    else this.#focus();
    this.#reveal();
  }

  /** @param {Partial<Rows>} change */
  #change(change) {
    this.record.change(change);
    this.#show();
  }

  /** @param {Rows} rows */
  #replace(rows) {
    this.record.replace(rows);
    this.#show();
  }

  #undo() {
    this.record.undo();
    this.#show();
  }

  #cancel() {
    if (this.#edit?.isChanged) this.#undo();
    else if (this.#edit) this.#show();
  }

  /**
   * A word that was typed for the open row is part of its edit, and must be good before that ends.
   * @param {number} [turn] The next row to open.
   */
  #endEdit(turn) {
    if (!this.#edit || !this.#typed || this.#onWord()) this.#show(turn);
  }

  /** @param {Move} move The row in hand, with a new word or colour. */
  #amend(move) {
    const [{ record }, edit] = [this, this.#edit];
    const change = edit ? { moves: record.rows.moves.with(edit.turn, move) } : { row: move };
    if (edit && !edit.isChanged) edit.isChanged = record.change(change);
    else record.amend(change);
    this.remember(record.rows);
  }

  /** @param {string} pattern The colours of the row in hand. A word still in the field takes them. */
  #submit(pattern) {
    if (this.#edit) return this.#endEdit();
    if (!this.#colours || (this.#typed && !this.#isPlayable(this.#typed))) return;
    const move = { guess: this.#typed || this.#colours.guess, pattern };
    const moves = [...this.#rows.moves, move];
    this.#submittedAt = performance.now();
    this.#amend(move); // So that Undo opens the row as it was.
    if (adviceAfter(this.game, null, moves).state !== "impossible") {
      return this.#change({ moves, row: null });
    }
    this.#field.value = "";
    if (move.guess !== this.#colours.guess) this.#draw();
    this.#thinking.abort();
    this.#say(
      conflictNotice(this.game, moves, (fixed) => this.#change({ moves: fixed, row: null })),
    );
    return reveal(this.#board.querySelector(".current"), this.#messages);
  }

  /**
   * Take a word for the row in hand. False if it is refused.
   * @param {string} guess
   */
  #choose(guess) {
    const [{ game }, { moves, pasted }, edit] = [this, this.#rows, this.#edit];
    const move = { guess, pattern: this.#colours?.move.pattern ?? pasted[0] ?? this.#greys };
    const isWhole = !edit && pasted.length > 0;
    const reason = guess
      ? (whyUnplayable(game, guess, moves.slice(0, edit?.turn)) ??
        (isWhole ? whyUnfit(game, [...moves, move]) : null))
      : "Type a word.";
    fill(this.#problem, reason);
    if (reason) {
      reveal(this.entry);
    } else if (edit) {
      this.#amend(move);
      this.#field.value = "";
      this.#draw();
      this.#focus();
    } else {
      this.#change(isWhole ? { moves: [...moves, move], pasted: pasted.slice(1) } : { row: move });
    }
    return !reason;
  }

  get #greys() {
    return GREY.repeat(this.game.length);
  }

  /** A strategy's opening gives nothing away. */
  get #offer() {
    const { moves } = this.#rows;
    const isOpening = moves.length === 0 || Boolean(this.strategy?.openingGuess(moves));
    const isSafe = isOpening && this.#outlook.advice.state === "told";
    return isSafe || !this.#spoilers.hides("suggestion") ? this.#outlook.suggestion : null;
  }

  #draw() {
    const [{ game }, { moves, row, pasted }, edit] = [this, this.#rows, this.#edit];
    const { advice } = this.#outlook;
    const isOver = advice.state === "won" || advice.state === "impossible";
    const guess = pasted.length === 0 && this.#offer;
    const next = isOver ? null : (row ?? (guess ? { guess, pattern: this.#greys } : null));
    const open = edit ? moves[edit.turn] : next;
    this.#colours = open && new ColourRow(open, (move) => this.#onColour(move));
    const element =
      this.#colours?.element ?? waitingRow(game, pasted[0], () => this.#field.focus());
    const inHand = isOver && !edit ? null : { turn: edit?.turn ?? moves.length, element };
    fill(
      this.#board,
      boardRows(game, this.#rows, inHand, (turn) => this.#endEdit(turn)),
    );

    const task = { edited: edit?.turn, guess: open?.guess, pasted: pasted.length };
    const [title, detail, question] = promptTexts(game, advice, task);
    fill(this.#prompt, h("h2", {}, title), hint(detail));
    fill(this.#guide, moves.length === 0 && pasted.length === 0 && guideText(Boolean(open)));
    fill(this.#fieldTitle, question);
    this.entry.hidden = !inHand;
    fill(this.#submitters, inHand && this.#rowButtons());
    this.#drawActions();
    fill(
      this.#panels,
      sidePanels(game, advice, this.#spoilers, (word) => this.#choose(word)),
    );
    this.#advise();
  }

  #rowButtons() {
    const [colours, edit, { moves, pasted }] = [this.#colours, this.#edit, this.#rows];
    const submit = () => colours && this.#submit(colours.move.pattern);
    if (edit) {
      const remove = () => this.#change({ moves: this.#rows.moves.toSpliced(edit.turn, 1) });
      const cancel = button("Cancel", () => this.#cancel());
      return [button("Save row", submit, PRIMARY), cancel, button("Remove", remove)];
    }
    if (pasted.length > 0) {
      const told = this.#outlook.advice.state === "told" && this.#offer;
      const offer = told && button(`It was ${capitals(told)}`, () => this.#choose(told), PRIMARY);
      return [offer, ...pasteButtons(this.record, () => this.#show())];
    }
    const isHidden = moves.length > 0 && !this.#offer && this.#spoilers.hides("suggestion");
    const show = isHidden && this.#spoilers.button("suggestion");
    if (!colours) return show || button("Next guess", submit, { ...PRIMARY, disabled: true });
    const win = () => this.#submit(GREEN.repeat(this.game.length));
    return [button("Next guess", submit, PRIMARY), button("All green", win), show];
  }

  #drawActions() {
    const isOver = isWon(this.#rows.moves);
    fill(
      this.#actions,
      gameActions(this.record, isOver, () => this.#show()),
      this.game.isOurs && streakPanel(this.#rows.moves, () => this.#show()),
    );
  }

  /** Say what is known, and then each thing that the search finds out. */
  async #advise() {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const [{ signal }, outlook, { game, strategy }] = [this.#thinking, this.#outlook, this];
    const { state, moves } = outlook.advice;
    if (this.#edit || state === "won") return this.#say();
    if (state === "impossible") {
      return this.#say(conflictNotice(game, moves, (fixed) => this.#change({ moves: fixed })));
    }
    if (this.#rows.pasted.length > 0) return this.#say();
    const shown = this.#colours?.move.guess;
    const guess = shown && !whyUnplayable(game, shown, moves) ? shown : undefined;
    const isOwn = guess !== this.#offer || guess !== outlook.verdict?.guess;
    const back = shown !== this.#offer && this.#offer;
    this.#say(
      ...warnings(game, outlook.advice, shown, (fixed) => this.#change({ moves: fixed })),
      statement(outlook, strategy, this.#spoilers),
      guess && isOwn && trialStatement(outlook, strategy, this.#spoilers, guess),
      back && button(`Back to ${capitals(back)}`, () => this.#change({ row: null })),
    );
    this.element.ariaBusy = String(outlook.isOpen(guess));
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
    const parts = [this.#link, this.#prompt, this.#messages];
    const texts = parts.flatMap((part) => [...part.querySelectorAll("h2, p")]);
    announce(texts.map(({ textContent }) => textContent?.replace(/([^.?…])$/, "$1.")).join(" "));
  }

  #focus() {
    this.element.focus({ preventScroll: true });
  }

  /** On a phone, the rows that are played give way to what the player needs now. */
  #reveal() {
    const last = this.entry.hidden ? this.#actions.firstElementChild : this.entry;
    // A game that is over has no row in hand, and its heading says how it ended.
    const chief = this.#board.querySelector(".current") ?? this.#prompt;
    reveal(last, chief, this.#link.firstElementChild);
    this.#revealedAt = scrollY;
  }

  /** False if the word is refused. */
  #onWord() {
    return this.#choose(this.#typed);
  }

  get #typed() {
    return this.game.spelt(this.#field.value);
  }

  /**
   * Can it be the next guess? If not, the player is told why.
   * @param {string} word
   */
  #isPlayable(word) {
    const reason = whyUnplayable(this.game, word, this.#rows.moves);
    fill(this.#problem, reason);
    if (reason) reveal(this.entry);
    return !reason;
  }

  /** @param {Move} move */
  #onColour(move) {
    this.#submittedAt = -Infinity;
    this.#amend(move);
    if (this.#thinking.signal.aborted) this.#advise(); // The colours that were refused are gone.
    this.#drawActions();
  }

  /** @param {ColourRow} row */
  #onEnter({ move }) {
    if (performance.now() - this.#submittedAt >= DOUBLE_TAP_MILLISECONDS)
      this.#submit(move.pattern);
  }

  /** @param {string} text One row's colours, or a whole game's squares. */
  #onPaste(text) {
    const { length } = this.game;
    const typed = readPattern(text.trim());
    const patterns = typed?.length === length ? [typed] : patternsIn(text, length);
    if (patterns?.length === 0) return;
    if (!patterns) return fill(this.#problem, `Those squares are not in rows of ${length}.`);
    // A word that is still in the field belongs to the row in hand.
    if (this.#typed && !this.#onWord()) this.#field.value = "";
    const isGame = patterns.length > 1 || hasScore(text) || isWon(this.#rows.moves);
    if (!isGame && this.#colours) return this.#colours.paste(patterns[0]);
    if (isGame) this.record.pasteGame(patterns);
    else this.record.pasteRow(patterns[0]);
    return this.#show();
  }

  /** Another tab may have played on, and this one must not put an older game back. */
  #onReturn() {
    const { record } = this;
    const { stored } = record;
    if (document.hidden || !stored || isSameGame(stored, record.playable(record.rows))) return;
    record.save(stored);
    this.#show();
  }
}
