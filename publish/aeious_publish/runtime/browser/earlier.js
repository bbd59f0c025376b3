// The journals that releases 0.1 and 0.2 kept in IndexedDB, for Python to take up. They are only
// read. A line's key there is [its journal, a number that rises with every write].
import { outcome, SITE } from "./store.js";

export class EarlierJournals {
  #lastKeys = new Map();
  #journals = new Map();
  #untold = new Set();

  get holdAnything() {
    return this.#journals.size > 0;
  }

  /** Reads those that have changed, as they do while a tab of that release is open. */
  async catchUp() {
    let database;
    try {
      const opening = indexedDB.open(`aeious:${SITE.pathname}`);
      opening.onupgradeneeded = () => opening.transaction.abort(); // there is none, so make none
      database = await outcome(opening);
      const lines = database.transaction("lines").objectStore("lines");
      for (const [id, last] of new Map(await outcome(lines.getAllKeys()))) {
        if (this.#lastKeys.get(id) === last) continue;
        const name = id.replace(/^table:/, "");
        this.#journals.set(name, await outcome(lines.getAll(IDBKeyRange.bound([id, 0], [id, Infinity]))));
        this.#lastKeys.set(id, last);
        this.#untold.add(name);
      }
    } catch {} // the store reports storage that is off
    database?.close();
  }

  /** Those that Python has not heard, which it must then be given. */
  takeNews() {
    const news = Object.fromEntries([...this.#untold].map((name) => [name, this.#journals.get(name)]));
    this.#untold.clear();
    return news;
  }

  tellAgain() {
    this.#untold = new Set(this.#journals.keys());
  }
}
