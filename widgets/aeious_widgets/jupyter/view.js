// A calculator in a notebook. A shadow root keeps its styles and the notebook's apart.
import { Calculator } from "../scripts/calculator.js";

const PIECE_BYTES = 2 ** 20; // a Jupyter server drops the connection at a message over 10 MiB

/** The line to the kernel, where the calculator is already open. */
class Kernel extends EventTarget {
  status = { ready: true };
  #model;
  #waiting = new Map();
  #asked = false;

  constructor(model) {
    super();
    this.#model = model;
  }

  ask(_, { events, link, goOn, menus }) {
    const ticket = Math.random(); // other views of this calculator hear the reply too
    const request = new TextEncoder().encode(JSON.stringify({ events, goOn, menus, restart: this.#asked ? link : undefined }));
    for (let start = 0; start < request.length; start += PIECE_BYTES) {
      const end = start + PIECE_BYTES;
      this.#model.send({ ticket, isLast: end >= request.length }, undefined, [request.slice(start, end).buffer]);
    }
    this.#asked = true;
    return new Promise((resolve) => this.#waiting.set(ticket, resolve));
  }

  forget() {} // the kernel keeps it for the notebook's other views

  hear({ ticket, reply }) {
    this.#waiting.get(ticket)?.(reply);
    this.#waiting.delete(ticket);
  }
}

/** The kernel does the storing. This tells the other notebooks, and hears from them. */
class Keeper {
  #host;
  #channel = new BroadcastChannel("aeious-table");

  constructor(host) {
    this.#host = host;
  }

  /** Calls `refresh` when others may have changed the table. A hidden notebook waits until it is seen. */
  watch(refresh, signal) {
    let isInSight = false;
    const look = () => isInSight && !document.hidden && refresh();
    const sight = new IntersectionObserver((changes) => {
      isInSight = changes.at(-1).isIntersecting;
      look();
    });
    sight.observe(this.#host);
    this.#channel.addEventListener("message", look, { signal });
    document.addEventListener("visibilitychange", look, { signal });
    signal.addEventListener("abort", () => {
      sight.disconnect();
      this.#channel.close();
    });
  }

  catchUp() {}

  takeNews() {}

  tellAgain() {}

  keep({ wrote, trouble = "" }) {
    if (wrote) this.#channel.postMessage("");
    return trouble;
  }
}

/** A notebook does not see a link inside a shadow root. */
function openChapter(event) {
  const page = event.target.closest("a[data-page]")?.dataset.page;
  if (!page) return;
  event.preventDefault();
  dispatchEvent(new CustomEvent("book:go", { detail: page }));
}

function render({ model, el }) {
  const host = el.appendChild(document.createElement("div"));
  host.dataset.part = model.get("part");
  host.dataset.lmSuppressShortcuts = ""; // or typing "a" would add a cell
  const shadow = host.attachShadow({ mode: "open" });
  shadow.innerHTML = `<style>${model.get("styles")}</style>${model.get("html")}`;
  // The notebook takes the focus at a press, unless it can see a control there.
  host.addEventListener("mousedown", (event) => event.stopPropagation());
  shadow.addEventListener("click", openChapter);
  const connection = new Kernel(model);
  const root = shadow.querySelector("form");
  const calculator = new Calculator(root, { connection, keeper: root.dataset.keeps && new Keeper(host) });
  const hear = (message) => (message.ticket ? connection.hear(message) : calculator.refresh());
  model.on("msg:custom", hear);
  return () => {
    model.off("msg:custom", hear);
    calculator.close();
  };
}

export default { render };
