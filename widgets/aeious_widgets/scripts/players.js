// Both ends of the line from a tracker to its player view. Python draws the view, in
// tools/tracker/player_view.py, and only while a window is asking for it.

import { screenKeeper } from "./awake.js";

/** The view's end. A notebook copies its source into the new window, so it uses only what it is given. */
export function showPlayers(channelName, keepAwake = screenKeeper()) {
  const [ASK_MS, MOST_UNANSWERED] = [2000, 3];
  const channel = new BroadcastChannel(channelName);
  const page = document.documentElement;
  page.className = "player-window";
  document.body.innerHTML = `<main></main><footer><p role="status"></p>
    <p>This window follows a tracker in the same browser, on the same device.</p></footer>`;
  const [view, status] = document.querySelectorAll("main, [role=status]");
  let [shown, latest, unanswered] = ["", 0, MOST_UNANSWERED - 1];

  function report(closed) {
    page.classList.toggle("closed", closed);
    keepAwake(!closed);
    status.textContent = closed ? "The tracker is closed. This view will carry on when the GM opens it again." : "";
  }

  function ask() {
    if (++unanswered > MOST_UNANSWERED) report(true);
    channel.postMessage({ from: "view" });
  }

  channel.onmessage = ({ data }) => {
    if (data.from === "roll call") ask();
    if (data.from !== "tracker" || data.used < latest) return; // of two tabs, the one last used counts
    [latest, unanswered] = [data.used, data.closed ? MOST_UNANSWERED : 0];
    report(Boolean(data.closed));
    if (data.closed) return;
    Object.assign(page.dataset, data.look);
    if (data.html !== shown) view.innerHTML = shown = data.html;
  };
  addEventListener("pagehide", () => channel.postMessage({ from: "view", closed: true }));
  status.textContent = "Waiting for the tracker…";
  setInterval(ask, ASK_MS);
  ask();
}

/** The tracker's end. */
export class PlayerFeed {
  #root;
  #send;
  #channel;
  #used = Date.now();
  #watched = false;
  #told; // what Python has been told, and has yet to answer
  #live = false;

  constructor(root, send, signal) {
    [this.#root, this.#send] = [root, send];
    const home = this.#notebookStyles ? "notebook/" : new URL(".", import.meta.url);
    this.#channel = new BroadcastChannel(`${home}${root.dataset.calculator}`);
    this.#channel.onmessage = ({ data }) => data.from === "view" && this.#hear(data);
    for (const kind of ["click", "keydown"]) root.addEventListener(kind, () => (this.#used = Date.now()));
    root.addEventListener("click", ({ target }) => target.closest("[data-players]") && this.#open());
    addEventListener("pagehide", () => this.#post({ closed: true }), { signal });
    signal.addEventListener("abort", () => {
      this.#post({ closed: true });
      this.#channel.close();
      this.#channel = undefined;
    });
    this.#channel.postMessage({ from: "roll call" });
  }

  get #notebookStyles() {
    return this.#root.getRootNode().host?.shadowRoot.querySelector("style");
  }

  /** Call it after each reply. */
  shown() {
    [this.#live, this.#told] = [true, undefined];
    this.#pass();
  }

  #hear({ closed }) {
    this.#watched = !closed;
    if (closed) this.#channel.postMessage({ from: "roll call" }); // there may be another
    if (this.#live) this.#pass();
  }

  #pass() {
    const html = this.#root.querySelector("[data-players]")?.dataset.players;
    if (html === undefined) return;
    if (Boolean(html) !== this.#watched && this.#told !== this.#watched) {
      this.#told = this.#watched;
      this.#send({ key: "players-watched", value: this.#watched ? "yes" : "" });
    }
    if (!html || !this.#watched) return;
    const theme = getComputedStyle(this.#root).colorScheme === "dark" ? "dark" : "light";
    const { part } = (this.#root.getRootNode().host ?? document.documentElement).dataset;
    this.#post({ html, look: { theme, part } });
  }

  #post(news) {
    this.#channel?.postMessage({ from: "tracker", used: this.#used, ...news });
  }

  #open() {
    const opened = open(this.#address(), this.#channel.name, "popup,width=1280,height=720");
    if (opened) return;
    const advice = "The browser blocked the player view. Allow pop-ups for this page, and try again.";
    this.#root.querySelector(".notice").textContent = advice;
  }

  /** A notebook has no page of its own to open, so it makes one. */
  #address() {
    if (!this.#notebookStyles) return new URL(`players.html#${this.#root.dataset.calculator}`, import.meta.url);
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Player view</title>
      ${this.#notebookStyles.outerHTML}<body><script>(${showPlayers})(${JSON.stringify(this.#channel.name)}, (${screenKeeper})())</script>`;
    return URL.createObjectURL(new Blob([page], { type: "text/html" }));
  }
}
