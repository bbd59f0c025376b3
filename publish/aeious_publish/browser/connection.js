// The page's line to Python. It fires "status" with {progress}, {ready} or {failed}.
const WORKER = new URL("worker.js", import.meta.url);
const SHARED_WORKER_SILENT_MS = 4_000;
const REPLY_MS = 60_000;

export class Connection extends EventTarget {
  #port;
  #worker;
  #silence;
  #tickets = new Map();
  #lastTicket = 0;

  constructor() {
    super();
    addEventListener("pagehide", (event) => event.persisted || this.#hangUp());
  }

  connect() {
    this.#hangUp();
    if (typeof WebAssembly !== "object") return this.#fail("WebAssembly is off in this browser");
    this.#announce({ progress: 0 });
    try {
      const shared = new SharedWorker(WORKER, { type: "module", extendedLifetime: true });
      shared.onerror = () => this.#connectAlone();
      this.#silence = setTimeout(() => this.#connectAlone(), SHARED_WORKER_SILENT_MS);
      this.#listen(shared.port);
    } catch {
      this.#connectAlone();
    }
  }

  ask(id, request) {
    return new Promise((resolve, reject) => {
      const ticket = ++this.#lastTicket;
      const timer = setTimeout(() => this.#fail("Python stopped answering"), REPLY_MS);
      this.#tickets.set(ticket, { resolve, reject, timer });
      this.#port.postMessage({ ticket, id, request });
    });
  }

  #connectAlone() {
    this.#hangUp();
    this.#worker = new Worker(WORKER, { type: "module" });
    this.#worker.onerror = () => this.#fail("its script could not be fetched");
    this.#listen(this.#worker);
  }

  #listen(port) {
    this.#port = port;
    port.onmessage = ({ data }) => {
      clearTimeout(this.#silence);
      if (data.failed) return this.#fail(data.failed);
      if (!data.ticket) return this.#announce(data);
      const { resolve, reject, timer } = this.#tickets.get(data.ticket);
      this.#tickets.delete(data.ticket);
      clearTimeout(timer);
      if (data.error) reject(new Error(data.error));
      else resolve(JSON.parse(data.reply));
    };
  }

  #hangUp() {
    clearTimeout(this.#silence);
    if (this.#port) this.#port.onmessage = null;
    this.#port?.postMessage({ leaving: true });
    this.#worker?.terminate();
    this.#port = this.#worker = undefined;
    for (const { reject, timer } of this.#tickets.values()) {
      clearTimeout(timer);
      reject(new Error("the line to Python was lost"));
    }
    this.#tickets.clear();
  }

  #fail(reason) {
    this.#hangUp();
    this.#announce({ failed: reason });
  }

  #announce(status) {
    this.dispatchEvent(new CustomEvent("status", { detail: status }));
  }
}
