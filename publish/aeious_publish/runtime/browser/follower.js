// Runs one page's own cells again, when the reader's rules are not the published ones or a cell
// has widgets, and puts the results in place of the built ones.
import { LOST } from "./events.js";
import { morph } from "./morph.js";

const page = document.documentElement;
const table = window.aeiousTable;
const wantedId = () => table.rules?.id ?? page.dataset.rules;

export class Follower {
  #main = document.querySelector("main");
  #paper = this.#main.matches(".whole-book"); // each of its parts has a program
  #parts = [...(this.#paper ? this.#main : document).querySelectorAll('[data-program]:not([data-program=""])')];
  #hasWidgets = Boolean(this.#main.querySelector("[data-calculator=cell_widget]"));
  #shownId = page.dataset.rules;
  #connection;
  #signal;
  #programs;
  #run; // the latest, unless its Python has died

  constructor(connection, signal) {
    [this.#connection, this.#signal] = [connection, signal];
    connection.addEventListener("status", () => this.#onStatus(), { signal });
  }

  /** Whether the numbers on show are for other rules than those in force. */
  get behind() {
    return this.#parts.length > 0 && this.#shownId !== wantedId();
  }

  /** Sets about following the rules in force. */
  start() {
    page.classList.toggle("rules-pending", this.behind);
    this.#main.setAttribute("aria-busy", this.behind);
    if (this.behind || this.#hasWidgets) this.#fetchPrograms().catch(() => {});
    if (this.behind) this.#connection.connect();
    this.#onStatus();
  }

  /** Settles when Python has run this page under the rules in force, if it needs to. */
  async done() {
    while (!this.#signal.aborted && (this.behind || (this.#hasWidgets && !this.#run?.over))) {
      if (this.#run?.id !== wantedId()) this.#run = { id: wantedId() };
      const run = this.#run;
      await (run.promise ??= this.#follow(run));
    }
  }

  #onStatus() {
    const { ready, failed } = this.#connection.status;
    if (!ready) this.#run = undefined;
    table.report(this.behind && failed ? failed : "");
    if (ready) this.done().catch((error) => error === LOST || table.report(error.message));
  }

  #fetchPrograms() {
    const read = async ({ dataset }) => (await fetch(new URL(`../prepared/${dataset.program}`, import.meta.url))).json();
    this.#programs ??= Promise.all(this.#parts.map(read));
    return this.#programs.catch(() => {
      this.#programs = this.#run = undefined;
      throw new Error("this page's cells could not be fetched");
    });
  }

  async #follow(run) {
    const rules = table.rules?.toml;
    const results = [];
    for (const program of await this.#fetchPrograms()) {
      if (this.#signal.aborted) return;
      results.push(await this.#connection.ask("", { program, rules, paper: this.#paper }));
    }
    run.over = true;
    if (this.#signal.aborted || run.id !== wantedId()) return;
    this.#parts.forEach((part, at) => {
      results[at].forEach((result, step) => {
        const place = part.querySelector(`.step-${step}`);
        if (place) place.classList.toggle("not-followed", !show(place, result) && Boolean(rules));
      });
    });
    this.#shownId = run.id;
    page.classList.remove("rules-pending");
    document.dispatchEvent(new Event("book:followed"));
  }
}

/** False if the built output has to stay. */
function show(place, { failed, outputs, text, written }) {
  if (failed) return false;
  if (!outputs) {
    if (place.textContent !== text) place.textContent = text;
    place.classList.toggle("changed", (written ?? text) !== text);
    return true;
  }
  const roots = outputs.map(({ id }) => id && document.getElementById(id));
  if (roots.includes(null) || place.querySelectorAll("[data-calculator]").length > roots.filter(Boolean).length) {
    return false;
  }
  roots.forEach((root, at) => root && (root.dataset.spec = outputs[at].spec));
  if (roots.length && roots.every(Boolean)) return true;
  const holder = place.matches(".computed") ? place : (place.querySelector(".cell_output") ?? newOutput(place));
  const parts = outputs.map(({ html }, at) => `<div class="output text_html">${roots[at] ? "" : html}</div>`);
  if (roots.some(Boolean)) holder.replaceChildren();
  morph(holder, parts.join(""));
  roots.forEach((root, at) => root && holder.children[at].append(root));
  return true;
}

function newOutput(cell) {
  return cell.appendChild(Object.assign(document.createElement("div"), { className: "cell_output" }));
}
