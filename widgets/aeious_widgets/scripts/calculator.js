// One calculator on the page. It queues what the reader does, keeps one request in flight, and
// knows whether the answer on show is for the input on show.
import { screenKeeper } from "./awake.js";
import { Controls } from "./controls.js";
import { enqueue, LOST, sameLink } from "./events.js";
import { PlayerFeed } from "./players.js";
import { RulesPanel } from "./rules-panel.js";
import { download, Sharing } from "./sharing.js";
import { Status } from "./status.js";

const DAMAGED_LINK = "This link is damaged or from a newer version of the book, so these are the defaults.";
const NOT_APPLIED = "Your table was still loading, so what you just did was not applied. Please do it again.";
const REFUSED = { "": "refused" }; // equal to no link

let made = 0;

export class Calculator {
  #name = String(++made); // to Python
  #closed = new AbortController();
  #connection;
  #address;
  #prepared;
  #beforeOpening;
  #inputs; // every control as Python last had it, for a new Python to take up
  #controls;
  #status;
  #keeper;
  #keepAwake;
  #extras = []; // what a tracker has besides
  #link = {};
  #drawnFor = {}; // the link that the answer on show belongs to
  #queue = [];
  #whenIdle = [];
  #loads = 0; // a reply from before the latest load is of no use
  #mustOpen = true;
  #pythonReady = false;
  #asking = false;
  #outdated = false;
  #behind = false; // others may have changed the table
  #isAsBuilt = true; // no reply has been drawn, so the screen does not show the reader's table
  #unfinished = false; // Python has more slices of a long job to do

