/** A drill's progress, in the browser's storage and in a file. See `docs/page.md`. */

import { FileError, NewerVersion, readDocument, TEXT, WHOLE } from "../files/fields.js";
import { forget } from "../files/storage.js";
import { imported, merged } from "./schedule.js";

/** @import { Progress } from "./schedule.js" */

const FORMAT = "wordtree-drill";
const VERSION = 1;

/** @type {Map<string, ProgressStore>} */
const stores = new Map();

/**
 * There is one for each strategy, as it may be all that holds the progress.
 * @param {string} id The strategy's identity.
 */
export function storeOf(id) {
  const store = stores.get(id) ?? new ProgressStore(id);
  stores.set(id, store);
  return store;
}

/** @param {string} id The strategy's identity. */
export function forgetProgress(id) {
  stores.delete(id);
  for (const key of [`${FORMAT}/${id}`, `${FORMAT}/${id}/damaged`]) forget(key);
}

/**
 * The strategy of an exported file, and its name if the file has one. Throws a `FileError`.
 * @param {string} text
 */
export function ownerOf(text) {
  const document = readDocument(text, { [FORMAT]: VERSION });
  const name = document.values.has("name") ? document.get("name", TEXT) : null;
  return { id: document.get("strategy", TEXT), name };
}

export class ProgressStore {
  /** @type {Progress} What this tab knows, which is all there is if storage fails. */
  #progress = { turn: 0, scores: new Map() };
  #isReadOnly = false;
  #isUnsaved = false;
  /** @type {Promise<boolean> | undefined} The browser is asked, once, never to clear its storage. */
  #keeping;
  #id;
  #key;
  /** What the player should know about the storage, if anything. */
  warning = "";

  /** @param {string} id The strategy's identity. */
  constructor(id) {
    this.#id = id;
    this.#key = `${FORMAT}/${id}`;
  }

  /** It is read each time, as another tab may have added to it or erased it. */
  load() {
    this.#useStorage((storage) => {
      const text = storage.getItem(this.#key);
      if (text === null) return;
      try {
        const stored = this.#read(text);
        this.#progress = this.#isUnsaved ? merged(this.#progress, stored) : stored;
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
    if (this.#isReadOnly) return;
    this.#useStorage((storage) => {
      storage.setItem(this.#key, this.text());
      this.#isUnsaved = false;
    });
    this.#keeping ??= navigator.storage?.persist?.().catch(() => false);
  }

  /** @param {string} [name] What an exported file calls its strategy. */
  text(name) {
    const { turn, scores } = this.#progress;
    const positions = Array.from(scores, ([after, score]) => ({ after, ...score }));
    const head = { format: FORMAT, version: VERSION, strategy: this.#id, name };
    return `${JSON.stringify({ ...head, turn, positions })}\n`;
  }

  /**
   * Add the progress in an exported file, or throw a `FileError`.
   * @param {string} text
   */
  merge(text) {
    const theirs = this.#read(text);
    this.save(imported(this.load(), theirs));
  }

  /**
   * @param {string} text
   * @returns {Progress}
   */
  #read(text) {
    const document = readDocument(text, { [FORMAT]: VERSION });
    if (document.get("strategy", TEXT) !== this.#id) {
      throw new FileError("It holds the progress of another strategy.");
    }
    const scores = new Map();
    for (const fields of document.children("positions")) {
      const [asked, streak, due] = ["asked", "streak", "due"].map((key) => fields.get(key, WHOLE));
      if (streak < 0 || streak > asked) throw fields.error("streak", "must be from 0 to asked");
      scores.set(fields.get("after", TEXT), { asked, streak, due });
    }
    return { turn: document.get("turn", WHOLE), scores };
  }

  /**
   * What this page can't read, it must not destroy.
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
