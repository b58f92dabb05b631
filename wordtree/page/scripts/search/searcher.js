/** The page's side of the search: it starts the worker, and stops it when a reply is not wanted. */

/** @import { Game } from "../game/game.js" */
/** @import { Question, Trial, Verdict } from "./adviser.js" */
/** @import { Request, Setup } from "./worker.js" */

const REPLIES_KEPT = 200;

/** @type {string | undefined} */
let workerUrl;

export class Searcher {
  /** @type {Game | null} */
  #game = null;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<string, Verdict | Trial>} */
  #replies = new Map();

  /**
   * Null if the browser runs no worker, or the signal fires.
   * @param {Game} game
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  verdict(game, question, signal) {
    return /** @type {Promise<Verdict | null>} */ (
      this.#ask(game, { question, guess: null }, signal)
    );
  }

  /**
   * @param {Game} game
   * @param {Question} question
   * @param {string} guess A legal one.
   * @param {AbortSignal} signal
   * @returns {Promise<Trial | null>}
   */
  trial(game, question, guess, signal) {
    return this.#ask(game, { question, guess }, signal);
  }

  /**
   * One at a time: the last request must have had its reply or its signal.
   * @param {Game} game
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #ask(game, request, signal) {
    if (signal.aborted) return null;
    if (game !== this.#game || this.#replies.size > REPLIES_KEPT) {
      this.#stop();
      this.#replies.clear();
      this.#game = game;
    }
    const { moves, first } = request.question;
    const key = JSON.stringify([moves, first.length, request.guess]);
    const reply = this.#replies.get(key) ?? (await this.#send(game, request, signal));
    if (reply) this.#replies.set(key, reply);
    return reply;
  }

  /**
   * @param {Game} game
   * @param {Request} request
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict | Trial | null>}
   */
  #send(game, request, signal) {
    return new Promise((resolve) => {
      const giveUp = () => {
        signal.removeEventListener("abort", giveUp);
        this.#stop();
        resolve(null);
      };
      try {
        this.#worker ??= startWorker(game);
      } catch {
        return giveUp(); // A host's own policy may forbid workers.
      }
      signal.addEventListener("abort", giveUp);
      this.#worker.onerror = giveUp;
      this.#worker.onmessage = ({ data }) => {
        signal.removeEventListener("abort", giveUp);
        resolve(data);
      };
      this.#worker.postMessage(request);
    });
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

/** @param {Game} game */
function startWorker(game) {
  workerUrl ??= trustedUrl();
  const worker = new Worker(workerUrl);
  worker.postMessage(setupOf(game));
  return worker;
}

/**
 * @param {Game} game
 * @returns {Setup}
 */
export function setupOf(game) {
  const guesses = game.fitting([]);
  const allowed = (game.vocabulary ?? guesses).filter((word) => !game.id.ban.includes(word));
  const answers = game.setOf(game.answers);
  const preferred = [
    allowed.filter((word) => game.rarity(word) === 0),
    allowed.filter((word) => game.rarity(word) <= 1 || answers.has(word)),
    allowed,
  ];
  return { mode: game.mode, guesses, preferred, hasAllGuesses: game.guesses !== null };
}

/**
 * The content policy lets the page make one trusted address, and this is it.
 * @returns {string}
 */
function trustedUrl() {
  const source = document.getElementById("worker")?.textContent ?? "";
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const rules = { createScriptURL: () => url };
  return (
    Reflect.get(window, "trustedTypes")?.createPolicy("worker", rules).createScriptURL("") ?? url
  );
}
