/** A strategy as rows of tiles that fold open. A row's buckets are made when it first opens. */

import { movesText } from "../game/rules.js";
import { capitals, numberText, percentText } from "../game/words.js";
import { habitText } from "../play/terms.js";
import { h } from "../ui/dom.js";
import { hint, wordList } from "../ui/parts.js";
import { tiles } from "../ui/tiles.js";

/** @import { Position } from "../game/position.js" */
/** @import { Move } from "../game/rules.js" */
/** @import { Strategy } from "../game/strategy.js" */

export class Branches {
  /** @type {Map<string, {row: HTMLElement, open: () => void}>} By the moves that lead there. */
  #rows = new Map();
  /** The size of the opener's largest bucket, which is the scale of every row's bar. */
  #largest = 0;
  #strategy;
  #onVisit;

  /**
   * @param {Strategy} strategy
   * @param {(moves: Move[]) => void} onVisit Told the position that was last opened.
   */
  constructor(strategy, onVisit) {
    this.#strategy = strategy;
    this.#onVisit = onVisit;
    this.element = this.#below(strategy.start)[0];
  }

  /**
   * Open the rows along these moves, as far as they are the strategy's, and go to the last.
   * Returns how many there were.
   * @param {Move[]} moves
   */
  reveal(moves) {
    let depth = 0;
    for (; depth < moves.length; depth++) {
      const found = this.#rows.get(movesText(moves.slice(0, depth + 1)));
      if (!found) break;
      found.open();
    }
    const row = this.#visit(moves.slice(0, depth));
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "center" });
    return depth;
  }

  /** No row is the current one. */
  forget() {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
  }

  /** @param {Move[]} moves */
  #visit(moves) {
    this.forget();
    const row = this.#rows.get(movesText(moves))?.row;
    row?.setAttribute("aria-current", "location");
    this.#onVisit(moves);
    return row;
  }

  /** @param {Position} at */
  #below(at) {
    const { game } = this.#strategy;
    const guess = this.#strategy.guessAfter(at.after);
    if (guess === null) {
      const habit = game.id.habit && hint(habitText(this.#strategy, at));
      return [habit, wordList(game.likeliestFirst(at.answers))].filter((part) => part !== false);
    }
    const buckets = game.bucketsAfter(at, guess);
    this.#largest ||= buckets.length > 0 ? game.sizeOf(buckets[0]) : 0;
    const items = buckets.map((bucket) => this.#branch(bucket));
    if (at.answers.includes(guess)) {
      const won = tiles({ guess, pattern: "G".repeat(game.length) });
      const isLost = at.after.length >= game.maxGuesses;
      const outcome = h("span", { class: isLost ? "lost" : "free" }, isLost ? "too late" : "won");
      items.push(h("li", {}, h("div", { class: "branch leaf" }, won, outcome)));
    }
    return [h("ul", { class: "branches" }, items)];
  }

  /** @param {Position} at */
  #branch(at) {
    const { after, answers } = at;
    const { game } = this.#strategy;
    const guess = this.#strategy.guessAfter(after) ?? (answers.length === 1 ? answers[0] : null);
    const lost = answers.filter((answer) => this.#strategy.lost.has(answer)).length;
    const loss =
      lost > 0 ? `${numberText(lost)} lost` : this.#strategy.canLoseFrom(at) && "can lose";
    const free = game.id.habit ? "by the habit" : "any that fits";
    const size = game.sizeOf(at);
    const parts = [
      tiles(after[after.length - 1]),
      h("span", { class: "unseen" }, "then play"),
      h("span", { class: guess ? "next" : "free" }, guess ? capitals(guess) : free),
      loss && h("span", { class: "lost" }, loss),
      h(
        "span",
        { class: "left", "--share": size / this.#largest },
        game.id.weights && h("span", { class: "chance" }, percentText(size / game.totalWeight)),
        numberText(answers.length),
        h("span", { class: "unseen" }, " left"),
      ),
    ];
    if (answers.length === 1 && guess === answers[0]) {
      const row = h("div", { class: "branch leaf", tabindex: -1 }, parts);
      this.#rows.set(movesText(after), { row, open: () => {} });
      return h("li", {}, row);
    }
    const row = h("summary", { class: "branch" }, parts);
    const details = h("details", {}, row);
    const grow = () => {
      if (details.children.length === 1) details.append(...this.#below(at));
    };
    row.addEventListener("click", () => {
      grow();
      this.#visit(details.open ? after.slice(0, -1) : after); // It toggles after the click.
    });
    const open = () => {
      grow();
      details.open = true;
    };
    this.#rows.set(movesText(after), { row, open });
    return h("li", {}, details);
  }
}
