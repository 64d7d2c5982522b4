// Keeps one whole version of the site for use offline. `lsrl site` writes BUILD above this line.
const SCOPE = self.registration.scope;
const FAMILY = `lsrl ${SCOPE} `;
const CACHE = FAMILY + BUILD.version;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((name) => new Request(name, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((key) => key.startsWith(FAMILY) && key !== CACHE);
  await Promise.all(older.map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function keptOrFetched(name, request) {
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(SCOPE.length) || "index.html";
  if (address.startsWith(SCOPE) && BUILD.files.includes(name)) {
    event.respondWith(keptOrFetched(name, event.request));
  }
});
