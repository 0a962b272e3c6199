// The service worker. It keeps one whole version of the site, so that the studio runs offline.
// scripts/dist puts the files' list and their digest above this, so a new version is a new worker.

const worker = /** @type {any} */ (globalThis);
/** Other sites may share the host. */
const PREFIX = `kletka ${worker.registration.scope} `;

async function keepAll() {
  const cache = await caches.open(PREFIX + DIGEST);
  await cache.addAll(["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" })));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + DIGEST);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: PREFIX + DIGEST, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
