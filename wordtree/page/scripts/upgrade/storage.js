/** What a page does with the storage that earlier pages have left, before it shows anything. */

import { allProgress } from "../drill/store.js";
import { forget, keysUnder, recall, store } from "../files/storage.js";
import { GAMES, gameKeys } from "../play/record.js";
import { readAddress } from "../ui/address.js";
import { takeProgress } from "./progress.js";

/** @import { Library } from "../files/library.js" */

const IDENTITY = /^[0-9a-f]{16}$/;

/**
 * Bring back each earlier strategy with which the player has games or progress.
 * @param {Library} library
 * @param {string | null} lastFile The player's last choice, which comes back too if it is gone.
 */
export function upgradeStorage(library, lastFile) {
  for (const owner of gameOwners()) if (!IDENTITY.test(owner)) moveGames(library, owner);
  for (const id of gameOwners()) {
    if (gameKeys(id).some((key) => recall(key)?.includes("move="))) library.revive(id);
  }
  for (const drilled of allProgress()) {
    // The first releases did not record the words, without which nothing can be passed on.
    const lacksWords = [...drilled.scores.values()].every(({ play }) => !play);
    const isFormer = library.former.some(({ id }) => id === drilled.id);
    if (lacksWords && isFormer) takeProgress(library, drilled);
    else library.revive(drilled.id);
  }
  const last = library.former.findLast(({ file }) => file === lastFile);
  if (last && !library.choiceNamed(lastFile)) library.revive(last.id);
}

/** The identities, and the names of files, under which games are stored. */
function gameOwners() {
  return new Set(keysUnder(GAMES).map((key) => key.slice(GAMES.length).split("/")[0]));
}

/**
 * Earlier releases stored games under a file's name. Move them to their strategy's identity.
 * Those of a player's own opener, or of a file that is not known here, stay where they are.
 * @param {Library} library
 * @param {string} file
 */
function moveGames(library, file) {
  const strategy = library.openedAs(file) ?? likeliestStrategy(library, file);
  if (!strategy) return;
  library.keepCopy(strategy);
  for (const key of gameKeys(file)) {
    const moved = GAMES + strategy.id + key.slice(GAMES.length + file.length);
    // An older page may have been opened since the move. Its blank game replaces nothing.
    const text = recall(key) ?? "";
    if ((recall(moved) !== null && !text.includes("?")) || store(moved, text)) forget(key);
  }
}

/**
 * Of the strategies that have had this name, the one that the stored games follow the furthest.
 * Of equals, that of the release which stored its games in this way, and lastly this page's.
 * @param {Library} library
 * @param {string} file
 */
function likeliestStrategy(library, file) {
  const current = library.strategies.filter((strategy) => strategy.file === file);
  const hasUndo = recall(`${GAMES}${file}/undo`) !== null;
  const former = library.former
    .filter((record) => record.file === file)
    .sort((a, b) => Number(b.hadUndo === hasUndo) - Number(a.hadUndo === hasUndo))
    .map((record) => library.read(record))
    // A player's own file may have the name of one of ours.
    .filter(({ game }) =>
      current.every((own) => own.game.mode === game.mode && own.game.isLike(game)),
    );
  const { moves } = readAddress(recall(GAMES + file) ?? "");
  return [...former, ...current]
    .sort((a, b) => b.rowsFollowed(moves) - a.rowsFollowed(moves))
    .at(0);
}
