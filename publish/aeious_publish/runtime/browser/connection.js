// The tab's line to its own Python. It fires "status" with {progress}, {ready} or {failed}.
// A worker that dies is replaced, and whatever it had been asked is rejected with LOST.
import { LOST } from "./events.js";

const WORKER = new URL("worker.js", import.meta.url);
// Time is counted in beats and not by the clock, so a frozen tab does not blame its worker.
const BEAT_MS = 400;
const MOST_BEATS = { idle: 5, working: 150 };
const RESTARTS = { most: 4, ms: 30_000 };

export class Connection extends EventTarget {
  status = { progress: 0 };
  #worker;
  #tickets = new Map();
  #lastTicket = 0;
  #heart;
  #silence = 0;
  #working = false;
  #restarts = [];

  constructor() {
    super();
    // A page in the back/forward cache would otherwise hold a whole Python.
    addEventListener("pagehide", () => this.#worker && this.#stop({ progress: 0 }));
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
    document.addEventListener("visibilitychange", () => this.#heart && this.#beat());
  }

  /** Starts Python, unless it is running or on its way. It downloads after the file of `answers`. */
  connect(answers = "") {
    if (this.#worker) return;
    if (typeof WebAssembly !== "object") return this.#fail("WebAssembly is off in this browser");
    // layout.html starts a tab's first worker before this script has arrived.
    const { worker, heard = [] } = window.aeiousEarly ?? {};
    delete window.aeiousEarly;
    this.#worker = worker ?? new Worker(`${WORKER}#${answers}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () =>
      this.status.ready ? this.#restart() : this.#fail("its script could not be fetched");
    this.#announce({ progress: 0 });
    for (const data of heard) if (this.#worker) this.#hear(data); // a failure ends the worker
  }

  ask(address, request) {
    return new Promise((resolve, reject) => {
      if (!this.status.ready) return reject(LOST);
      this.#tickets.set(++this.#lastTicket, { resolve, reject });
      this.#worker.postMessage({ ticket: this.#lastTicket, address, request });
    });
  }

  forget(address) {
    if (this.status.ready) this.#worker.postMessage({ forget: address });
  }

  #hear({ lock, status, working = false, ticket, reply, error, crashed }) {
    [this.#silence, this.#working] = [0, working];
    if (crashed) return this.#restart();
    if (lock) this.#awaitDeath(lock);
    if (status?.failed) return this.#fail(status.failed);
    if (status?.ready) this.#heart = setInterval(() => this.#beat(), BEAT_MS);
    if (status) this.#announce(status);
    if (!ticket) return;
    const { resolve, reject } = this.#tickets.get(ticket);
    this.#tickets.delete(ticket);
    if (error) reject(new Error(error));
    else resolve(JSON.parse(reply));
  }

  /** A worker holds its lock for life, which tells death from long work. Plain http has none. */
  #awaitDeath(lock) {
    const worker = this.#worker;
    const mourn = () => worker === this.#worker && this.#restart();
    navigator.locks.request(lock, mourn).catch(() => {});
  }

  #beat() {
    if (document.hidden) return;
    if (++this.#silence > MOST_BEATS[this.#working ? "working" : "idle"]) this.#restart();
    else if (!this.#working) this.#worker.postMessage({});
  }

  #restart() {
    this.#restarts = [...this.#restarts.filter((at) => Date.now() - at < RESTARTS.ms), Date.now()];
    if (this.#restarts.length > RESTARTS.most) return this.#fail("Python keeps stopping");
    this.#stop({ progress: 0 });
    this.connect();
  }

  #fail(reason) {
    this.#restarts = [];
    this.#stop({ failed: reason });
  }

  #stop(status) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = this.#heart = clearInterval(this.#heart);
    this.#announce(status);
    for (const { reject } of this.#tickets.values()) reject(LOST);
    this.#tickets.clear();
  }

  #announce(status) {
    this.status = status;
    this.dispatchEvent(new Event("status"));
  }
}
