// A calculator's journal in IndexedDB. Python says what to write, and this only keeps the lines.
// The database is named for the site's folder, so that two editions on one host stay apart.
const DATABASE = `aeious:${new URL("../..", import.meta.url).pathname}`;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });

export class Journal {
  #id;
  #database;
  #head; // the key of the last line that this page read or wrote
  #unwritten = [];

  constructor(id) {
    this.#id = id;
  }

  /** Why the journal is not being kept, or "". */
  trouble = "";

  async read() {
    let lines = [];
    try {
      const store = (await this.#transaction("readonly")).objectStore("lines");
      const [head, all] = await Promise.all([this.#last(store), outcome(store.getAll(this.#all))]);
      if (head !== this.#head) this.#unwritten = [];
      [this.#head, lines] = [head, all];
    } catch (error) {
      this.#head = undefined; // so that what could not be read is never overwritten
      this.#note(error);
    }
    return [...lines, ...this.#unwritten.map(({ line }) => line)];
  }

  /** False if another tab has written since, in which case nothing is written. */
  async write(writes) {
    // Lines that could not be written are tried again, or the journal would have a gap.
    this.#unwritten.push(...writes);
    try {
      const transaction = await this.#transaction("readwrite");
      const store = transaction.objectStore("lines");
      let head = await this.#last(store);
      if (head !== this.#head) return false;
      for (const { line, restart } of this.#unwritten) {
        if (restart) store.delete(this.#all);
        store.put(line, [this.#id, (head = (head ?? 0) + 1)]);
      }
      await outcome(transaction);
      [this.#head, this.#unwritten, this.trouble] = [head, [], ""];
    } catch (error) {
      this.#note(error);
    }
    return true;
  }

  async isStale() {
    try {
      const store = (await this.#transaction("readonly")).objectStore("lines");
      return (await this.#last(store)) !== this.#head;
    } catch {
      return false; // the next write reports the trouble
    }
  }

  get #all() {
    return IDBKeyRange.bound([this.#id, 0], [this.#id, Infinity]);
  }

  async #last(store) {
    return (await outcome(store.openKeyCursor(this.#all, "prev")))?.key[1];
  }

  async #transaction(mode) {
    if (!this.#database) {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("lines");
      this.#database = await outcome(opening);
    }
    return this.#database.transaction("lines", mode, { durability: "strict" });
  }

  #note(error) {
    this.#database = undefined; // the browser may have closed it
    this.trouble = error?.name === "QuotaExceededError" ? "is full" : "is unavailable";
  }
}

export function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
