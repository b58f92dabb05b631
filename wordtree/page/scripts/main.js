/** Starting the page. */

import { App } from "./app.js";
import { Library } from "./files/library.js";
import { byId } from "./ui/dom.js";
import { keepForOffline } from "./ui/offline.js";
import { setUpSettings } from "./ui/settings.js";
import { setUpSharing } from "./ui/share.js";
import { ignoreDoubleTaps } from "./ui/taps.js";

setUpSettings();
setUpSharing();
ignoreDoubleTaps();
const app = new App(new Library(JSON.parse(byId("content").textContent ?? "")));
app.show();
keepForOffline();

const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  app.open([...(event.dataTransfer?.files ?? [])]);
});
