/** The page's side of the search: it starts the worker, and stops it when a reply is not wanted. */

import { byId, trustedAddress } from "../ui/dom.js";

/** @import { Game } from "../game/game.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { Request, Setup } from "./worker.js" */

const REPLIES_KEPT = 200;

// One worker serves the whole page, as only one view is shown at a time.
/** @type {Worker | null} */
let worker = null;
/** @type {string | undefined} */
let workerUrl;
/** @type {Game | undefined} The worker and the replies are for this game. */
let searched;
/** @type {Map<string, unknown>} */
const replies = new Map();

/**
 * Returns the reply, or null if the browser runs no worker or the signal fires. Ask one thing at
 * a time: the last request must have had its reply or its signal.
 * @template {Request["method"]} Method
 * @param {Game} game
 * @param {Request & {method: Method}} request
 * @param {AbortSignal} signal
 */
export async function askSearch(game, request, signal) {
  if (signal.aborted) return null;
  if (game !== searched || replies.size > REPLIES_KEPT) {
    stopWorker();
    replies.clear();
    searched = game;
  }
  const { method, query, guess } = request;
  const detail = "total" in query ? query.total : query.first;
  const key = JSON.stringify([method, query.moves, detail, guess]);
  const reply = replies.get(key) ?? (await send(game, request, signal));
  if (reply) replies.set(key, reply);
  return /** @type {ReturnType<Adviser[Method]> | null} */ (reply);
}

/**
 * @param {Game} game
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
function send(game, request, signal) {
  return new Promise((resolve) => {
    const giveUp = () => {
      signal.removeEventListener("abort", giveUp);
      stopWorker();
      resolve(null);
    };
    try {
      worker ??= startWorker(game);
    } catch {
      return giveUp(); // A host's own policy may forbid workers.
    }
    signal.addEventListener("abort", giveUp);
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => {
      signal.removeEventListener("abort", giveUp);
      resolve(data);
    };
    worker.postMessage(request);
  });
}

/** @param {Game} game */
function startWorker(game) {
  if (!workerUrl) {
    const source = new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" });
    workerUrl = trustedAddress("worker", URL.createObjectURL(source));
  }
  const started = new Worker(workerUrl);
  started.postMessage(setupOf(game));
  return started;
}

function stopWorker() {
  worker?.terminate();
  worker = null;
}

/**
 * @param {Game} game
 * @returns {Setup}
 */
function setupOf(game) {
  const guesses = game.fitting([]);
  const allowed = (game.vocabulary ?? guesses).filter(
    (word) => !game.id.ban.includes(word) && !game.isOffensive(word),
  );
  const answers = game.setOf(game.answers);
  const preferred = [
    allowed.filter((word) => game.named.common.has(word)),
    allowed.filter((word) => game.named.dictionary.has(word) || answers.has(word)),
    allowed,
  ];
  const rarities = new Map(guesses.map((word) => [word, game.rarity(word)]));
  const weighed = game.id.weights ? game.answers : [];
  const weights = new Map(weighed.map((word) => [word, game.weight(word)]));
  const hasAllGuesses = game.guesses !== null;
  return { mode: game.mode, guesses, hasAllGuesses, preferred, rarities, weights };
}
