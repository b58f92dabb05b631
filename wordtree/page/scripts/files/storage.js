/** The browser's local storage. What it refuses lasts until the page is closed. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  return unsaved.get(key) ?? attempt((storage) => storage.getItem(key)) ?? null;
}

/**
 * Store a text, and return whether the browser took it.
 * @param {string} key
 * @param {string} text
 */
export function store(key, text) {
  unsaved.set(key, text);
  attempt((storage) => {
    storage.setItem(key, text);
    unsaved.delete(key);
  });
  return !unsaved.has(key);
}

/** @param {string} key */
export function isUnsaved(key) {
  return unsaved.has(key);
}

/** Does it hold anything? Then a refusal is for want of room. */
export function isInUse() {
  return Boolean(attempt((storage) => storage.length));
}

/**
 * Remove a key. The room that this makes may take what was refused before.
 * @param {string} key
 */
export function forget(key) {
  unsaved.delete(key);
  attempt((storage) => storage.removeItem(key));
  for (const refused of [...unsaved]) store(...refused);
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  return [...new Set([...keys, ...unsaved.keys()])].filter((key) => key.startsWith(prefix)).sort();
}

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
