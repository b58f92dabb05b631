/** Reading JSON whose shape can't be trusted. */

/** A file can't be used. The message is a sentence that names the cause. */
export class FileError extends Error {}

const LARGEST_FILE = 32e6;

const UNDER_FILE = "Open it under File.";
const IN_A_PAGE = 'A page shows its openers: run "wordtree page" on it, with "-o openers.html".';

/** What to tell someone who opens one of wordtree's files in the wrong place, by its format. */
const PLACES = new Map([
  ["wordtree", `It is a tree. ${UNDER_FILE}`],
  ["wordtree-sheet", `It is a card. ${UNDER_FILE}`],
  ["wordtree-drill", "It is a drill's progress. Import it under Drill."],
  ["wordtree-proof", 'It is a proof. Check it with "wordtree verify".'],
  ["wordtree-batch", `It is part of a batch's folder. ${IN_A_PAGE.replace("it,", "the folder,")}`],
]);

/**
 * What a value must be: its name in a message, and the test for it.
 * @template T
 * @typedef {{name: string, has: (value: unknown) => value is T}} Kind
 */

/** @type {Kind<string>} */
export const TEXT = { name: "text", has: (value) => typeof value === "string" };
/** @type {Kind<number>} */
export const NUMBER = { name: "a number", has: (value) => typeof value === "number" };
/** @type {Kind<boolean>} */
export const FLAG = { name: "true or false", has: (value) => typeof value === "boolean" };
/** @type {Kind<number>} */
export const WHOLE = {
  name: "a whole number",
  has: /** @returns {value is number} */ (value) => Number.isSafeInteger(value),
};
/** @type {Kind<unknown[]>} */
const LIST = { name: "a list", has: Array.isArray };
/** @type {Kind<Record<string, unknown>>} */
const OBJECT = {
  name: "an object",
  has: /** @returns {value is Record<string, unknown>} */ (value) =>
    typeof value === "object" && value !== null && !Array.isArray(value),
};

/** A JSON object that knows its place in a file, so that an error can name it. */
export class Fields {
  #place;

  /**
   * @param {unknown} value
   * @param {string} place
   */
  constructor(value, place = "") {
    this.#place = place;
    this.values = new Map(Object.entries(checked(value, OBJECT, place || "The file")));
  }

  /**
   * @param {string} key
   * @param {string} problem
   */
  error(key, problem) {
    return new FileError(`${this.#name(key)} ${problem}.`);
  }

  /**
   * @template T
   * @param {string} key
   * @param {Kind<T>} kind
   */
  get(key, kind) {
    if (!this.values.has(key)) throw this.error(key, "is missing");
    return checked(this.values.get(key), kind, this.#name(key));
  }

  /**
   * @template T
   * @param {string} key
   * @param {Kind<T>} kind
   */
  listOf(key, kind) {
    return this.get(key, LIST).map((item) => checked(item, kind, `Each of ${this.#name(key)}`));
  }

  /** @param {string} key */
  child(key) {
    return new Fields(this.get(key, OBJECT), this.#name(key));
  }

  /** @param {string} key */
  children(key) {
    return this.listOf(key, OBJECT).map((item) => new Fields(item, this.#name(key)));
  }

  /** @param {string} key */
  #name(key) {
    return this.#place ? `${this.#place}/${key}` : key;
  }
}

/**
 * @template T
 * @param {unknown} value
 * @param {Kind<T>} kind
 * @param {string} name
 */
function checked(value, kind, name) {
  if (!kind.has(value)) throw new FileError(`${name} must be ${kind.name}.`);
  return value;
}

/** A file of one of our formats, from a later release. */
export class NewerVersion extends FileError {}

/**
 * The top object of one of our files, once it is known to have one of these formats.
 * @param {string} text
 * @param {Record<string, number>} versions
 */
export function readDocument(text, versions) {
  if (isTable(text)) throw new FileError(`It is a table. ${IN_A_PAGE}`);
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    if (!/^\s*[{[]/.test(text)) throw new FileError("It is not one of wordtree's files.");
    throw new FileError("It is cut short or damaged, so it is not valid JSON. Copy it again.");
  }
  const formats = Object.keys(versions);
  if (!formats.includes(value?.format)) {
    const stranger = `It is not the right kind of file: its "format" is not ${formats.join(" or ")}.`;
    throw new FileError(PLACES.get(value?.format) ?? stranger);
  }
  const document = new Fields(value);
  const found = document.get("version", WHOLE);
  if (found > versions[value.format]) {
    throw new NewerVersion(`Its version, ${found}, needs a page from a newer wordtree.`);
  }
  if (found < 1) throw document.error("version", `${found} does not exist`);
  return document;
}

/**
 * Is it a batch's table of openers?
 * @param {string} text
 */
export function isTable(text) {
  return /^[^{\n]*\bopener\b.*\bverdict\b/i.test(text.slice(0, 1000));
}

/**
 * The text of a file in UTF-8, or in UTF-16 with a byte order mark.
 * @param {File} file
 */
export async function readText(file) {
  if (file.size > LARGEST_FILE) throw new FileError(`It is over ${LARGEST_FILE / 1e6} MB.`);
  if (/^(image|audio|video)\/|pdf$/.test(file.type)) {
    const kind = { image: "picture", audio: "sound", video: "video" }[file.type.split("/")[0]];
    throw new FileError(`It is a ${kind ?? "PDF"}, and the page reads only wordtree's JSON files.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new FileError("It can't be read. Is it a folder?");
  });
  const [first, second] = new Uint8Array(buffer);
  const wide = first + second === 0xff + 0xfe && (first === 0xff ? "utf-16le" : "utf-16be");
  let text;
  try {
    text = new TextDecoder(wide || "utf-8", { fatal: true }).decode(buffer);
  } catch {
    throw new FileError("It is a picture or the like, or else text that must be saved as UTF-8.");
  }
  if (text.includes("\0")) {
    throw new FileError("It holds NUL bytes, so it is damaged or is not text. Copy it again.");
  }
  if (text.trim() === "") throw new FileError("It is empty.");
  return text;
}
