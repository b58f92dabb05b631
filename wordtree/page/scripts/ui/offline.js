/** A site, unlike a lone page, has a service worker. `wordtree/page/site/` holds it. */

import { trustedAddress } from "./dom.js";

export function keepForOffline() {
  if (!document.querySelector("link[rel=manifest]") || location.protocol === "file:") return;
  // A host without HTTPS or a private window may have no service workers. The page works without.
  navigator.serviceWorker
    ?.register(trustedAddress("offline", "wordtree-offline.js"))
    .catch(() => {});
}
