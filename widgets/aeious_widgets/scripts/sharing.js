// A calculator's link and downloads. Each waits for pending input, or says why it cannot.
import { copyLines, notebookOf } from "./lines.js";

const MOST_IN_CHAT = 2000; // characters in one message

// `link_to_share` in kit/link_text.py says the same beside a QR code.
const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/;
const ONLY_HERE = " It opens only on this computer. For phones, run “aeious serve --host” and use the address that it prints.";

export function download({ name, type, content }) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Sharing {
  #calculator;
  #wanted; // the latest request, since a second tap while waiting is not a second wish

  constructor(calculator) {
    this.#calculator = calculator;
    calculator.root.addEventListener("input", () => this.#wanted || this.#say());
    calculator.root.addEventListener("click", (event) => {
      const file = event.target.closest("a[download]");
      const copier = event.target.closest("[data-copy]");
      const lines = event.target.closest("[data-copy-lines]");
      if (copier) this.#copyOwnText(copier);
      else if (lines) copyLines(lines);
      else if (event.target.closest("[data-download-lines]")) download(notebookOf(event.target));
      else if (event.target.closest("[data-action=copy]")) this.#whenAnswered("link", () => this.#copyInputs());
      else if (!file && !this.#wanted && event.target.closest("button")) this.#say();
      if (!file || calculator.answered) return;
      event.preventDefault();
      this.#whenAnswered("download", () => this.#download(file.download));
    });
  }

  async #whenAnswered(thing, give) {
    const wanted = (this.#wanted = {});
    this.#say(`The ${thing} is waiting for the calculator…`);
    const obstacle = await this.#calculator.whenIdle();
    if (wanted !== this.#wanted) return;
    this.#wanted = undefined;
    if (obstacle) this.#say(`There is no ${thing} yet, because ${obstacle}.`);
    else give();
  }

  #download(name) {
    const links = [...this.#calculator.root.querySelectorAll("a[download]")];
    const link = links.find((one) => one.download === name);
    this.#say(link ? "" : "These inputs give nothing to download.");
    link?.click();
  }

  /** A button copies the link in its `data-copy`, as that stands once pending input is answered. */
  #copyOwnText(button) {
    if (this.#calculator.answered) return this.#copy(button.dataset.copy);
    this.#whenAnswered("link", () => {
      if (button.isConnected && button.dataset.copy) this.#copy(button.dataset.copy);
      else this.#say("The link has changed, so nothing was copied.");
    });
  }

  #copyInputs() {
    const address = this.#calculator.shareLink;
    const reach = THIS_COMPUTER.test(location.hostname) && ONLY_HERE;
    if (address.length <= MOST_IN_CHAT) return this.#copy(address, reach);
    const [length, most] = [address.length, MOST_IN_CHAT].map((number) => number.toLocaleString("en"));
    const file = Object.assign(document.createElement("button"), { type: "button", textContent: "Download it as a file" });
    file.onclick = () => download({ name: `${this.#calculator.root.id}-link.txt`, type: "text/plain", content: `${address}\n` });
    this.#copy(address, reach, ` It has ${length} characters, and chat programs refuse more than ${most}. `, file);
  }

  async #copy(address, ...warning) {
    try {
      await navigator.clipboard.writeText(address);
      this.#say("Link copied.", ...warning);
    } catch {
      // Plain http has no clipboard, and some browsers withdraw it after a wait.
      const box = Object.assign(document.createElement("input"), { value: address, readOnly: true });
      box.setAttribute("aria-label", "The link to copy");
      this.#say("Copy this link: ", box, ...warning);
      box.select();
    }
  }

  #say(...content) {
    const line = this.#calculator.root.querySelector(".outcome");
    line.replaceChildren(...content.filter(Boolean));
    if (content[0]) line.scrollIntoView({ block: "nearest" });
  }
}
