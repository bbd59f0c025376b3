// Calculators' inputs in the address: ?v=1&<calculator id>.<control name>=<value>
const VERSION = "1";
// Safari refuses more than 100 changes of address in 30 seconds. After a burst we make one a
// second, which is 80 at most, and leaves the rest for following links.
const BURST = { changes: 50, ms: 30_000 };
const AFTER_BURST_MS = 1000;
const REST_MS = 300;

// A long link, or one with a table's own things, keeps its inputs after the #, which no host sees or limits.
const IN_HASH = "#v=";
const LONGEST_QUERY = 2000;
const PARCEL = ".link=";
// It ends before the first input's value, or in the middle of a name.
const CUT_SHORT = /^#v=[^&]*$|&[^=]*$|\.link=$/;

let recentChanges = [];

/** The inputs that an address holds for a calculator, or null if its format is not ours. */
export function readLink(id, url) {
  const entries = [...url.searchParams]
    .filter(([name]) => name.startsWith(`${id}.`))
    .map(([name, value]) => [name.slice(id.length + 1), value]);
  const known = (url.searchParams.get("v") ?? VERSION) === VERSION;
  return known || !entries.length ? Object.fromEntries(entries) : null;
}

/** The address of one visit to a page, which `signal` ends. */
export class Address {
  #wanted = new URL(location);
  #visit = history.state?.visit;
  #unanswered = { ...history.state?.unanswered };
  #isCutShort = location.hash.startsWith(IN_HASH) && CUT_SHORT.test(location.hash);
  #dragging = false;
  #timer;
  #signal;

  constructor(signal) {
    if (location.hash.startsWith(IN_HASH)) this.#wanted.search = this.#isCutShort ? "" : location.hash.slice(1);
    this.#signal = signal;
    // A change of address costs a third of a frame, so it waits until a slider is let go or rests.
    const onInput = ({ target }) => (this.#dragging = target.type === "range");
    const onChange = () => {
      this.#dragging = false;
      if (this.#timer) this.#update();
    };
    addEventListener("input", onInput, { capture: true, signal });
    addEventListener("change", onChange, { signal });
    // Back from a jump within the page keeps the inputs on show, so its address must hold them too.
    document.addEventListener("book:jump", () => this.#write(), { signal });
    document.addEventListener("book:follow", () => this.#timer && this.#write(), { signal });
  }

  read(id) {
    return this.#isCutShort ? null : readLink(id, this.#wanted);
  }

  write(id, link) {
    const before = this.#wanted.search;
    put(this.#wanted, id, link);
    if (this.#wanted.search !== before) this.#update();
  }

  /** Input that Python has yet to turn into a link waits in the history, which outlives a reload. */
  readUnanswered(id) {
    return this.#unanswered[id] ?? [];
  }

  writeUnanswered(id, events) {
    if (JSON.stringify(events) === JSON.stringify(this.readUnanswered(id))) return;
    this.#unanswered[id] = events;
    this.#update();
  }

  /** An address that opens this calculator alone as it stands. */
  share(id, link) {
    const url = new URL(`${location.pathname}#${id}`, location);
    // That key tells Back and reload from a link that is opened, so no link may carry it.
    const { "this-device": _, ...shared } = link;
    put(url, id, shared);
    return url.origin + url.pathname + ending(url, url.hash);
  }

  #update() {
    recentChanges = recentChanges.filter((time) => Date.now() - time < BURST.ms);
    clearTimeout(this.#timer);
    if (recentChanges.length >= BURST.changes) this.#timer = setTimeout(() => this.#write(), AFTER_BURST_MS);
    else if (this.#dragging) this.#timer = setTimeout(() => this.#write(), REST_MS);
    else this.#write();
  }

  #write() {
    this.#timer = clearTimeout(this.#timer);
    // After Back, the address is another page's for a moment before that page is shown.
    if (this.#signal.aborted || history.state?.visit !== this.#visit) return;
    recentChanges.push(Date.now());
    const state = { ...history.state, unanswered: this.#unanswered };
    const place = location.hash.startsWith(IN_HASH) ? "" : location.hash;
    history.replaceState(state, "", location.pathname + ending(this.#wanted, place));
  }
}

function ending({ search }, place) {
  return search.length > LONGEST_QUERY || search.includes(PARCEL) ? `#${search.slice(1)}` : search + place;
}

function put(url, id, link) {
  const others = [...url.searchParams].filter(([name]) => name !== "v" && !name.startsWith(`${id}.`));
  const all = [...others, ...Object.entries(link).map(([key, value]) => [`${id}.${key}`, value])];
  url.search = new URLSearchParams(all.length ? [["v", VERSION], ...all] : []);
}
