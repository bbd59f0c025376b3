// A calculator's inputs in the address: ?v=1&<calculator id>.<control name>=<value>
const VERSION = "1";
// Browsers refuse more than about 100 changes of address in ten seconds.
const BURST = { changes: 40, ms: 10_000 };
const REST_MS = 300;

const wanted = new URL(location);
const unanswered = { ...history.state?.unanswered };
let recentChanges = [];
let timer;

// A change of address costs a third of a frame, so it waits until a slider is let go or rests.
let dragging = false;
addEventListener("input", ({ target }) => (dragging = target.type === "range"), true);
addEventListener("change", () => {
  dragging = false;
  if (timer) updateAddress();
});

// Back from a jump within the page keeps the inputs on show, so its address must hold them too.
addEventListener("popstate", writeAddress);

/** The inputs that an address holds for a calculator, or null if its format is not ours. */
export function readLink(id, url = wanted) {
  const entries = [...url.searchParams]
    .filter(([name]) => name.startsWith(`${id}.`))
    .map(([name, value]) => [name.slice(id.length + 1), value]);
  const known = (url.searchParams.get("v") ?? VERSION) === VERSION;
  return known || !entries.length ? Object.fromEntries(entries) : null;
}

export function writeLink(id, link) {
  const before = wanted.search;
  put(wanted, id, link);
  if (wanted.search !== before) updateAddress();
}

/** Input that Python has yet to turn into a link waits in the history, which outlives a reload. */
export const readUnanswered = (id) => unanswered[id] ?? [];

export function writeUnanswered(id, events) {
  if (JSON.stringify(events) === JSON.stringify(readUnanswered(id))) return;
  unanswered[id] = events;
  updateAddress();
}

/** An address that opens this calculator alone as it stands. */
export function shareLink(id, link) {
  const url = new URL(`${location.pathname}#${id}`, location);
  put(url, id, link);
  return url.href;
}

function put(url, id, link) {
  const others = [...url.searchParams].filter(([name]) => name !== "v" && !name.startsWith(`${id}.`));
  const all = [...others, ...Object.entries(link).map(([key, value]) => [`${id}.${key}`, value])];
  url.search = new URLSearchParams(all.length ? [["v", VERSION], ...all] : []);
}

function updateAddress() {
  recentChanges = recentChanges.filter((time) => Date.now() - time < BURST.ms);
  timer = clearTimeout(timer);
  if (dragging || recentChanges.length >= BURST.changes) timer = setTimeout(writeAddress, REST_MS);
  else writeAddress();
}

function writeAddress() {
  timer = undefined;
  recentChanges.push(Date.now());
  history.replaceState({ unanswered }, "", location.pathname + wanted.search + location.hash);
}
