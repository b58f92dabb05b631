/** A drill's progress, in the browser's storage and in a file. See `docs/page.md`. */

import { FileError, NewerVersion, readDocument, TEXT, WHOLE } from "../files/fields.js";
import { merged } from "./schedule.js";

/** @import { Progress } from "./schedule.js" */

const FORMAT = "wordtree-drill";
const VERSION = 1;

export class ProgressStore {
  /** @type {Progress} What this tab knows, which is all there is if storage fails. */
  #progress = { turn: 0, scores: new Map() };
  #isReadOnly = false;
  #isUnsaved = false;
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
  }

  text() {
    const { turn, scores } = this.#progress;
    const positions = Array.from(scores, ([after, score]) => ({ after, ...score }));
    const head = { format: FORMAT, version: VERSION, strategy: this.#id };
    return `${JSON.stringify({ ...head, turn, positions })}\n`;
  }

  /**
   * Add the progress in an exported file, or throw a `FileError`.
   * @param {string} text
   */
  merge(text) {
    const theirs = this.#read(text);
    this.save(merged(this.load(), theirs));
    return theirs.scores.size;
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
