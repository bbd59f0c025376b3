// Keeps one whole edition of the book for use with no network. The build puts EDITION, PAGES and
// ASSETS above this line, so any change to the site makes a new worker with a cache of its own.
const FAMILY = `aeious:${registration.scope} `; // other editions on this host have other scopes
const CACHE = FAMILY + EDITION;
const NAMED_BY_HASH = /^_static\/(live-|prepared\/)/;
const NOT_FOUND = "404.html";
const ON_THIS_COMPUTER = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
const PATIENCE_MS = 1500; // `aeious serve` holds its port in silence while it builds

/** One spelling of each file's address, since a link may write an apostrophe as ' or as %27. */
const addressOf = (name) => registration.scope + name.split("/").map(encodeURIComponent).join("/");

async function keep(cache, name) {
  const address = addressOf(name);
  const hashed = NAMED_BY_HASH.test(name);
  // The query gets past any cache on the way that still holds the last edition.
  const response = hashed
    ? ((await caches.match(address)) ?? (await fetch(address)))
    : await fetch(`${address}?edition=${EDITION}`, { cache: "no-cache" });
  const found = response.ok || (name === NOT_FOUND && response.status === 404);
  if (!found) throw new Error(`${name} gave error ${response.status}`);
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

async function dropCaches(except) {
  const ours = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== except);
  await Promise.all(ours.map((name) => caches.delete(name)));
}

async function takeOver() {
  await clients.claim();
  await dropCaches(CACHE);
}

// Programs take turns at a local port. Silence there means offline; a stranger's answer, goodbye.
async function giveWayToAnotherProgram() {
  const script = await fetch(location.href, { cache: "no-store", redirect: "manual" })
    .then((response) => response.text())
    .catch(() => null);
  if (script === null || script.startsWith("const EDITION = ")) return;
  await dropCaches();
  await registration.unregister();
}

const keptFile = (name) => caches.match(addressOf(name), { cacheName: CACHE });

/** Some hosts drop .html from the links in a page, and put them in lower case. */
function pageCalled(name) {
  const file = `${name}.html`;
  return PAGES.includes(file) ? file : (PAGES.find((page) => page.toLowerCase() === file) ?? file);
}

async function kept(url) {
  const path = url.split(/[?#]/)[0].replace(/\/$/, "/index.html").slice(registration.scope.length);
  try {
    const name = decodeURIComponent(path);
    return (await keptFile(name)) ?? (await keptFile(pageCalled(name)));
  } catch {
    return undefined; // a stray % names no file of ours
  }
}

/** Audio and video are asked for in pieces, and Safari plays none that is answered whole. */
async function partOf(whole, range) {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  if (!first && !last) return whole;
  const body = await whole.blob();
  const start = first ? Number(first) : Math.max(0, body.size - Number(last));
  const end = first && last ? Math.min(Number(last) + 1, body.size) : body.size;
  if (start >= end) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${body.size}` } });
  const headers = {
    "Content-Type": whole.headers.get("Content-Type"),
    "Content-Length": end - start,
    "Content-Range": `bytes ${start}-${end - 1}/${body.size}`,
    "Accept-Ranges": "bytes",
  };
  return new Response(body.slice(start, end), { status: 206, headers });
}

async function answer(request) {
  const file = await kept(request.url);
  return file ? partOf(file, request.headers.get("Range")) : fetch(request);
}

async function answerVisit(event) {
  if (ON_THIS_COMPUTER) {
    const checked = giveWayToAnotherProgram();
    event.waitUntil(checked);
    await Promise.race([checked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  return answer(event.request).catch(async () => {
    const page = await keptFile(NOT_FOUND);
    return page ? new Response(page.body, { status: 404, headers: page.headers }) : Response.error();
  });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  event.respondWith(request.mode === "navigate" ? answerVisit(event) : answer(request));
});
// A page asks which edition a reload would give it.
addEventListener("message", async ({ source }) => {
  source.postMessage({ edition: EDITION, holdsPage: Boolean(await kept(source.url)) });
});
