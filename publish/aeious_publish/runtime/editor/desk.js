// One block's editor, buttons and results. They stand in a shadow root, out of a redraw's way.
import { codeBox } from "./code-box.js";
import { Transaction } from "./editor.libraries.js";
import { givenLines, notebookOf, shownLines } from "./lines.js";
import { Results } from "./results.js";
import { STOPPED } from "./sandbox.js";
import { download } from "./sharing.js";
import { DESK_STYLES } from "./styles.js";

const SEAT = `<style>::slotted(:first-child), ::slotted([data-edit]) { display: none !important; }</style>`;
const PARTS = `
  <link rel="stylesheet"><style>${DESK_STYLES}</style>
  <div class="code"></div>
  <div class="buttons">
    <button type="button" class="run primary" title="Ctrl+Enter">Run</button>
    <button type="button" class="stop" disabled>Stop</button>
    <slot></slot>
    <button type="button" class="download" hidden>Download as a notebook</button>
    <button type="button" class="back" hidden></button>
  </div>
  <p class="said" aria-live="polite"></p>
  <div class="shown"></div>`;

export class Desk {
  #host = Object.assign(document.createElement("div"), { style: "flex: 1; min-width: 0" });
  #root = this.#host.attachShadow({ mode: "open" });
  #closed = new AbortController();
  #key;
  #sandbox;
  #cellsAbove;
  #block;
  #box;
  #results;
  #given = ""; // the block's own lines
  #ran; // the lines that the results belong to
  #isRunning = false;

  constructor(name, sandbox, cellsAbove) {
    [this.#key, this.#sandbox, this.#cellsAbove] = [`edits:${location.pathname}#${name}`, sandbox, cellsAbove];
    this.#root.innerHTML = PARTS;
    this.#part("link").href = document.querySelector("link[href*='book.css']").sheet.href;
    this.#host.append(document.createElement("slot"));
    this.#box = codeBox(this.#part(".code"), { onRun: () => this.#run(), onEdit: () => this.#onEdit() });
    this.#results = new Results(this.#part(".shown"), sandbox);
    this.#part(".run").onclick = () => this.#run();
    this.#part(".stop").onclick = () => sandbox.stop();
    this.#part(".download").onclick = () => download(notebookOf(this.#block));
    this.#part(".back").onclick = () => (this.#write(this.#given), this.focus());
    // Or the page would take typing for its shortcuts.
    for (const kind of ["keydown", "input"]) this.#part(".code").addEventListener(kind, (event) => event.stopPropagation());
    const { signal } = this.#closed;
    sandbox.addEventListener("status", () => this.#drawButtons(), { signal });
    document.addEventListener("book:rules", () => this.#outdate(), { signal });
  }

  get text() {
    return this.#box.state.doc.toString();
  }

  get #isCell() {
    return this.#block.dataset.runnable === "cell";
  }

  /** Takes this block's place on screen. Lines that the reader has not edited follow the block's. */
  sitAt(block) {
    const [isFirst, isEdited] = [!this.#block, this.text !== this.#given];
    if (block !== this.#block) {
      if (this.#block) this.#block.desk = undefined;
      (block.shadowRoot ?? block.attachShadow({ mode: "open" })).innerHTML = SEAT;
      block.shadowRoot.append(this.#host);
      [this.#block, block.desk] = [block, this];
    }
    this.#given = givenLines(block);
    if (isFirst) this.#write(this.#keptEdits() ?? this.#given);
    else if (!isEdited && this.text !== this.#given) this.#write(this.#given);
    this.#drawButtons();
  }

  focus() {
    this.#box.focus();
  }

  selectAll() {
    this.#box.dispatch({ selection: { anchor: 0, head: this.text.length } });
    this.focus();
  }

  close() {
    this.#closed.abort();
    this.#results.clear();
    this.#box.destroy();
  }

  #part(selector) {
    return this.#root.querySelector(selector);
  }

  /** Only going back from the reader's edits is a step that Ctrl+Z undoes. */
  #write(text) {
    const annotations = Transaction.addToHistory.of(!this.#part(".back").hidden);
    this.#box.dispatch({ changes: { from: 0, to: this.text.length, insert: text }, annotations });
  }

  #keptEdits() {
    try {
      return sessionStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  #onEdit() {
    try {
      if (this.text === this.#given) sessionStorage.removeItem(this.#key);
      else sessionStorage[this.#key] = this.text;
    } catch {} // with storage blocked, edits last as long as the page
    this.#drawButtons();
    if (!this.#isRunning) this.#outdate();
  }

  #outdate() {
    if (this.#ran === undefined) return;
    this.#part(".shown").classList.add("outdated");
    this.#say("Press Run to bring the result up to date.");
  }

  #drawButtons() {
    const [run, stop, back] = [".run", ".stop", ".back"].map((name) => this.#part(name));
    if (!this.#sandbox.isBusy && this.#root.activeElement === stop) run.focus();
    stop.disabled = !this.#sandbox.isBusy;
    this.#part(".download").hidden = !this.#isCell; // a calculator brings its own
    back.hidden = this.text === this.#given;
    back.textContent = this.#isCell ? "Back to the book's lines" : "Back to the calculator's lines";
  }

  #say(text) {
    if (this.#part(".said").textContent !== text) this.#part(".said").textContent = text;
  }

  async #run() {
    if (this.#isRunning) return;
    [this.#isRunning, this.#ran] = [true, this.text];
    const above = this.#isCell ? this.#cellsAbove(this.#block).map(shownLines) : null;
    this.#results.clear();
    this.#part(".shown").classList.remove("outdated");
    if (this.#isCell) this.#block.dataset.wasRun = "";
    try {
      this.#say(this.#sandbox.isBusy ? "Waiting for other code to finish…" : "Starting Python…");
      await this.#sandbox.run({ source: this.#ran, above }, (output) => {
        if (output.doing) this.#say(output.doing);
        else this.#results.add(output);
      });
      this.#say(this.#results.hasFailed ? "The code ended in an error." : this.#results.isEmpty ? "Done, with nothing to show." : "Done.");
      if (this.text !== this.#ran) this.#outdate();
    } catch (error) {
      this.#say(error === STOPPED ? "Stopped." : `Python could not go on: ${error.message}. Press Run to try again.`);
    }
    this.#isRunning = false;
  }
}
