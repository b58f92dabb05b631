/** Sending a link or a text: by the device's own means, or else by copying it. */

import { byId } from "./dom.js";

export function setUpSharing() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("share"));
  byId("open-share").addEventListener("click", () => share({ url: location.href }));
  byId("close-share").addEventListener("click", () => dialog.close());
}

/** @param {{url?: string, text?: string}} data */
export async function share(data) {
  const isOnDisk = Boolean(data.url) && location.protocol === "file:";
  if (navigator.share && !isOnDisk) {
    try {
      return await navigator.share(data);
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return;
    }
  }
  const field = /** @type {HTMLTextAreaElement} */ (byId("shared"));
  field.value = data.url ?? data.text ?? "";
  byId("on-disk").hidden = !isOnDisk;
  byId("copied").textContent = "Copy this:";
  /** @type {HTMLDialogElement} */ (byId("share")).showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = "Copied.";
  } catch {
    // The text is selected, for the user to copy.
  }
}
