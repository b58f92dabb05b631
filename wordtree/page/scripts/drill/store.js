/** A drill's progress in the browser's storage. */

import { FileError, NewerVersion } from "../files/fields.js";
import { forget, keysUnder, recall } from "../files/storage.js";
import { deckOf } from "./deck.js";
import { FORMAT, readStored, storedText } from "./progress-file.js";
import { bestOf, merged, sharedWith } from "./schedule.js";

/** @import { Strategy } from "../game/strategy.js" */
/** @import { Deck } from "./deck.js" */
/** @import { Drilled } from "./progress-file.js" */
/** @import { Progress } from "./schedule.js" */

/** @type {Map<string, ProgressStore>} */
const stores = new Map();

/**
 * The store of the progress under an identity. There is only one, as it may be all that holds it.
 * @param {string} id
 */
export function storeUnder(id) {
  const store = stores.get(id) ?? new ProgressStore(id);
  stores.set(id, store);
  return store;
}

/** @param {Strategy} strategy */
export function storeOf(strategy) {
  const store = storeUnder(strategy.id);
  store.plays = deckOf(strategy).plays;
  return store;
}

/** @param {string} id The strategy's identity. */
export function forgetProgress(id) {
  stores.delete(id);
  for (const key of [`${FORMAT}/${id}`, `${FORMAT}/${id}/damaged`]) forget(key);
}

/**
 * The player's progress with every strategy, whether this page has it or not.
 * @returns {Drilled[]}
 */
export function allProgress() {
  const stored = keysUnder(`${FORMAT}/`).flatMap((key) => {
    try {
      return readStored(recall(key) ?? "");
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return [];
    }
  });
  const unsaved = [...stores.values()].flatMap((store) => store.unsaved ?? []);
  const byId = new Map([...stored, ...unsaved].map((drilled) => [drilled.id, drilled]));
  return [...byId.values()].filter(({ scores }) => scores.size > 0);
}

class ProgressStore {
  /** @type {Progress} What this tab knows, which is all there is if storage fails. */
  #progress = { turn: 0, scores: new Map() };
  #isReadOnly = false;
  #isUnsaved = false;
  /** @type {Promise<boolean> | undefined} The browser is asked, once, never to clear its storage. */
  #keeping;
  #key;
  /** @type {Deck["plays"]} Empty if an import has brought the progress, but not its strategy. */
  plays = new Map();
  /** What the player should know about the storage, if anything. */
  warning = "";
  /** The progress so far is all from other strategies. */
  isInherited = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#key = `${FORMAT}/${id}`;
  }

  /** Is there progress that was made with this strategy itself? */
  get hasOwn() {
    return this.load().turn > 0 && !this.isInherited;
  }

  /** What the browser has refused to store, if anything. */
  get unsaved() {
    return this.#isUnsaved ? this.#drilled : null;
  }

  /** Returns the progress. It is read each time, as another tab may have changed it. */
  load() {
    this.#useStorage((storage) => {
      const text = storage.getItem(this.#key);
      if (text === null) {
        if (!this.#isUnsaved) this.#inherit();
        return;
      }
      try {
        const stored = readStored(text);
        if (stored.id !== this.id) throw new FileError("It is another strategy's.");
        this.#progress = this.#isUnsaved ? merged(this.#progress, stored) : stored;
        this.isInherited = false;
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        this.#setAside(storage, text, error);
      }
    });
    return this.#progress;
  }

  /** @param {Progress} progress */
  save(progress) {
    this.#progress = progress;
    this.#isUnsaved = true;
    this.isInherited = false;
    if (this.#isReadOnly) return;
    this.#useStorage((storage) => {
      storage.setItem(this.#key, storedText(this.#drilled));
      this.#isUnsaved = false;
    });
    this.#keeping ??= navigator.storage?.persist?.().catch(() => false);
  }

  /** @param {Progress} progress Each position keeps the score with the longer streak. */
  merge(progress) {
    this.save(bestOf([this.load(), progress]));
  }

  /**
   * The progress with each score's word, so that another strategy can tell if it plays the same.
   * @returns {Drilled}
   */
  get #drilled() {
    const scores = new Map();
    for (const [after, score] of this.#progress.scores) {
      scores.set(after, { ...score, play: this.plays.get(after) ?? score.play });
    }
    return { id: this.id, turn: this.#progress.turn, scores };
  }

  /** A card that has grown, or a tree that was made again, starts with what is learnt of it. */
  #inherit() {
    this.#progress = bestOf(allProgress().map((other) => sharedWith(this.plays, other)));
    this.isInherited = this.#progress.scores.size > 0;
  }

  /**
   * Keep stored progress that this page can't read from being overwritten, and say so.
   * @param {Storage} storage
   * @param {string} text
   * @param {FileError} error
   */
  #setAside(storage, text, error) {
    this.#isReadOnly = true;
    if (error instanceof NewerVersion) {
      this.warning =
        "A newer page stored progress here. It is left as it is, so this drill is not saved.";
      return;
    }
    storage.setItem(`${this.#key}/damaged`, text);
    storage.removeItem(this.#key);
    this.#isReadOnly = false;
    this.warning = "The stored progress was damaged, so it has been set aside.";
  }

  /** @param {(storage: Storage) => void} use */
  #useStorage(use) {
    try {
      use(localStorage);
    } catch {
      this.warning = "This browser won't store your progress. Export it before you leave.";
    }
  }
}
