/** A drill's progress, in the browser's storage and in a file. See `docs/page.md`. */

import { FileError, NewerVersion, readDocument, TEXT, WHOLE } from "../files/fields.js";
import { forget, keysUnder, recall } from "../files/storage.js";
import { bestOf, merged, sharedWith } from "./schedule.js";

/** @import { Deck } from "./deck.js" */
/** @import { Progress } from "./schedule.js" */

/**
 * `name` is what an exported file calls its strategy.
 * @typedef {Progress & {id: string, name: string | null}} ProgressFile
 */

const FORMAT = "wordtree-drill";
const VERSION = 1;

/** @type {Map<string, ProgressStore>} */
const stores = new Map();

/**
 * There is one for each strategy, as it may be all that holds the progress.
 * @param {Deck} deck
 */
export function storeOf(deck) {
  const store = stores.get(deck.id) ?? new ProgressStore(deck);
  stores.set(deck.id, store);
  return store;
}

/** @param {string} id The strategy's identity. */
export function forgetProgress(id) {
  stores.delete(id);
  for (const key of [`${FORMAT}/${id}`, `${FORMAT}/${id}/damaged`]) forget(key);
}

/**
 * Throws a `FileError`.
 * @param {string} text
 * @returns {ProgressFile}
 */
export function readProgress(text) {
  const document = readDocument(text, { [FORMAT]: VERSION });
  const scores = new Map();
  for (const fields of document.children("positions")) {
    const [asked, streak, due] = ["asked", "streak", "due"].map((key) => fields.get(key, WHOLE));
    if (streak < 0 || streak > asked) throw fields.error("streak", "must be from 0 to asked");
    const play = fields.values.has("play") ? fields.get("play", TEXT) : undefined;
    scores.set(fields.get("after", TEXT), { asked, streak, due, play });
  }
  const name = document.values.has("name") ? document.get("name", TEXT) : null;
  return { id: document.get("strategy", TEXT), name, turn: document.get("turn", WHOLE), scores };
}

export class ProgressStore {
  /** @type {Progress} What this tab knows, which is all there is if storage fails. */
  #progress = { turn: 0, scores: new Map() };
  #isReadOnly = false;
  #isUnsaved = false;
  /** @type {Promise<boolean> | undefined} The browser is asked, once, never to clear its storage. */
  #keeping;
  #deck;
  #key;
  /** What the player should know about the storage, if anything. */
  warning = "";
  /** The progress so far is all from other strategies. */
  isInherited = false;

  /** @param {Deck} deck */
  constructor(deck) {
    this.#deck = deck;
    this.#key = `${FORMAT}/${deck.id}`;
  }

  /** Is there progress that was made with this strategy itself? */
  get hasOwn() {
    return this.load().turn > 0 && !this.isInherited;
  }

  /** It is read each time, as another tab may have added to it or erased it. */
  load() {
    this.#useStorage((storage) => {
      const text = storage.getItem(this.#key);
      if (text === null) {
        if (!this.#isUnsaved) this.#inherit();
        return;
      }
      try {
        const stored = readProgress(text);
        if (stored.id !== this.#deck.id) throw new FileError("It is another strategy's.");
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
      storage.setItem(this.#key, this.text());
      this.#isUnsaved = false;
    });
    this.#keeping ??= navigator.storage?.persist?.().catch(() => false);
  }

  /** @param {string} [name] What an exported file calls its strategy. */
  text(name) {
    const [{ turn, scores }, { id, plays }] = [this.#progress, this.#deck];
    const positions = Array.from(scores, ([after, { asked, streak, due }]) => {
      return { after, play: plays.get(after), asked, streak, due };
    });
    const head = { format: FORMAT, version: VERSION, strategy: id, name };
    return `${JSON.stringify({ ...head, turn, positions })}\n`;
  }

  /** @param {ProgressFile} file Of another strategy's, only what the two share is taken. */
  import(file) {
    const theirs = file.id === this.#deck.id ? file : sharedWith(this.#deck, file);
    this.save(bestOf([this.load(), theirs]));
  }

  /** A card that has grown, or a tree that was made again, starts with what is learnt of it. */
  #inherit() {
    const others = keysUnder(`${FORMAT}/`).flatMap((key) => {
      try {
        return sharedWith(this.#deck, readProgress(recall(key) ?? ""));
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        return [];
      }
    });
    this.#progress = bestOf(others);
    this.isInherited = this.#progress.scores.size > 0;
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
