/** Play: the page offers a guess, and the player gives it the game's colours. */

import { Advice } from "../game/advice.js";
import { GREEN, GREY, isWon, movesText, readPattern } from "../game/rules.js";
import { capitals } from "../game/words.js";
import { boardRows, waitingRow } from "../play/board.js";
import { gameActions, pasteButtons, streakPanel } from "../play/games.js";
import { withOwnHistory } from "../play/history.js";
import { listenForKeys } from "../play/keys.js";
import { Outlook } from "../play/outlook.js";
import { conflictNotice, guideText, promptTexts, sidePanels, warnings } from "../play/panels.js";
import { whyUnfit, whyUnplayable } from "../play/reasons.js";
import { GameRecord, isBlank, isSameGame, NO_ROWS } from "../play/record.js";
import { Spoilers } from "../play/spoilers.js";
import { hasScore, patternsIn } from "../play/squares.js";
import { Statements } from "../play/statement.js";
import { ColourRow } from "../ui/colour-row.js";
import { announce, fill, h, reveal } from "../ui/dom.js";
import { button, form, hint, notice, stack, wordField } from "../ui/parts.js";
import { DOUBLE_TAP_MILLISECONDS } from "../ui/taps.js";
import { unfinishedUnder } from "../upgrade/games.js";
import { upgradeNotice } from "../upgrade/notices.js";

/** @import { Move } from "../game/rules.js" */
/** @import { Choice } from "../game/strategy.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Context } from "./view.js" */

const PRIMARY = { class: "button primary" };

/** @typedef {Context & {choice: Choice}} PlayContext */

/**
 * Returns the view, with any notice that stands above it. A game that began under an earlier
 * strategy of this name goes on under that.
 * @param {PlayContext} context
 * @param {() => void} moveOn Shows today's strategy, once the player leaves such a game.
 */
export function playView(context, moveOn) {
  const { library, choice, address, isRevisit } = context;
  const { strategy } = choice;
  const earlier = strategy && unfinishedUnder(library, strategy, isRevisit ? NO_ROWS : address);
  if (earlier) {
    const title = `This game goes on with the earlier ${earlier.noun} that it began with.`;
    const { element } = new Play({ ...context, choice: earlier.choice, isRevisit: true }, moveOn);
    return [h("p", { class: "upgrade narrow" }, `${title} A new game takes today's.`), element];
  }
  // Play names each word of a tree, so a player need not know that one has changed.
  const isNews = strategy && (strategy.plan.kind === "sheet" || strategy.formerFile);
  return [isNews && upgradeNotice(library, strategy), new Play(context).element];
}

class Play {
  #link = h("div");
  #prompt = h("header", { class: "prompt" });
  #board = h("div", { class: "board" });
  #guide = h("p", { class: "hint guide" });
  #submitters = h("div", { class: "actions" });
  #messages = h("div", { class: "messages" });
  field = wordField("Your word", { enterkeyhint: "go", maxlength: null });
  #fieldTitle = h("p", { class: "field-title" });
  #problem = h("p", { class: "problem", role: "alert" });
  #actions = stack();
  #panels = stack();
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
  colours = null;
  #submittedAt = -Infinity;
  #revealedAt = 0;
  /** @type {Outlook} */
  #outlook;

