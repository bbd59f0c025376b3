// One calculator's use of the tab's store: what each request brings, and what each reply leaves.
import { EarlierJournals } from "./earlier.js";
import { SITE, Store } from "./store.js";

const store = new Store();
const earlier = new EarlierJournals();

/** A new Python knows nothing. */
export function tellAgain() {
  store.tellAgain();
  earlier.tellAgain();
}

let isKept = false; // whether the browser has agreed not to clear the store by itself
const noteKept = (answer) => answer?.then((agreed) => (isKept ||= agreed)).catch(() => {});
const lookedUp = noteKept(navigator.storage?.persisted?.());
let asked;

export class Keeper {
  #shelves;
  #earlierRead; // once for each page, and again whenever its tab comes back into view

  constructor(root) {
    this.#shelves = root.dataset.keeps.split(" ");
  }

  /** Calls `refresh` when others may have changed the table. A hidden tab waits until it is seen. */
  watch(refresh, signal) {
    const look = ({ detail: writer }) => writer !== this && !document.hidden && refresh();
    store.addEventListener("news", look, { signal });
    document.addEventListener("visibilitychange", () => (this.#earlierRead = undefined), { signal });
    document.addEventListener("visibilitychange", look, { signal });
  }

  async catchUp() {
    await Promise.all([(this.#earlierRead ??= earlier.catchUp()), lookedUp]);
    await store.catchUp(this.#shelves);
  }

  async holdsAnything() {
    await this.catchUp();
    return store.holdsAnything || earlier.holdAnything;
  }

  /** What Python has not heard. It is given once, so the request must go at once. */
  takeNews() {
    return {
      lines: store.takeNews(),
      earlier: earlier.takeNews(),
      posted: window.aeiousTable.posted,
      site: SITE.href,
      isStorageKept: isKept,
    };
  }

  /** A request failed, perhaps before Python had heard its news. */
  tellAgain() {
    tellAgain();
  }

  /** Stores what a reply wrote. Gives what to tell the reader if that cannot be done. */
  async keep({ table }) {
    await store.write(table, this);
    // Firefox asks the reader, so this waits until there is something to keep.
    if (table && !asked) asked = noteKept(navigator.storage?.persist?.());
    window.onbeforeunload = store.trouble && store.isBehind ? (leaving) => leaving.preventDefault() : null;
    if (!store.trouble) return "";
    return (
      `This browser's storage ${store.trouble}, so your changes are not being saved. ` +
      "Download a backup from the page “Your table” before you close or reload this tab."
    );
  }
}
