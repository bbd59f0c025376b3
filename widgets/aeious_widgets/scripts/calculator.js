// One calculator on the page. It queues what the reader does, keeps one request in flight, and
// marks the answer whenever that answer is not for the input on show.
import { enqueue, fileEvent, isBlankNumber, LOST, reenact, sameLink, valueEvent } from "./events.js";
import { morph } from "./morph.js";
import { PlayerFeed } from "./players.js";
import { RulesPanel } from "./rules-panel.js";
import { download, Sharing } from "./sharing.js";
import { attendToDrags, attendToShortcuts, doubleTaps } from "./taps.js";

const UNSEEN = "What you had saved was still loading, so your tap was not applied.";
const DAMAGED_LINK = "This link is damaged or from a newer edition, so these are the defaults.";
const MOVED_ON = "This has moved on in another tab, so here is how it stands now.";
// A live reply beats this. Marking each one would flicker, and paint every move twice.
const PATIENCE_MS = 200;
const REFUSED = { "": "refused" }; // equal to no link
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

let made = 0;

export class Calculator {
  #name = String(++made); // to Python
  #closed = new AbortController();
  #connection;
  #address;
  #prepared;
  #beforeOpening;
  #inputs; // every control as Python last had it, for a new Python to take up
  #keeping;
  #extras = []; // what a tracker has besides
  #link = {};
  #drawnFor = {}; // the link that the answer on show belongs to
  #lastTouched;
  #patience;
  #queue = [];
  #edited = new Set();
  #uncommitted = new Set(); // controls that report only when let go
  #whenIdle = [];
  #loads = 0; // a reply from before the latest load is of no use
  #mustOpen = true;
  #pythonReady = false;
  #asking = false;
  #outdated = false;
  #unfinished = false; // Python has more slices of a long job to do

