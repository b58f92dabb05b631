/** A drill's progress as text: what the browser stores, and an export. See `docs/page.md`. */

import { readDocument, TEXT, WHOLE } from "../files/fields.js";

/** @import { Fields } from "../files/fields.js" */
/** @import { Progress } from "./schedule.js" */

/**
 * The progress with one strategy, under that strategy's identity and, in an export, its title.
 * @typedef {Progress & {id: string, name?: string}} Drilled
 */

export const FORMAT = "wordtree-drill";
const [ONE_STRATEGY, EVERYTHING] = [1, 2]; // The versions.

/**
 * The progress that the browser has stored for one strategy. Throws a `FileError`.
 * @param {string} text
 */
export function readStored(text) {
  return readDrilled(readDocument(text, { [FORMAT]: ONE_STRATEGY }));
}

/** @param {Drilled} drilled */
export function storedText(drilled) {
  return `${JSON.stringify({ format: FORMAT, version: ONE_STRATEGY, ...keysOf(drilled) })}\n`;
}

/**
 * An export of any release. It has the lines of the player's history too. Throws a `FileError`.
 * @param {string} text
 */
export function readExport(text) {
  const document = readDocument(text, { [FORMAT]: EVERYTHING });
  if (document.get("version", WHOLE) === ONE_STRATEGY) {
    return { drills: [readDrilled(document)], games: [] };
  }
  const drills = document.children("strategies").map(readDrilled);
  return { drills, games: document.listOf("games", TEXT) };
}

/**
 * @param {Drilled[]} drills
 * @param {string[]} games
 */
export function exportText(drills, games) {
  const strategies = drills.map(keysOf);
  return `${JSON.stringify({ format: FORMAT, version: EVERYTHING, strategies, games })}\n`;
}

/**
 * @param {Fields} fields
 * @returns {Drilled}
 */
function readDrilled(fields) {
  const scores = new Map();
  for (const position of fields.children("positions")) {
    const [asked, streak, due] = ["asked", "streak", "due"].map((key) => position.get(key, WHOLE));
    if (streak < 0 || streak > asked) throw position.error("streak", "must be from 0 to asked");
    const play = position.values.has("play") ? position.get("play", TEXT) : undefined;
    scores.set(position.get("after", TEXT), { asked, streak, due, play });
  }
  const id = fields.get("strategy", TEXT);
  if (!/^[0-9a-f]{16}$/.test(id)) throw fields.error("strategy", "must be 16 hexadecimal digits");
  const name = fields.values.has("name") ? fields.get("name", TEXT) : undefined;
  return { id, name, turn: fields.get("turn", WHOLE), scores };
}

/** @param {Drilled} drilled */
function keysOf({ id, name, turn, scores }) {
  const positions = Array.from(scores, ([after, { play, asked, streak, due }]) => {
    return { after, play, asked, streak, due };
  });
  return { strategy: id, name, turn, positions };
}
