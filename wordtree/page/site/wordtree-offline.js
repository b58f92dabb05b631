// Made by wordtree. This service worker keeps a copy of the site, so that it opens with no network.

const CACHE = "wordtree";
const PATIENCE_MILLISECONDS = 2000;
const HEAD_LENGTH = 512;

const inSite = (name) => new URL(name, location.href).href;
const PAGE = inSite("index.html");
const FILES = [
  PAGE,
  ...["wordtree.webmanifest", "wordtree-192.png", "wordtree-512.png"].map(inSite),
];

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(Promise.all(FILES.map(download)));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// The folder may hold other pages, which are none of this worker's business.
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = address === inSite("./") ? PAGE : address;
  if (event.request.method !== "GET" || !FILES.includes(file)) return;
  const fresh = download(file);
  event.waitUntil(fresh.catch(() => {})); // What comes too late is there for the next visit.
  event.respondWith(freshOrKept(file, fresh));
});

/** The host's file if it comes soon and whole, so that an update shows at once. Or else the copy. */
async function freshOrKept(file, fresh) {
  const kept = await caches.match(file, { cacheName: CACHE });
  if (!kept) return fresh.catch(() => fetch(file));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

/** An error page, another page, or half a file, never takes the place of the copy. */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const body = await response.blob();
  if (!(await isOurs(file, body))) throw new Error(`${file} is not wordtree's`);
  // Some hosts redirect index.html, and a browser shows no response that is marked as redirected.
  const whole = new Response(body, { headers: response.headers });
  const keeping = caches.open(CACHE).then((cache) => cache.put(file, whole.clone()));
  await keeping.catch(() => {}); // With the storage full, the site still opens from its host.
  return whole;
}

/** A host may answer any request with a page of its own, and still call that a success. */
async function isOurs(file, body) {
  const text = await body.text();
  if (file !== PAGE) return text.slice(0, HEAD_LENGTH).includes("Made by wordtree");
  return text.includes('<meta name="generator" content="wordtree">') && text.includes("</html>");
}
