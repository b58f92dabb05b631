/** The theme and the tiles' colours. They are attributes of the root, which the styles read. */

import { recall, store } from "../files/storage.js";
import { byId } from "./dom.js";

const KEY = "wordtree-settings";

export function setUpSettings() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("settings"));
  const inputs = [...dialog.querySelectorAll("input")];
  const apply = () => {
    const chosen = inputs.filter((input) => input.checked);
    for (const { name, value } of chosen) document.documentElement.dataset[name] = value;
    return chosen.map(({ name, value }) => `${name}=${value}`).join(" ");
  };
  const stored = recall(KEY)?.split(" ") ?? [];
  for (const input of inputs) input.checked ||= stored.includes(`${input.name}=${input.value}`);
  apply();
  dialog.addEventListener("change", () => store(KEY, apply()));
  byId("open-settings").addEventListener("click", () => dialog.showModal());
  byId("close-settings").addEventListener("click", () => dialog.close());
}
