// What the reader does to one calculator's controls, as events, and which controls are theirs to hold.
import { fileEvent, isBlankNumber, pressEvent, reenact, valueEvent } from "./events.js";
import { LongMenus } from "./menus.js";
import { morph } from "./morph.js";
import { attendToDoubleTaps, attendToDrags, attendToShortcuts, holdHeightInDrags } from "./taps.js";

const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

export class Controls {
  menus = new LongMenus();
  #root;
  #body;
  #listener;
  #lastTouched;
  #edited = new Set(); // their values may differ from their HTML
  #uncommitted = new Set(); // controls that report only when let go
  #isDrawing = false; // a box that is moved loses the focus, but the reader has not let it go

  /** The listener has `send(event)` for Python, `act(name)` for the frame's buttons, and `onTyping()`. */
  constructor(root, listener, signal) {
    [this.#root, this.#body, this.#listener] = [root, root.querySelector(".body"), listener];
    for (const control of [this.#body, ...root.querySelectorAll("[data-action]")]) {
      control.disabled = false;
    }
    root.addEventListener("input", ({ target }) => this.#onInput(target));
    const commit = () => this.commit();
    for (const kind of ["change", "focusout"]) root.addEventListener(kind, commit);
    addEventListener("beforeunload", (event) => this.#onUnload(event), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && commit(), { signal });
    root.addEventListener("click", ({ target }) => this.#onClick(target.closest("button")));
    // The box keeps the focus when its buttons are tapped, so a phone's keypad stays up for the next roll.
    root.addEventListener("mousedown", (event) => event.target.closest(".roll-box button") && event.preventDefault());
    holdHeightInDrags(root);
    attendToDoubleTaps(root);
    attendToShortcuts(root, signal);
    attendToDrags(root, (box, steps) => listener.send({ key: box.dataset.key, steps }));
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("submit", (event) => event.preventDefault());
  }

  get hasBlankNumber() {
    return [...this.#edited].some(isBlankNumber);
  }

  /** Whether a box holds something that Python has not been sent. */
  get isTyping() {
    return this.#uncommitted.size > 0 || this.hasBlankNumber;
  }

  /** Sends what has been typed but not yet let go. */
  commit() {
    if (this.#isDrawing) return;
    const events = [...this.#uncommitted].map(valueEvent);
    this.#uncommitted.clear();
    events.forEach((event) => this.#listener.send(event));
  }

  /** Shows an event that the reader made before a reload. */
  reenact(event) {
    reenact(this.#root, event).forEach((control) => this.#edited.add(control));
  }

  reset() {
    this.#uncommitted.clear();
    this.#lastTouched = undefined;
    this.#root.reset(); // clears half-typed text, which would otherwise be held
  }

  /** Draws Python's reply, but leaves alone the controls whose events are still in the queue. */
  drawReply(html, { queue, unfold }) {
    const waiting = new Set(queue.map((event) => event.key));
    this.#draw(html, unfold, (control) => waiting.has(control.dataset.key) || this.#uncommitted.has(control));
  }

  drawPrepared(html, { unfold }) {
    this.#draw(html, unfold, (control) => control === this.#lastTouched);
  }

  #draw(html, unfold, isInUse) {
    const isHeld = (control) => isInUse(control) || isBlankNumber(control);
    this.#isDrawing = true;
    morph(this.#body, html, { edited: this.#edited, isHeld, unfold, menus: this.menus });
    this.#isDrawing = false;
    for (const control of this.#uncommitted) if (!control.isConnected) this.#uncommitted.delete(control);
  }

  async #onInput(control) {
    if (!control.dataset.key) return;
    if (!this.#uncommitted.has(control)) this.commit();
    if (control.type === "file") return this.#listener.send(await fileEvent(control));
    // A slider and its box share a key: the one touched last speaks for both.
    for (const twin of this.#edited) {
      if (twin !== control && isBlankNumber(twin) && twin.closest(".level, .field").contains(control)) {
        twin.value = twin.defaultValue;
      }
    }
    this.#edited.add((this.#lastTouched = control));
    if (isBlankNumber(control)) return this.#listener.onTyping();
    if (!("onChange" in control.dataset)) return this.#listener.send(valueEvent(control));
    this.#uncommitted.add(control);
    this.#listener.onTyping();
  }

  /** Python may not answer before a reload ends it, so the browser asks first. */
  #onUnload(event) {
    if (this.#uncommitted.size) event.preventDefault();
    this.commit();
  }

  #onClick(button) {
    if (!button) return;
    this.commit();
    const roll = button.closest(".roll-box")?.querySelector("input:focus");
    roll?.select(); // the next roll, or a second try at a bad one, is typed over it
    if (button.dataset.key) this.#listener.send(button.value ? valueEvent(button) : pressEvent(button));
    if (button.dataset.action) this.#listener.act(button.dataset.action);
  }

  #onKey(event) {
    const { key, target } = event;
    // Safari ends a composition before the key that confirms it, and marks that key 229.
    if (event.isComposing || event.keyCode === 229 || target.type !== "text") return;
    if (key === "Enter") {
      event.preventDefault();
      this.commit();
      target.closest(".submits")?.querySelector("button.primary")?.click();
    } else if (key in ARROWS && "number" in target.dataset && !isBlankNumber(target)) {
      event.preventDefault();
      this.#listener.send({ key: target.dataset.key, steps: ARROWS[key] });
    }
  }
}