  /**
   * A notebook gives only a connection. On the site, `beforeOpening` waits for the last page's
   * taps to be stored, and for this page's cells to say which rules its calculators have.
   */
  constructor(root, { connection, address, keeping, prepared, beforeOpening }) {
    const { signal } = this.#closed;
    this.root = root;
    this.body = root.querySelector(".body");
    [this.#connection, this.#address, this.#keeping, this.#beforeOpening] = [connection, address, keeping, beforeOpening];
    if (keeping) document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    const link = address ? address.read(root.id) : {};
    this.#link = link ?? {};
    if (!link) this.#notify(DAMAGED_LINK);
    for (const control of [this.body, ...root.querySelectorAll("[data-action]")]) {
      control.disabled = false;
    }
    connection.addEventListener("status", () => this.#onStatus(), { signal });
    root.addEventListener("input", ({ target }) => this.#onInput(target));
    root.addEventListener("change", () => this.#commit());
    const isDouble = doubleTaps(root);
    root.addEventListener("click", (event) => isDouble(event) || this.#onClick(event.target.closest("button")));
    attendToShortcuts(root, signal);
    attendToDrags(root, (box, steps) => this.#send({ key: box.dataset.key, steps }));
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("submit", (event) => event.preventDefault());
    new Sharing(this);
    if (root.querySelector("[data-players]")) {
      const send = (event) => {
        enqueue(this.#queue, event);
        this.#pump();
      };
      this.#extras = [RulesPanel, PlayerFeed].map((Extra) => new Extra(root, send, signal));
    }
    for (const event of address?.readUnanswered(root.id) ?? []) {
      reenact(root, event).forEach((control) => this.#edited.add(control));
      this.#queue.push(event);
    }
    if (prepared) this.#usePrepared(prepared);
    this.#onStatus();
  }

  get shareLink() {
    return this.#address.share(this.root.id, this.#link);
  }

  /** Sees pending taps through, unless they were still waiting for Python, and frees the rest. */
  async close() {
    if (this.root.dataset.state === "live") await this.whenIdle();
    this.#closed.abort();
    this.#pythonReady = false;
    this.#connection.forget(this.#name);
  }

  /** Whether the answer on show, and so the link, is for the input on show. */
  get answered() {
    return !this.#waiting && !this.#obstacle;
  }

  /** Waits for pending input. Gives the reason why it has no answer, if it has none. */
  whenIdle() {
    this.#commit();
    return new Promise((resolve) => {
      this.#whenIdle.push(resolve);
      this.#markAnswer();
    });
  }

  get #waiting() {
    const current = !this.#outdated && (!this.#keeping || this.#prepared) && sameLink(this.#drawnFor, this.#link);
    return this.#asking || this.#queue.length > 0 || (this.#mustOpen && !current);
  }

  get #obstacle() {
    if ([...this.#edited].some(isBlankNumber)) return "a number is missing";
    if (this.#waiting) return "the calculator did not load";
    return this.#drawnFor === REFUSED ? "an input is refused: see the message above" : "";
  }

  /** The rules have changed, so the answer on show is out of date, and no prepared one will do. */
  outdate() {
    this.#prepared = undefined;
    this.#outdated = this.#mustOpen = true;
    this.#pump();
  }

  /** Shows what has changed in Python by other hands. */
  refresh() {
    this.#send({ key: "", value: "" });
  }

  /** Starts again from the defaults, with these inputs. */
  load(link) {
    this.#link = link;
    this.#queue = [];
    this.#uncommitted.clear();
    this.#inputs = undefined;
    this.#loads++;
    this.#mustOpen = true;
    this.#lastTouched = undefined;
    this.root.reset(); // clears half-typed text, which would otherwise be held
    this.#notify("");
    this.#address?.write(this.root.id, link);
    this.#pump();
  }

  /** They are answers for a reader who has kept nothing. */
  async #usePrepared(prepared) {
    if (this.#keeping && !this.root.dataset.prepared) return;
    if (this.#keeping && Object.values(await this.#keeping.read()).flat().length) return;
    if (this.#outdated) return;
    this.#prepared = prepared;
    prepared.addEventListener("more", () => this.#pump(), { signal: this.#closed.signal });
    if (this.#keeping) this.#pump();
  }

  #onStatus() {
    const { progress = 100, ready, failed } = this.#connection.status;
    if (failed) return this.#fail(failed);
    this.#pythonReady = Boolean(ready);
    this.#mustOpen = true;
    this.root.dataset.state = "loading";
    this.root.style.setProperty("--progress", `${progress}%`);
    this.#report(progress < 100 ? `Loading the calculator… ${progress}%` : "Starting…");
    this.#pump();
  }

  async #onInput(control) {
    if (!control.dataset.key) return;
    if (control.type === "file") return this.#send(await fileEvent(control));
    // A slider and its box share a key: the one touched last speaks for both.
    for (const twin of this.#edited) {
      if (twin !== control && isBlankNumber(twin) && twin.closest(".level, .field").contains(control)) {
        twin.value = twin.defaultValue;
      }
    }
    this.#edited.add((this.#lastTouched = control));
    if (isBlankNumber(control)) this.#markAnswer();
    else if ("onChange" in control.dataset) this.#uncommitted.add(control);
    else this.#send(valueEvent(control));
  }

  #commit() {
    const events = [...this.#uncommitted].map(valueEvent);
    this.#uncommitted.clear();
    events.forEach((event) => this.#send(event));
  }

  #onClick(button) {
    if (button) this.#commit();
    if (button?.dataset.key) this.#send({ key: button.dataset.key });
    if (button?.dataset.action === "reset") this.load({});
    if (button?.dataset.action === "retry") this.#retry();
  }

  #onKey(event) {
    const { key, target } = event;
    // Safari ends a composition before the key that confirms it, and marks that key 229.
    if (event.isComposing || event.keyCode === 229 || target.type !== "text") return;
    if (key === "Enter") {
      event.preventDefault();
      this.#commit();
      target.closest(".submits")?.querySelector("button.primary")?.click();
    } else if (key in ARROWS && "number" in target.dataset && !isBlankNumber(target)) {
      event.preventDefault();
      this.#send({ key: target.dataset.key, steps: ARROWS[key] });
    }
  }

  #send(event) {
    this.#notify("");
    enqueue(this.#queue, event);
    this.#pump();
  }

  async #pump() {
    if (!this.#pythonReady && !this.#asking) {
      if (!this.#inputs) this.#showPrepared();
      this.#address?.writeUnanswered(this.root.id, this.#queue.filter((event) => "value" in event));
    }
    this.#markAnswer();
    if (this.#pythonReady && this.#canRest) return this.#goLive();
    if (!this.#pythonReady || this.#asking || !(this.#mustOpen || this.#queue.length || this.#unfinished)) return;
    const [opening, loads] = [this.#mustOpen, this.#loads];
    const request = { events: this.#queue, goOn: !opening && !this.#queue.length };
    if (opening) Object.assign(request, { link: this.#link, inputs: this.#inputs });
    [this.#queue, this.#mustOpen, this.#asking] = [[], false, true];
    try {
      if (opening) {
        await this.#beforeOpening?.();
        Object.assign(request, { spec: this.root.dataset.spec, saved: await this.#keeping?.read() }, this.#keeping?.about);
      }
      if (this.#closed.signal.aborted) return;
      // A tap was meant for what was on show, which is not what is about to be opened.
      const replacing = !request.inputs && Object.values(request.saved ?? {}).some((lines) => lines.length);
      if (replacing) request.events = this.#withoutTaps(request.events);
      const reply = await this.#connection.ask(this.#name, request);
      if (this.#keeping) await this.#keep(reply, request.events);
      if (replacing) this.#queue = this.#withoutTaps(this.#queue);
      if (loads === this.#loads) this.#show(reply, opening && !request.inputs);
      for (const wish of ["play", "go"].filter((name) => reply[name] && loads === this.#loads)) {
        dispatchEvent(new CustomEvent(`book:${wish}`, { detail: reply[wish] }));
      }
    } catch (error) {
      // Nothing is stored before its reply, so a tap that a dead Python took has not happened yet.
      const again = request.events.filter((event) => error === LOST || "value" in event);
      if (loads === this.#loads) this.#queue.unshift(...again);
      if (error !== LOST) this.#fail(error.message);
    }
    this.#asking = false;
    this.#pump();
  }

  #withoutTaps(events) {
    const kept = events.filter((event) => "value" in event || event.files || event.forLatest);
    if (kept.length < events.length) this.#notify(UNSEEN);
    return kept;
  }

  /** Nothing is shown before it is stored, so that a crash loses nothing that was seen. */
  async #keep({ writes, downloads = [] }, events) {
    if (downloads.length && !writes && (await this.#keeping.isStale())) {
      this.load({});
      this.#notify(MOVED_ON);
      return void this.#queue.push({ ...events.findLast((event) => !("value" in event)), forLatest: true });
    }
    if (writes && !(await this.#keeping.write(writes))) {
      this.load({});
      this.#notify(`${MOVED_ON} Your last action here was not applied.`);
      this.root.scrollIntoView();
    }
    downloads.forEach(download);
    const { trouble } = this.#keeping;
    const warning = `This browser's storage ${trouble}, so this is not being saved by itself. Save it to a file.`;
    const line = this.root.querySelector(".unsaved");
    if (line.textContent !== (trouble && warning)) line.textContent = trouble && warning;
  }

  async #catchUp() {
    const idle = () => !this.#asking && !this.#mustOpen && !document.hidden;
    if (idle() && (await this.#keeping.isStale()) && idle()) {
      this.load({});
      this.#notify(MOVED_ON);
    }
  }

  #showPrepared() {
    if (!this.#queue.length && sameLink(this.#drawnFor, this.#link)) return;
    const reply = this.#prepared?.reply(this.#link, this.#queue);
    if (!reply) return;
    const isHeld = (control) => control === this.#lastTouched || isBlankNumber(control);
    morph(this.body, reply.html, { edited: this.#edited, isHeld, unfold: !this.#queue.length });
    this.#queue = [];
    this.#address?.write(this.root.id, (this.#link = this.#drawnFor = reply.link));
  }

  #show({ html, link, inputs, damaged, unfinished }, unfold) {
    const waiting = new Set(this.#queue.map((event) => event.key));
    const isHeld = (control) =>
      waiting.has(control.dataset.key) || this.#uncommitted.has(control) || isBlankNumber(control);
    morph(this.body, html, { edited: this.#edited, isHeld, unfold });
    if (link) this.#address?.write(this.root.id, (this.#link = link));
    this.#drawnFor = link ?? REFUSED;
    if (damaged) this.#notify(DAMAGED_LINK);
    this.#extras.forEach((extra) => extra.shown());
    this.#address?.writeUnanswered(this.root.id, []);
    [this.#inputs, this.#unfinished] = [inputs, Boolean(unfinished)];
    if (!this.#mustOpen) this.#goLive();
  }

  /** A page may have many small calculators, whose built answers are right until one is touched. */
  get #canRest() {
    return "opensOnTouch" in this.root.dataset && this.#mustOpen && !this.#waiting && !this.#inputs;
  }

  #goLive() {
    if (this.root.dataset.state === "live") return;
    this.#report("");
    this.root.dataset.state = "live";
  }

  #markAnswer() {
    const waiting = this.#waiting;
    const blank = [...this.#edited].some(isBlankNumber);
    const { dataset } = this.root;
    if (waiting && !blank && !dataset.stale && dataset.state === "live") {
      this.#patience ??= setTimeout(() => (dataset.stale = "waiting"), PATIENCE_MS);
    } else {
      this.#patience = clearTimeout(this.#patience);
      if (blank || waiting) dataset.stale = blank ? "blank" : "waiting";
      else delete dataset.stale;
    }
    const busy = waiting && dataset.state !== "failed";
    this.root.setAttribute("aria-busy", busy || (this.#unfinished && dataset.state === "live"));
    if (!busy) this.#whenIdle.splice(0).forEach((resolve) => resolve(this.#obstacle));
  }

  #fail(reason) {
    this.#pythonReady = false;
    this.#mustOpen = true;
    this.root.dataset.state = "failed";
    const retry = Object.assign(document.createElement("button"), { type: "button" });
    retry.dataset.action = "retry";
    retry.append("Retry");
    const solace = this.#prepared?.exist && this.root.dataset.lead ? "The first slider works by itself. " : "";
    this.#report(`The calculator could not load: ${reason}. ${solace}`, retry);
    this.#markAnswer();
  }

  #retry() {
    this.#connection.connect();
    this.#onStatus();
  }

  #notify(...content) {
    this.root.querySelector(".notice").replaceChildren(...content.filter(Boolean));
  }

  #report(...content) {
    this.root.querySelector(".progress").replaceChildren(...content);
  }
}
