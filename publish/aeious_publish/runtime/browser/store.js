// The table's lines in IndexedDB, which every tab shares. Python says what to add and drop, and
// this only keeps the lines. It fires "news" when they change.
// The database is named for the site's folder, so that two editions on one host stay apart.
export const SITE = new URL("../..", import.meta.url);
const NAME = `aeious-table:${SITE.pathname}`;
const ABOUT = "about"; // the key of {birth, last}; a line's key is [its shelf, its place]

export const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });

export class Store extends EventTarget {
  #database;
  #channel = new BroadcastChannel(NAME);
  #known = new Map(); // every line, so that all can be written again if storage vanishes
  #untold = new Map(); // those that Python has not heard
  #adding = new Map();
  #dropping = new Set();
  #birth; // tells this database from one that was made anew in its place
  #readTo = new Map();
  #turn = Promise.resolve();

  /** Why the table is not being kept, or "". */
  trouble = "";

  constructor() {
    super();
    this.#channel.onmessage = ({ data: birth }) => {
      // Storage was cleared and begun again. Even a hidden tab puts back what only it knows.
      if (birth !== this.#birth && this.#known.size) this.#inTurn(() => this.#write());
      this.dispatchEvent(new CustomEvent("news"));
    };
  }

  /** Whether closing this tab would lose something. */
  get isBehind() {
    return this.#adding.size > 0;
  }

  get holdsAnything() {
    return this.#known.size > 0;
  }

  /** Reads what other tabs have written on these shelves. */
  catchUp(shelves) {
    return this.#inTurn(() => this.#read(shelves));
  }

  /** The lines that Python has not heard, which it must then be given. */
  takeNews() {
    const lines = Object.fromEntries(this.#untold);
    this.#untold.clear();
    return lines;
  }

  /** A new Python knows nothing. */
  tellAgain() {
    this.#untold = new Map(this.#known);
  }

  /** All of it or none. What a failed write left undone is tried again with the next. */
  async write({ add = {}, drop = [] } = {}, writer) {
    for (const key of drop) {
      for (const lines of [this.#known, this.#untold, this.#adding]) lines.delete(key);
      this.#dropping.add(key);
    }
    for (const [key, line] of Object.entries(add)) {
      for (const lines of [this.#known, this.#adding]) lines.set(key, line);
    }
    // A drop can wait, since another line says all that the dropped one did.
    if (this.#adding.size) await this.#inTurn(() => this.#write());
    if (Object.keys(add).length) this.dispatchEvent(new CustomEvent("news", { detail: writer }));
  }

  #inTurn(job) {
    return (this.#turn = this.#turn.then(job).catch((error) => {
      this.#database = undefined; // the browser may have closed it
      this.trouble = error?.name === "QuotaExceededError" ? "is full" : "is unavailable";
    }));
  }

  async #read(shelves) {
    const lines = await this.#begin("readonly");
    this.#noteBirth((await outcome(lines.get(ABOUT)))?.birth);
    for (const shelf of shelves) {
      const unread = IDBKeyRange.bound([shelf, this.#readTo.get(shelf) ?? 0], [shelf, Infinity], true);
      for (const { key, line, place } of await outcome(lines.getAll(unread))) {
        this.#readTo.set(shelf, place);
        if (this.#known.has(key) || this.#dropping.has(key)) continue;
        for (const kept of [this.#known, this.#untold]) kept.set(key, line);
      }
    }
    if (!this.#adding.size) this.trouble = "";
  }

  async #write() {
    const lines = await this.#begin("readwrite");
    const about = (await outcome(lines.get(ABOUT))) ?? { birth: Math.random(), last: 0 };
    this.#noteBirth(about.birth);
    const [adding, dropping] = [[...this.#adding], [...this.#dropping]];
    const find = (key) => outcome(lines.index("key").getKey(key));
    const [stored, dropped] = await Promise.all(
      [adding.map(([key]) => key), dropping].map((keys) => Promise.all(keys.map(find))),
    );
    const missing = adding.filter((_, index) => !stored[index]);
    lines.put({ ...about, last: about.last + missing.length }, ABOUT);
    for (const [index, [key, line]] of missing.entries()) {
      const place = about.last + 1 + index;
      lines.put({ key, line, place }, [key.split("/", 1)[0], place]);
    }
    // Last, so that nothing is deleted if what replaces it is refused.
    dropped.filter(Boolean).forEach((where) => lines.delete(where));
    await outcome(lines.transaction);
    adding.forEach(([key]) => this.#adding.delete(key));
    dropping.forEach((key) => this.#dropping.delete(key));
    this.trouble = "";
    this.#channel.postMessage(about.birth);
  }

  #noteBirth(birth) {
    if (birth === this.#birth) return;
    [this.#birth, this.#readTo, this.#adding] = [birth, new Map(), new Map(this.#known)];
  }

  async #begin(mode) {
    const begin = () => this.#database.transaction("lines", mode, { durability: "strict" }).objectStore("lines");
    try {
      if (this.#database) return begin();
    } catch {} // clearing a site's data closes its database
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("lines").createIndex("key", "key");
    this.#database = await outcome(opening);
    this.#database.onversionchange = ({ target }) => target.close();
    return begin();
  }
}
