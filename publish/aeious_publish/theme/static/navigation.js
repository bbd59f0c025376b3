// Follows links within the document, so that the tab's Python outlives them. On the document it
// fires book:follow before a link changes the address, book:leave and book:arrive around each new
// page, and book:jump after a move within one. What it cannot do, it leaves to the browser.
const SITE = new URL("..", import.meta.url).href;
const OTHER_SCRIPTS = "script:not([data-book]):not([type*=json])"; // these expect a page of their own
// Some hosts drop .html from addresses, so only its answer tells whether any other address is a page.
const FILES = /^_(static|images|downloads|sources)\//;
const SLOW_MS = 200;

const page = document.documentElement;
const unique = () => Math.random().toString(36).slice(2);
// An entry is one step of Back. A visit is one showing of a page, and may have several entries.
let here = { entry: unique(), visit: unique(), ...history.state };
let journey = new AbortController();
const brought = new Set([...document.head.children].map((one) => one.href ?? one.src));

function stamp(state) {
  here = state;
  history.replaceState(state, "");
}

function notePlace() {
  try {
    sessionStorage[`place:${here.entry}`] = JSON.stringify({ top: scrollY });
  } catch {} // with storage blocked, Back goes to the top of the page
}

/** Calculators may grow as they come to life, so this holds until the reader takes over. */
function returnToPlace() {
  let place;
  try {
    place = JSON.parse(sessionStorage[`place:${here.entry}`]);
  } catch {
    return false;
  }
  const restore = () => scrollTo(0, place.top);
  const growth = new ResizeObserver(restore);
  growth.observe(document.querySelector("main"));
  const kinds = ["pointerdown", "wheel", "keydown", "input", "popstate", "book:leave"];
  const stop = () => {
    growth.disconnect();
    for (const kind of kinds) removeEventListener(kind, stop, true);
  };
  for (const kind of kinds) addEventListener(kind, stop, true);
  restore();
  return true;
}

/** An address may hold a calculator's inputs without naming its place. */
function showLinkedCalculator() {
  const input = [...new URLSearchParams(location.search).keys()].find((name) => name.includes("."));
  if (input && !location.hash) document.getElementById(input.split(".")[0])?.scrollIntoView();
}

async function fetchPage(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.headers.get("Content-Type")?.includes("html")) {
    await response.body?.cancel();
    throw new Error("not a page");
  }
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  const sameEdition = next.documentElement.dataset.edition === page.dataset.edition;
  if (!response.ok || !sameEdition || next.querySelector(OTHER_SCRIPTS)) throw new Error("not ours");
  return { next, url: Object.assign(new URL(response.url), { hash: url.hash }) };
}

/** Adds the stylesheets or scripts that no earlier page brought, and waits for them. */
function borrow(next, url, selector, attribute) {
  const arrivals = [...next.head.querySelectorAll(selector)].map((wanted) => {
    const address = new URL(wanted.getAttribute(attribute), url).href;
    if (brought.has(address)) return undefined;
    brought.add(address);
    const copy = document.createElement(wanted.localName);
    for (const { name, value } of wanted.attributes) copy.setAttribute(name, value);
    copy[attribute] = address;
    // The book's own sheet stays last, since it restyles the others.
    document.head.insertBefore(copy, document.querySelector("link[href*='book.css']"));
    return new Promise((onload, onerror) => Object.assign(copy, { onload, onerror }));
  });
  return Promise.all(arrivals);
}

function show(next) {
  document.title = next.title;
  Object.assign(page.dataset, next.documentElement.dataset);
  for (const part of [".masthead", ".spread"]) {
    document.querySelector(part).replaceWith(next.querySelector(part));
  }
  document.dispatchEvent(new Event("book:arrive"));
  // A screen reader announces a new page by its heading.
  const heading = document.querySelector("main h1") ?? document.querySelector("main");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  if (returnToPlace()) return;
  scrollTo(0, 0);
  showLinkedCalculator();
  if (location.hash && !location.hash.startsWith("#v=")) location.replace(location.href); // unlike pushState, this sets :target
}

/** `state` is that of the entry that Back or Forward has reached, if either was pressed. */
async function go(wanted, state) {
  journey.abort();
  const { signal } = (journey = new AbortController());
  const slow = setTimeout(() => signal.aborted || page.classList.add("travelling"), SLOW_MS);
  try {
    const { next, url } = await fetchPage(wanted, signal);
    await borrow(next, url, "link[rel=stylesheet]", "href");
    if (signal.aborted) return;
    if (!state) document.dispatchEvent(new Event("book:follow"));
    if (!state) notePlace();
    document.dispatchEvent(new Event("book:leave"));
    here = state ?? { entry: unique(), visit: unique() };
    history[state || url.href === location.href ? "replaceState" : "pushState"](here, "", url);
    show(next);
    await borrow(next, url, "script[src]", "src");
  } catch {
    if (signal.aborted) return;
    if (state || wanted.pathname === location.pathname) location.reload();
    else location.assign(wanted);
  } finally {
    clearTimeout(slow);
    page.classList.remove("travelling");
  }
}

const pageOf = ({ origin, pathname }) => origin + pathname.replace(/\.html$/, "").replace(/\/index$/, "/");

function onClick(event) {
  const link = event.target.closest("a[href]");
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.matches("[target], [download]")) return;
  const url = new URL(link.getAttribute("href"), location);
  const isJump = url.href.includes("#") && url.href.split("#")[0] === location.href.split("#")[0];
  if (isJump) return notePlace();
  // The address may hold calculators' inputs by now. A link to a place on this page keeps them.
  if (url.hash && !url.hash.startsWith("#v=") && !url.search && pageOf(url) === pageOf(location)) {
    event.preventDefault();
    notePlace();
    return location.assign(url.hash);
  }
  if (!url.href.startsWith(SITE) || FILES.test(url.href.slice(SITE.length))) return;
  event.preventDefault();
  go(url);
}

function onPopState({ state }) {
  journey.abort();
  if (state) notePlace(); // a jump has noted it, before scrolling
  if (state && state.visit !== here.visit) return go(new URL(location), state);
  // Inputs after the # make a new visit, though the browser takes them for a place in this one.
  if (!state && location.hash.startsWith("#v=")) return go(new URL(location), { entry: unique(), visit: unique() });
  stamp(state ?? { entry: unique(), visit: here.visit });
  returnToPlace();
  document.dispatchEvent(new Event("book:jump"));
}

// A calculator asks for a page by name.
addEventListener("book:go", ({ detail }) => {
  const link = Object.assign(document.createElement("a"), { href: `${SITE}${detail}.html` });
  document.body.appendChild(link).click();
  link.remove();
});

if (location.protocol !== "file:" && !document.querySelector(OTHER_SCRIPTS)) {
  // The head stays while the address changes under it.
  for (const link of document.head.querySelectorAll("link[rel*=icon], link[rel=manifest]")) link.href += "";
  history.scrollRestoration = "manual";
  stamp(here);
  if (!returnToPlace()) showLinkedCalculator();
  addEventListener("click", onClick);
  addEventListener("popstate", onPopState);
  addEventListener("pagehide", notePlace);
}
