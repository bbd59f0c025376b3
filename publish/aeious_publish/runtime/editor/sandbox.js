// The Python that runs a reader's code. Its Worker belongs to a sandboxed frame, so it has no
// origin: it cannot reach the site's storage or the network, and is handed its files.
import { PACKS } from "./facts.js";

export const STOPPED = new Error("stopped");

const FILES = ["sandboxed.js", "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "sources.zip", ...PACKS];
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
// Chromium starts no module Worker from a blob that has no origin, hence the data address.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data: script, ports: [page] }) => {
    if (source !== parent) return;
    const worker = new Worker("data:text/javascript," + encodeURIComponent(script), { type: "module" });
    worker.onerror = ({ message }) => page.postMessage({ died: message || "it could not start" });
    worker.onmessage = ({ data }) => page.postMessage(data);
    page.onmessage = ({ data }) => worker.postMessage(data, Object.values(data.files ?? {}));
  };
</script>`;

async function fetched(name, signal) {
  const response = await fetch(new URL(name, import.meta.url), { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name.split("?")[0]} could not be fetched`);
  return response;
}

/** Fires "status" when it becomes busy or idle. */
export class Sandbox extends EventTarget {
  #life = new AbortController();
  #started;
  #asked = new Map();
  #tickets = 0;

  get isBusy() {
    return this.#asked.size > 0;
  }

  /** Aborts when the present Python ends. */
  get life() {
    return this.#life.signal;
  }

  run(cell, onOutput) {
    return this.ask({ cell: { ...cell, rules: window.aeiousTable.rules?.toml } }, onOutput);
  }

  ask(message, onOutput) {
    const [ticket, life] = [++this.#tickets, this.life];
    const reply = new Promise((resolve, reject) => this.#asked.set(ticket, { resolve, reject, onOutput }));
    this.dispatchEvent(new Event("status"));
    (this.#started ??= this.#start(life)).then(
      (port) => port.postMessage({ ticket, ...message }),
      (error) => life.aborted || this.stop(error),
    );
    return reply;
  }

  /** Ends Python, whatever it is doing. The next request starts another. */
  stop(reason = STOPPED) {
    const [life, asked] = [this.#life, this.#asked];
    [this.#life, this.#asked, this.#started] = [new AbortController(), new Map(), undefined];
    life.abort();
    asked.forEach(({ reject }) => reject(reason));
    this.dispatchEvent(new Event("status"));
  }

  async #start(life) {
    const buffers = FILES.map(async (name) => [name, await (await fetched(name, life)).arrayBuffer()]);
    const rules = fetched(`../published-rules.toml?v=${document.documentElement.dataset.rules}`, life);
    const [published, ...named] = await Promise.all([rules.then((response) => response.text()), ...buffers]);
    const files = Object.fromEntries(named);
    const script = new TextDecoder().decode(files["sandboxed.js"]);
    life.throwIfAborted();
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts", srcdoc: FRAME });
    const { port1: port, port2 } = new MessageChannel();
    life.addEventListener("abort", () => (port.close(), frame.remove()));
    frame.onload = () => frame.contentWindow.postMessage(script, "*", [port2]);
    document.body.append(frame);
    port.onmessage = ({ data }) => life.aborted || this.#hear(data);
    port.postMessage({ files, published, home: new URL(".", import.meta.url).href }, Object.values(files));
    return port;
  }

  #hear({ ticket, output, reply, error, died }) {
    if (died) return this.stop(new Error(died));
    const asked = this.#asked.get(ticket);
    if (output) return asked?.onOutput?.(JSON.parse(output));
    this.#asked.delete(ticket);
    if (error) asked?.reject(new Error(error));
    else asked?.resolve(reply);
    this.dispatchEvent(new Event("status"));
  }
}
