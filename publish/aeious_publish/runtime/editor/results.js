// What a reader's code shows. All of it is cleaned here, since that code can make any HTML at all.
import { Calculator } from "./calculator.js";
import { DOMPurify } from "./editor.libraries.js";

// A style element would restyle the editor, and the rest would send the reader elsewhere.
const FORBIDDEN = { FORBID_TAGS: ["style"], FORBID_ATTR: ["action", "formaction", "popover", "slot"] };
const cleaned = (html) => DOMPurify.sanitize(String(html), FORBIDDEN);

let widgetsMade = 0;

export class Results {
  #place;
  #sandbox;
  #calculators = [];

  constructor(place, sandbox) {
    [this.#place, this.#sandbox] = [place, sandbox];
  }

  get isEmpty() {
    return !this.#place.firstChild;
  }

  get hasFailed() {
    return Boolean(this.#place.querySelector(":scope > .failure"));
  }

  clear() {
    this.#calculators.splice(0).forEach((calculator) => calculator.close());
    this.#place.replaceChildren();
  }

  /** An output has `printed` text or `html`, which may be a `widget` or a `failure`. */
  add({ printed, html, widget, failure }) {
    if (printed !== undefined) {
      const last = this.#place.lastChild;
      return (last?.localName === "pre" ? last : this.#append("pre")).append(String(printed));
    }
    const output = Object.assign(this.#append("div"), { innerHTML: cleaned(html) });
    output.classList.toggle("failure", Boolean(failure));
    if (widget) this.#calculators.push(new Calculator(output.querySelector("form"), { connection: this.#connection() }));
  }

  #append(name) {
    return this.#place.appendChild(document.createElement(name));
  }

  /** A widget lives as long as the Python that made it. Of a reply it takes only what it draws. */
  #connection() {
    const [sandbox, life, address] = [this.#sandbox, this.#sandbox.life, `widget-${++widgetsMade}`];
    const failed = "its Python has stopped, so press Run";
    return {
      get status() {
        return life.aborted ? { failed } : { ready: true };
      },
      addEventListener: (_, listener, options) => life.addEventListener("abort", listener, options),
      connect() {},
      forget: () => life.aborted || sandbox.ask({ forget: address }).catch(() => {}),
      async ask(_, request) {
        const reply = await sandbox.ask({ address, request }).catch((error) => {
          throw life.aborted ? new Error(failed) : error;
        });
        const { html, link, inputs, unfinished } = JSON.parse(reply);
        return { html: cleaned(html), link, inputs, unfinished };
      },
    };
  }
}
