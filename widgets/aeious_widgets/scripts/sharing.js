// A calculator's link and downloads. Each waits for pending input, or says why it cannot.

export function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([content]));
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
      if (event.target.closest("[data-action=copy]")) this.#whenAnswered("link", () => this.#copy());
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

  async #copy() {
    const address = this.#calculator.shareLink;
    try {
      await navigator.clipboard.writeText(address);
      this.#say("Link copied.");
    } catch {
      // Plain http has no clipboard, and some browsers withdraw it after a wait.
      const box = Object.assign(document.createElement("input"), { value: address, readOnly: true });
      box.setAttribute("aria-label", "Link to this calculator");
      this.#say("Copy this link: ", box);
      box.select();
    }
  }

  #say(...content) {
    const line = this.#calculator.root.querySelector(".outcome");
    line.replaceChildren(...content.filter(Boolean));
    if (content[0]) line.scrollIntoView({ block: "nearest" });
  }
}
