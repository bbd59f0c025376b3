// Keeps one whole edition of the book for use with no network. The build puts EDITION, PAGES and
// ASSETS above this line, so any change to the site makes a new worker with a cache of its own.
const FAMILY = `aeious:${registration.scope} `; // other editions on this host have other scopes
const CACHE = FAMILY + EDITION;
const NAMED_BY_HASH = /^_static\/(live-|prepared\/)/;

async function keep(cache, name) {
  const address = new URL(name.split("/").map(encodeURIComponent).join("/"), registration.scope);
  const hashed = NAMED_BY_HASH.test(name);
  // The query gets past any cache on the way that still holds the last edition.
  const response = hashed
    ? ((await caches.match(address)) ?? (await fetch(address)))
    : await fetch(`${address}?edition=${EDITION}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} gave error ${response.status}`);
  const body = await response.blob();
  if (PAGES.includes(name) && !(await body.text()).includes(`data-edition="${EDITION}"`)) {
    throw new Error(`${name} is from another edition, so the site is still being published`);
  }
  // A new response, because a page cannot be answered with one that was redirected.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(address, new Response(body, { headers }));
}

// If any file fails, this worker is discarded and the last whole edition stays in charge.
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all([...PAGES, ...ASSETS].map((name) => keep(cache, name)));
  await skipWaiting();
}

async function takeOver() {
  await clients.claim();
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
}

async function kept(url) {
  const address = url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const options = { cacheName: CACHE };
  return (await caches.match(address, options)) ?? caches.match(`${address}.html`, options);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  event.respondWith(kept(request.url).then((response) => response ?? fetch(request)));
});
// A page asks which edition a reload would give it.
addEventListener("message", async ({ source }) => {
  source.postMessage({ edition: EDITION, holdsPage: Boolean(await kept(source.url)) });
});
