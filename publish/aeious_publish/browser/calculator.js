// One calculator on the page. It queues what the reader does, keeps one request in flight, and
// marks the answer whenever that answer is not for the input on show.
import { enqueue, fileEvent, isBlankNumber, reenact, valueEvent } from "./events.js";
import { readLink, readUnanswered, writeLink, writeUnanswered } from "./links.js";
import { morph } from "./morph.js";
import { PreparedAnswers, sameLink } from "./prepared.js";
import { Sharing } from "./sharing.js";
import { download, Journal } from "./storage.js";

const DAMAGED_LINK = "This link is damaged or from a newer edition, so these are the defaults.";
const MOVED_ON = "This fight has moved on in another tab, so here is how it stands now.";
// A live reply beats this. Marking each one would flicker, and paint every move twice.
const PATIENCE_MS = 200;
const REFUSED = { "": "refused" }; // equal to no link
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

export class Calculator {
  #connection;
  #journal;
  #link = {};
  #drawnFor = {}; // the link that the answer on show belongs to
  #lastTouched;
  #patience;
  #queue = [];
  #edited = new Set();
  #uncommitted = new Set(); // controls that report only when let go
  #whenIdle = [];
  #mustOpen = true;
  #pythonReady = false;
  #asking = false;

  constructor(root, connection) {
    this.root = root;
    this.body = root.querySelector(".body");
    this.#connection = connection;
    if ("saves" in root.dataset) {
      this.#journal = new Journal(root.id);
      document.addEventListener("visibilitychange", () => this.#catchUp());
    }
    const link = readLink(root.id);
    this.#link = link ?? {};
    if (!link) this.#notify(DAMAGED_LINK);
    for (const control of [this.body, ...root.querySelectorAll("[data-action]")]) {
      control.disabled = false;
    }
    connection.addEventListener("status", ({ detail }) => this.#onStatus(detail));
    root.addEventListener("input", ({ target }) => this.#onInput(target));
    root.addEventListener("change", () => this.#commit());
    root.addEventListener("click", ({ target }) => this.#onClick(target.closest("button")));
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("submit", (event) => event.preventDefault());
    new Sharing(this);
    for (const event of readUnanswered(root.id)) {
      reenact(root, event).forEach((control) => this.#edited.add(control));
      this.#queue.push(event);
    }
    this.prepared = new PreparedAnswers(root.dataset);
    this.prepared.loaded.then(() => this.#pump());
    this.#onStatus({ progress: 0 });
    this.#markAnswer();
  }

  get link() {
    return this.#link;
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
    const current = !this.#journal && sameLink(this.#drawnFor, this.#link);
    return this.#asking || this.#queue.length > 0 || (this.#mustOpen && !current);
  }

  get #obstacle() {
    if ([...this.#edited].some(isBlankNumber)) return "a number is missing";
    if (this.#waiting) return "the calculator did not load";
    return this.#drawnFor === REFUSED ? "an input is refused: see the message above" : "";
  }

  /** Starts again from the defaults, with these inputs. */
  load(link) {
    this.#link = link;
    this.#queue = [];
    this.#uncommitted.clear();
    this.#mustOpen = true;
    this.#lastTouched = undefined;
    this.root.reset(); // clears half-typed text, which would otherwise be held
    this.#notify("");
    writeLink(this.root.id, link);
    this.#pump();
  }

  #onStatus({ progress, ready, failed }) {
    this.#pythonReady = Boolean(ready);
    if (failed) return this.#fail(failed);
    if (ready) return this.#pump();
    this.root.dataset.state = "loading";
    this.root.style.setProperty("--progress", `${progress}%`);
    this.#report(progress < 100 ? `Loading the calculator… ${progress}%` : "Starting…");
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
    if (!this.#pythonReady) {
      this.#showPrepared();
      writeUnanswered(this.root.id, this.#queue.filter((event) => "value" in event));
    }
    this.#markAnswer();
    if (!this.#pythonReady || this.#asking || !(this.#mustOpen || this.#queue.length)) return;
    const opening = this.#mustOpen;
    const request = { events: this.#queue };
    if (opening) Object.assign(request, { spec: this.root.dataset.spec, link: this.#link });
    [this.#queue, this.#mustOpen, this.#asking] = [[], false, true];
    try {
      if (opening) request.saved = await this.#journal?.read();
      const reply = await this.#connection.ask(this.root.id, request);
      if (this.#journal) await this.#keep(reply);
      if (!this.#mustOpen) this.#show(reply, opening);
    } catch (error) {
      this.#queue.unshift(...request.events.filter((event) => "value" in event));
      this.#fail(error.message);
    }
    this.#asking = false;
    this.#pump();
  }

  /** Nothing is shown before it is stored, so that a crash loses nothing that was seen. */
  async #keep({ writes, downloads = [] }) {
    if (writes && !(await this.#journal.write(writes))) {
      this.load({});
      this.#notify(`${MOVED_ON} Your last action here was not applied.`);
      this.root.scrollIntoView();
    }
    downloads.forEach(download);
    const { trouble } = this.#journal;
    const warning = `This browser's storage ${trouble}, so the fight is not being autosaved. Save it to a file.`;
    const line = this.root.querySelector(".unsaved");
    if (line.textContent !== (trouble && warning)) line.textContent = trouble && warning;
  }

  async #catchUp() {
    const idle = () => !this.#asking && !this.#mustOpen && !document.hidden;
    if (idle() && (await this.#journal.isStale()) && idle()) {
      this.load({});
      this.#notify(MOVED_ON);
    }
  }

  #showPrepared() {
    if (!this.#queue.length && sameLink(this.#drawnFor, this.#link)) return;
    const reply = this.prepared.reply(this.#link, this.#queue);
    if (!reply) return;
    const isHeld = (control) => control === this.#lastTouched || isBlankNumber(control);
    morph(this.body, reply.html, { edited: this.#edited, isHeld });
    this.#queue = [];
    writeLink(this.root.id, (this.#link = this.#drawnFor = reply.link));
  }

  #show({ html, link, damaged }, opening) {
    const waiting = new Set(this.#queue.map((event) => event.key));
    const isHeld = (control) =>
      waiting.has(control.dataset.key) || this.#uncommitted.has(control) || isBlankNumber(control);
    morph(this.body, html, { edited: this.#edited, isHeld, unfold: opening });
    if (link) writeLink(this.root.id, (this.#link = link));
    this.#drawnFor = link ?? REFUSED;
    if (damaged) this.#notify(DAMAGED_LINK);
    if (opening) this.#report("");
    writeUnanswered(this.root.id, []);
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
    this.root.setAttribute("aria-busy", busy);
    if (!busy) this.#whenIdle.splice(0).forEach((resolve) => resolve(this.#obstacle));
  }

  #fail(reason) {
    this.#pythonReady = false;
    this.#mustOpen = true;
    this.root.dataset.state = "failed";
    const retry = Object.assign(document.createElement("button"), { type: "button" });
    retry.dataset.action = "retry";
    retry.append("Retry");
    const solace = this.prepared.exist ? "The first slider works by itself. " : "";
    this.#report(`The calculator could not load: ${reason}. ${solace}`, retry);
    this.#markAnswer();
  }

  #retry() {
    this.#connection.connect();
  }

  #notify(...content) {
    this.root.querySelector(".notice").replaceChildren(...content.filter(Boolean));
  }

  #report(...content) {
    this.root.querySelector(".progress").replaceChildren(...content);
  }
}
