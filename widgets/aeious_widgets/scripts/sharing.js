// A calculator's link and downloads. Each waits for pending input, or says why it cannot.

const MOST_IN_CHAT = 2000; // characters in one message

// A phone chooses the app for a file by this, and not by its name.
const MEDIA_TYPES = {
  csv: "text/csv",
  html: "text/html",
  json: "application/json",
  md: "text/markdown",
  svg: "image/svg+xml",
  toml: "application/toml",
  txt: "text/plain",
};

export function download({ name, content }) {
  const type = MEDIA_TYPES[name.split(".").pop()] ?? "application/octet-stream";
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
      if (copier) this.#copyOwnText(copier);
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
    if (address.length <= MOST_IN_CHAT) return this.#copy(address);
    const [length, most] = [address.length, MOST_IN_CHAT].map((number) => number.toLocaleString("en"));
    const file = Object.assign(document.createElement("button"), { type: "button", textContent: "Download it as a file" });
    file.onclick = () => download({ name: `${this.#calculator.root.id}-link.txt`, content: `${address}\n` });
    this.#copy(address, ` It has ${length} characters, and chat programs refuse more than ${most}. `, file);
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
