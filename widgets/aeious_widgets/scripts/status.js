// What a calculator says about itself: loading, live or failed, whether its answer is stale, and notices.

// A live reply beats this. Marking each one would flicker, and paint every move twice.
const PATIENCE_MS = 200;
const NOT_SAVED = "Not saved: see the warning above.";

export class Status {
  #root;
  #patience;

  constructor(root) {
    this.#root = root;
  }

  get isLive() {
    return this.#root.dataset.state === "live";
  }

  get hasFailed() {
    return this.#root.dataset.state === "failed";
  }

  showLoading(progress) {
    this.#root.dataset.state = "loading";
    this.#root.style.setProperty("--progress", `${progress}%`);
    this.#report(progress < 100 ? `Loading the calculator… ${progress}%` : "Starting…");
  }

  showLive() {
    if (this.isLive) return;
    this.#report("");
    this.#root.dataset.state = "live";
  }

  showFailure(reason, { hasPrepared }) {
    this.#root.dataset.state = "failed";
    const retry = Object.assign(document.createElement("button"), { type: "button" });
    retry.dataset.action = "retry";
    retry.append("Retry");
    const solace = hasPrepared && this.#root.dataset.lead ? "The first slider works by itself. " : "";
    this.#report(`The calculator could not load: ${reason}. ${solace}`, retry);
  }

  /** Marks the answer if it is not for the input on show. */
  markAnswer({ waiting, blank, busy }) {
    const { dataset } = this.#root;
    if (waiting && !blank && !dataset.stale && this.isLive) {
      this.#patience ??= setTimeout(() => (dataset.stale = "waiting"), PATIENCE_MS);
    } else {
      this.#patience = clearTimeout(this.#patience);
      if (blank || waiting) dataset.stale = blank ? "blank" : "waiting";
      else delete dataset.stale;
    }
    this.#root.setAttribute("aria-busy", busy);
  }

  /** Python words a change as saved. Only the page knows whether it is, and what was typed since. */
  markSaved({ isAllTaken }) {
    const isStored = !this.#root.querySelector(".unsaved")?.textContent;
    for (const word of this.#root.querySelectorAll(".saved")) {
      if (!isStored && word.textContent !== NOT_SAVED) word.textContent = NOT_SAVED;
      word.classList.toggle("refusal", !isStored);
    }
    this.#root.toggleAttribute("data-untaken", isStored && !isAllTaken);
  }

  /** "" takes the notice away. */
  notify(text) {
    this.#root.querySelector(".notice").textContent = text;
  }

  /** "" takes the warning away. A screen reader hears it only when it changes. */
  warnOfStorage(text) {
    const line = this.#root.querySelector(".unsaved");
    if (line.textContent !== text) line.textContent = text;
  }

  #report(...content) {
    this.#root.querySelector(".progress").replaceChildren(...content);
  }
}
