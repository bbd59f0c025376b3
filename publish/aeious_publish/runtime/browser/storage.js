// A calculator's journal in IndexedDB. Python says what to write, and this only keeps the lines.
import { outcome, SITE } from "./store.js";

const DATABASE = `aeious:${SITE.pathname}`;

const journals = new Map();
let database;
let askedToPersist = false;

/** All that one calculator keeps. By Python's name for it, its own journal is "". */
export class Keeping {
  #journals;

  constructor({ id, dataset }) {
    this.#journals = JSON.parse(dataset.saves).map((name) => [name, journalOf(name ? `table:${name}` : id)]);
  }

  get about() {
    return { site: SITE.href };
  }

  /** Why something is not being kept, or "". */
  get trouble() {
    return this.#journals.find(([, journal]) => journal.trouble)?.[1].trouble ?? "";
  }

  async read() {
    const reading = this.#journals.map(async ([name, journal]) => [name, await journal.read()]);
    return Object.fromEntries(await Promise.all(reading));
  }

  /** False if another tab has written to one of them since, and then no more is written. */
  async write(writes) {
    for (const [name, journal] of this.#journals) {
      if (!writes[name]) journal.forgetFailedRead(); // a write says how storage is now
      else if (!(await journal.write(writes[name]))) return false;
    }
    return true;
  }

  async isStale() {
    return (await Promise.all(this.#journals.map(([, journal]) => journal.isStale()))).includes(true);
  }
}

/** One for the life of the tab, so that it can write everything again if storage vanishes. */
function journalOf(id) {
  if (!journals.has(id)) journals.set(id, new Journal(id));
  return journals.get(id);
}

async function openStore(mode) {
  const begin = () => database.transaction("lines", mode, { durability: "strict" }).objectStore("lines");
  try {
    if (database) return begin();
  } catch {} // clearing a site's data closes its database
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("lines");
  database = await outcome(opening);
  database.onversionchange = ({ target }) => target.close();
  return begin();
}

class Journal {
  #id;
  #lines = new Map(); // by key, as this tab knows them, whether or not they are stored
  #head = 0; // the last of those keys
  #seen; // the last stored line, when this tab last looked

  constructor(id) {
    this.#id = id;
  }

  /** Why the journal is not being kept, or "". */
  trouble = "";

  async read() {
    try {
      const store = await openStore("readonly");
      if (this.#isNews(await this.#last(store))) {
        const asked = [store.getAllKeys(this.#all), store.getAll(this.#all)];
        const [keys, lines] = await Promise.all(asked.map(outcome));
        this.#lines = new Map(keys.map(([, key], place) => [key, lines[place]]));
        this.#head = keys.at(-1)[1];
        this.#seen = { key: this.#head, line: lines.at(-1) };
      }
    } catch (error) {
      this.#note(error);
    }
    return [...this.#lines.values()];
  }

  /** False if another tab has written since, in which case nothing is written. */
  async write(writes) {
    const known = { lines: this.#lines, head: this.#head };
    for (const { line, restart } of writes) {
      if (restart) this.#lines = new Map();
      this.#lines.set(++this.#head, line);
    }
    try {
      const store = await openStore("readwrite");
      const last = await this.#last(store);
      // Two tabs may play the same move, so the new lines are no evidence.
      if (this.#isNews(last, known)) {
        [this.#lines, this.#head, this.#seen] = [new Map(), 0, undefined];
        return false;
      }
      // Whatever storage lacks is written, be it this tap, a failed write or the whole fight.
      const [first] = this.#lines.keys();
      store.delete(IDBKeyRange.bound([this.#id, 0], [this.#id, first - 1]));
      for (let key = Math.max(first, (last?.key ?? 0) + 1); key <= this.#head; key++) {
        store.put(this.#lines.get(key), [this.#id, key]);
      }
      await outcome(store.transaction);
      [this.#seen, this.trouble] = [{ key: this.#head, line: this.#lines.get(this.#head) }, ""];
      if (!askedToPersist) askedToPersist = navigator.storage?.persist?.().catch(() => {});
    } catch (error) {
      this.#note(error);
    }
    return true;
  }

  forgetFailedRead() {
    if (this.#head === (this.#seen?.key ?? 0)) this.trouble = "";
  }

  async isStale() {
    try {
      return this.#isNews(await this.#last(await openStore("readonly")));
    } catch {
      return false; // the next write reports the trouble
    }
  }

  /** Whether a stored line is another tab's. Storage that is merely empty or behind is not. */
  #isNews(last, { lines, head } = { lines: this.#lines, head: this.#head }) {
    if (!last || (last.key === this.#seen?.key && last.line === this.#seen.line)) return false;
    return last.key > head || lines.get(last.key) !== last.line;
  }

  get #all() {
    return IDBKeyRange.bound([this.#id, 0], [this.#id, Infinity]);
  }

  async #last(store) {
    const cursor = await outcome(store.openCursor(this.#all, "prev"));
    return cursor && { key: cursor.key[1], line: cursor.value };
  }

  #note(error) {
    database = undefined; // the browser may have closed it
    this.trouble = error?.name === "QuotaExceededError" ? "is full" : "is unavailable";
  }
}