  /**
   * A notebook gives only a connection, and a keeper for a calculator that uses the table. On the
   * site, `beforeOpening` waits for the last page's taps to be stored, and for this page's cells
   * to say which rules its calculators have.
   */
  constructor(root, { connection, address, keeper, prepared, beforeOpening }) {
    const { signal } = this.#closed;
    this.root = root;
    [this.#connection, this.#address, this.#beforeOpening] = [connection, address, beforeOpening];
    this.#status = new Status(root);
    this.#keeper = keeper;
    this.#keepAwake = screenKeeper(signal);
    keeper?.watch(() => this.#followTable(), signal);
    const link = address ? address.read(root.id) : {};
    this.#link = link ?? {};
    if (!link) this.#status.notify(DAMAGED_LINK);
    connection.addEventListener("status", () => this.#onStatus(), { signal });
    const listener = {
      send: (event) => this.#send(event),
      act: (action) => this.#act(action),
      onTyping: () => this.#markAnswer(),
    };
    this.#controls = new Controls(root, listener, signal);
    new Sharing(this);
    if (root.querySelector("[data-players]")) {
      const send = (event) => {
        enqueue(this.#queue, event);
        this.#pump();
      };
      this.#extras = [RulesPanel, PlayerFeed].map((Extra) => new Extra(root, send, signal));
    }
    for (const event of address?.readUnanswered(root.id) ?? []) {
      this.#controls.reenact(event);
      this.#queue.push({ ...event, early: true });
    }
    if (prepared) this.#usePrepared(prepared);
    this.#onStatus();
  }

  get shareLink() {
    return this.#address.share(this.root.id, this.#link);
  }

  /** Sees pending taps through, unless they were still waiting for Python, and frees the rest. */
  async close() {
    if (this.#status.isLive) await this.whenIdle();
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
    this.#controls.commit();
    return this.whenAnswered();
  }

  /** The same, but what is half typed stays in its box. */
  whenAnswered() {
    return new Promise((resolve) => {
      this.#whenIdle.push(resolve);
      this.#markAnswer();
    });
  }

  get #showsTable() {
    return this.#keeper && !("sameForAll" in this.root.dataset);
  }

  get #waiting() {
    const current = !this.#outdated && (!this.#showsTable || this.#prepared) && sameLink(this.#drawnFor, this.#link);
    return this.#asking || this.#queue.length > 0 || (this.#mustOpen && !current);
  }

  get #obstacle() {
    if (this.#controls.hasBlankNumber) return "a number is missing";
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

  #followTable() {
    this.#behind = true;
    this.#pump();
  }

  /** Starts again from the defaults, with these inputs. */
  load(link) {
    this.#link = link;
    this.#queue = [];
    this.#inputs = undefined;
    this.#loads++;
    this.#mustOpen = true;
    this.#controls.reset();
    this.#status.notify("");
    this.#address?.write(this.root.id, link);
    this.#pump();
  }

  /** They are answers for a reader who has kept nothing. */
  async #usePrepared(prepared) {
    if (this.#showsTable && (!this.root.dataset.prepared || (await this.#keeper.holdsAnything()))) return;
    if (this.#outdated) return;
    this.#prepared = prepared;
    prepared.addEventListener("more", () => this.#pump(), { signal: this.#closed.signal });
    if (this.#keeper) this.#pump();
  }

  #onStatus() {
    const { progress = 100, ready, failed } = this.#connection.status;
    if (failed) return this.#fail(failed);
    this.#pythonReady = Boolean(ready);
    this.#mustOpen = true;
    this.#status.showLoading(progress);
    this.#pump();
  }

  #act(action) {
    if (action === "reset") this.load({});
    if (action === "retry") {
      this.#connection.connect();
      this.#onStatus();
    }
  }

  #send(event) {
    this.#status.notify("");
    enqueue(this.#queue, this.#isAsBuilt ? { ...event, early: true } : event);
    this.#pump();
  }

  async #pump() {
    if (!this.#pythonReady && !this.#asking) {
      if (!this.#inputs) this.#showPrepared();
      this.#address?.writeUnanswered(this.root.id, this.#queue.filter((event) => "value" in event));
    }
    this.#markAnswer();
    if (this.#pythonReady && this.#canRest) return this.#rest();
    const hasWork = this.#mustOpen || this.#queue.length || this.#unfinished || this.#behind;
    if (!this.#pythonReady || this.#asking || !hasWork) return;
    const [opening, loads] = [this.#mustOpen, this.#loads];
    const request = { events: this.#queue, goOn: !opening && !this.#queue.length, menus: this.#controls.menus.names };
    if (opening) Object.assign(request, { link: this.#link, inputs: this.#inputs });
    [this.#queue, this.#mustOpen, this.#behind, this.#asking] = [[], false, false, true];
    try {
      if (opening) {
        await this.#beforeOpening?.();
        request.spec = this.root.dataset.spec;
      }
      if (this.#keeper) await this.#keeper.catchUp();
      if (this.#closed.signal.aborted) return;
      const reply = await this.#connection.ask(this.#name, { ...request, ...this.#keeper?.takeNews() });
      // Nothing is shown before it is stored, so that a crash loses nothing that was seen.
      if (this.#keeper) this.#status.warnOfStorage(await this.#keeper.keep(reply));
      reply.downloads?.forEach(download);
      if (loads === this.#loads) this.#show(reply, opening && !request.inputs);
      const wish = (name) => dispatchEvent(new CustomEvent(`book:${name}`, { detail: reply[name] }));
      if (reply.play) wish("play");
      if (reply.go && loads === this.#loads) wish("go");
    } catch (error) {
      // Nothing is stored before its reply, so a tap that a dead Python took has not happened yet.
      const again = request.events.filter((event) => error === LOST || "value" in event);
      if (loads === this.#loads) this.#queue.unshift(...again);
      if (this.#keeper) this.#keeper.tellAgain();
      if (error !== LOST) this.#fail(error.message);
    }
    this.#asking = false;
    this.#pump();
  }

  #showPrepared() {
    if (!this.#queue.length && sameLink(this.#drawnFor, this.#link)) return;
    const reply = this.#prepared?.reply(this.#link, this.#queue);
    if (!reply) return;
    this.#controls.drawPrepared(reply.html, { unfold: !this.#queue.length });
    this.#queue = [];
    this.#address?.write(this.root.id, (this.#link = this.#drawnFor = reply.link));
  }

  #show({ html, link, inputs, damaged, unseen, unfinished, awake }, unfold) {
    this.#controls.drawReply(html, { queue: this.#queue, unfold });
    this.#isAsBuilt = false;
    if (link) this.#address?.write(this.root.id, (this.#link = link));
    this.#drawnFor = link ?? REFUSED;
    if (damaged) this.#status.notify(DAMAGED_LINK);
    if (unseen) this.#status.notify(NOT_APPLIED);
    this.#keepAwake(Boolean(awake));
    this.#extras.forEach((extra) => extra.shown());
    this.#address?.writeUnanswered(this.root.id, []);
    [this.#inputs, this.#unfinished] = [inputs, Boolean(unfinished)];
    if (!this.#mustOpen) this.#status.showLive();
  }

  /** A page may have many small calculators, whose built answers are right until one is touched. */
  get #canRest() {
    return "opensOnTouch" in this.root.dataset && this.#mustOpen && !this.#waiting && !this.#inputs;
  }

  #rest() {
    if (!this.#status.isLive) setTimeout(() => this.#rehearse()); // after the others open
    this.#status.showLive();
  }

  /**
   * Drags the slider of a copy that nobody sees. Python's first moves make Chromium compile the
   * interpreter again, which takes two cores for 200 ms, and would make the reader's drag stutter.
   */
  #rehearse() {
    const { spec, lead } = this.root.dataset; // a notebook has no spec, and so no copy
    if (!spec || !lead || !this.#pythonReady || !this.#canRest) return;
    const { min, max } = this.root.querySelector("[type=range]");
    const events = [min, max].map((value) => ({ key: lead, value }));
    // If it fails, so will the reader's own move, which then says why.
    this.#connection.ask("rehearsal", { spec, link: {}, events }).catch(() => {});
  }

  #markAnswer() {
    const waiting = this.#waiting;
    const pending = waiting && !this.#status.hasFailed;
    const busy = pending || (this.#unfinished && this.#status.isLive);
    this.#status.markAnswer({ waiting, busy, blank: this.#controls.hasBlankNumber });
    this.#status.markSaved({ isAllTaken: !this.#controls.isTyping && this.#drawnFor !== REFUSED });
    if (!pending) this.#whenIdle.splice(0).forEach((resolve) => resolve(this.#obstacle));
  }

  #fail(reason) {
    this.#pythonReady = false;
    this.#mustOpen = true;
    this.#status.showFailure(reason, { hasPrepared: this.#prepared?.exist });
    this.#markAnswer();
  }
}