  /**
   * @param {PlayContext} context
   * @param {() => void} [moveOn] Called when a new game starts, if the strategy is an earlier one.
   */
  constructor({ library, choice, address, isRevisit, remember, signal }, moveOn) {
    const { strategy } = choice;
    this.choice = choice;
    this.moveOn = moveOn;
    this.record = new GameRecord(choice, () => this.#show());
    this.remember = () => {
      remember(this.#rows);
      if (strategy && !isBlank(this.#rows)) library.keepCopy(strategy);
    };
    const send = h("button", { class: "button" }, "Use it");
    const entry = form(() => this.#choose(this.#typed), this.field, send);
    this.entry = h("div", { class: "entry" }, this.#fieldTitle, this.#problem, entry);
    const table = [this.#link, this.#prompt, this.#board, this.#guide, this.#submitters];
    const side = [this.#messages, this.entry, this.#actions, this.#panels, this.#spoilers.element];
    this.element = h(
      "div",
      { class: "play", tabindex: -1 },
      h("section", { class: "table" }, table),
      stack(side),
    );
    listenForKeys(this, signal);
    for (const type of ["focus", "visibilitychange"]) {
      addEventListener(type, () => this.#onReturn(), { signal });
    }
    signal.addEventListener("abort", () => this.#thinking.abort());

    const replaced = this.record.open(address, !isRevisit);
    if (replaced) {
      const back = button("Back to my game", () => this.record.replace(replaced));
      fill(this.#link, notice("plain", "This game came with the link.", back));
    }
    this.remember();
    this.#outlook = new Outlook(
      new Advice(withOwnHistory(choice.game), strategy, this.#rows.moves),
    );
    this.#draw();
    queueMicrotask(() => this.#reveal());
  }

  get #rows() {
    return this.record.rows;
  }

  get #game() {
    return this.#outlook.advice.game;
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
    this.remember();
    if (this.moveOn && isBlank(record.rows)) return this.moveOn();
    if (movesText(moves) !== movesText(this.#outlook.advice.moves) || game !== this.#game) {
      this.#outlook = new Outlook(new Advice(game, this.choice.strategy, moves));
      this.#spoilers.reset();
    }
    this.#edit = turn < moves.length ? { turn, isChanged: false } : null;
    this.field.value = "";
    for (const part of [this.#problem, this.#link]) fill(part);
    this.#draw();
    if (pasted.length > 0 && !this.#edit) this.field.focus({ preventScroll: true });
    else this.#focus();
    this.#reveal();
  }

  /** Close the open row, and take back its changes. */
  cancel() {
    if (this.#edit?.isChanged) this.record.undo();
    else if (this.#edit) this.#show();
  }

  /**
   * Close the open row. A word that was typed for it is part of its edit, and must be good first.
   * @param {number} [turn] The next row to open.
   */
  #endEdit(turn) {
    if (!this.#edit || !this.#typed || this.#choose(this.#typed)) this.#show(turn);
  }

  /** @param {Move} move The row in hand, with a new word or colour. */
  #amend(move) {
    const [{ record }, edit] = [this, this.#edit];
    const change = edit ? { moves: record.rows.moves.with(edit.turn, move) } : { row: move };
    if (edit) edit.isChanged ||= record.addStep(change);
    record.amend(change);
    this.remember();
  }

  /** @param {string} pattern The colours of the row in hand. A word still in the field takes them. */
  #submit(pattern) {
    if (this.#edit) return this.#endEdit();
    const typed = this.#typed;
    if (!this.colours) return;
    if (typed && this.#refuses(whyUnplayable(this.#game, typed, this.#rows.moves))) return;
    const move = { guess: typed || this.colours.guess, pattern };
    const moves = [...this.#rows.moves, move];
    this.#submittedAt = performance.now();
    this.#amend(move); // So that Undo opens the row as it was.
    const accept = (/** @type {Move[]} */ moves) => this.record.change({ moves, row: null });
    if (!whyUnfit(this.#game, moves)) return accept(moves);
    this.field.value = "";
    if (move.guess !== this.colours.guess) this.#draw();
    this.#thinking.abort();
    this.#say(conflictNotice(this.#game, moves, accept));
    return reveal(this.#board.querySelector(".current"), this.#messages);
  }

  /**
   * Take a word for the row in hand. False if it is refused.
   * @param {string} guess
   */
  #choose(guess) {
    const [game, { moves, pasted }, edit] = [this.#game, this.#rows, this.#edit];
    const move = { guess, pattern: this.colours?.move.pattern ?? pasted[0] ?? this.#greys };
    const isWhole = !edit && pasted.length > 0;
    const reason = guess
      ? (whyUnplayable(game, guess, moves.slice(0, edit?.turn)) ??
        (isWhole ? whyUnfit(game, [...moves, move]) : null))
      : "Type a word.";
    if (this.#refuses(reason)) return false;
    if (edit) {
      this.#amend(move);
      this.field.value = "";
      this.#draw();
      this.#focus();
    } else if (isWhole) {
      this.record.change({ moves: [...moves, move], pasted: pasted.slice(1) });
    } else {
      this.record.change({ row: move });
    }
    return true;
  }

  /**
   * Tell the player why their word is refused, if it is, and return whether it is.
   * @param {string | null} reason
   */
  #refuses(reason) {
    fill(this.#problem, reason);
    if (reason) reveal(this.entry);
    return reason !== null;
  }

  get #greys() {
    return GREY.repeat(this.#game.length);
  }

  /** The suggestion, unless it is hidden. An opening gives nothing away, so it never is. */
  get #offer() {
    const { moves } = this.#rows;
    const { strategy, state } = this.#outlook.advice;
    const isSafe = state === "told" && (moves.length === 0 || strategy?.openingGuess(moves));
    return isSafe || !this.#spoilers.hides("suggestion") ? this.#outlook.suggestion : null;
  }

  #draw() {
    const rows = boardRows(this.#game, this.#rows, (turn) => this.#endEdit(turn));
    const panels = sidePanels(this.#outlook.advice, this.#spoilers, (word) => this.#choose(word));
    fill(this.#board, rows);
    fill(this.#panels, panels);
    this.#drawActions();
    this.#drawRowInHand();
  }

  /** Draw all that depends on the suggestion. The rest stays, as the player may be using it. */
  #drawRowInHand() {
    const [{ moves, row, pasted }, edit] = [this.#rows, this.#edit];
    const { advice } = this.#outlook;
    const { game, isOver } = advice;
    const guess = pasted.length === 0 && this.#offer;
    const next = isOver ? null : (row ?? (guess ? { guess, pattern: this.#greys } : null));
    const open = edit ? moves[edit.turn] : next;
    this.colours = open && new ColourRow(open, (move) => this.#onColour(move));
    const hasRow = edit !== null || !isOver;
    if (hasRow) {
      const inHand = this.colours?.element ?? waitingRow(game, pasted[0], () => this.field.focus());
      const place = this.#board.children[edit?.turn ?? moves.length];
      if (place) place.replaceWith(inHand);
      else this.#board.append(inHand);
    }

    const task = { edited: edit?.turn, guess: open?.guess, pasted: pasted.length };
    const [title, detail, question] = promptTexts(advice, task);
    fill(this.#prompt, h("h2", {}, title), hint(detail));
    fill(this.#guide, moves.length === 0 && pasted.length === 0 && guideText(Boolean(open)));
    fill(this.#fieldTitle, question);
    this.entry.hidden = !hasRow;
    fill(this.#submitters, hasRow && this.#rowButtons());
    this.#advise();
  }

  #rowButtons() {
    const [colours, edit, { moves, pasted }] = [this.colours, this.#edit, this.#rows];
    const submit = () => colours && this.#submit(colours.move.pattern);
    if (edit) {
      const remove = () => this.record.change({ moves: this.#rows.moves.toSpliced(edit.turn, 1) });
      const cancel = button("Cancel", () => this.cancel());
      return [button("Save row", submit, PRIMARY), cancel, button("Remove", remove)];
    }
    if (pasted.length > 0) {
      const told = this.#outlook.advice.state === "told" && this.#offer;
      const offer = told && button(`It was ${capitals(told)}`, () => this.#choose(told), PRIMARY);
      return [offer, ...pasteButtons(this.record)];
    }
    const isHidden = moves.length > 0 && !this.#offer && this.#spoilers.hides("suggestion");
    const show = isHidden && this.#spoilers.button("suggestion");
    if (!colours) return show || button("Next guess", submit, { ...PRIMARY, disabled: true });
    const win = () => this.#submit(GREEN.repeat(this.#game.length));
    return [button("Next guess", submit, PRIMARY), button("All green", win), show];
  }

  #drawActions() {
    const streak = this.#game.isOurs && streakPanel(this.#rows.moves, () => this.#show());
    fill(this.#actions, gameActions(this.record), streak);
  }

  /** Say what is known, and then each thing that the search finds out. */
  async #advise() {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const [{ signal }, outlook] = [this.#thinking, this.#outlook];
    const { game, state, moves } = outlook.advice;
    const correct = (/** @type {Move[]} */ moves) => this.record.change({ moves });
    if (this.#edit || state === "won") return this.#say();
    if (state === "impossible") return this.#say(conflictNotice(game, moves, correct));
    if (this.#rows.pasted.length > 0) return this.#say();
    const shown = this.colours?.move.guess;
    const guess = shown && !whyUnplayable(game, shown, moves) ? shown : undefined;
    const isOwn = guess !== this.#offer || guess !== outlook.verdict?.guess;
    const back = shown !== this.#offer && this.#offer;
    const statements = new Statements(outlook, this.#spoilers);
    this.#say(
      ...warnings(outlook.advice, shown, correct),
      statements.ofPosition(),
      guess && isOwn && statements.ofGuess(guess),
      back && button(`Back to ${capitals(back)}`, () => this.record.change({ row: null })),
    );
    this.element.ariaBusy = String(outlook.isOpen(guess));
    if (!(await outlook.think(guess, signal))) return;
    const hasScrolled = scrollY !== this.#revealedAt;
    if (!this.colours && this.#offer) this.#drawRowInHand();
    else this.#advise();
    if (!hasScrolled) this.#reveal();
  }

  /** @param {Child[]} messages */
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

  get #typed() {
    return this.#game.spelt(this.field.value);
  }

  /** @param {Move} move */
  #onColour(move) {
    this.#submittedAt = -Infinity;
    this.#amend(move);
    if (this.#thinking.signal.aborted) this.#advise(); // The colours that were refused are gone.
    this.#drawActions();
  }

  /** @param {ColourRow} row Enter submits it, unless that is the second press of a double tap. */
  enter({ move }) {
    if (performance.now() - this.#submittedAt >= DOUBLE_TAP_MILLISECONDS)
      this.#submit(move.pattern);
  }

  /** @param {string} text One row's colours, or a whole game's squares. */
  paste(text) {
    const { length } = this.#game;
    const typed = readPattern(text.trim());
    const patterns = typed?.length === length ? [typed] : patternsIn(text, length);
    if (patterns?.length === 0) return;
    if (!patterns) return fill(this.#problem, `Those squares are not in rows of ${length}.`);
    // A word that is still in the field belongs to the row in hand.
    if (this.#typed && !this.#choose(this.#typed)) this.field.value = "";
    const isGame = patterns.length > 1 || hasScore(text) || isWon(this.#rows.moves);
    if (!isGame && this.colours) return this.colours.paste(patterns[0]);
    if (isGame) return this.record.pasteGame(patterns);
    return this.record.change({ row: null, pasted: patterns });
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
