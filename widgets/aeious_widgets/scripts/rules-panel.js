// Opens a tracker's rules from a label or a refusal, closes them at Escape, and minds the focus.
// Python draws the panel, in tools/tracker/rules_panel.py.

export class RulesPanel {
  #root;
  #cameFrom;
  #wanted; // what takes the focus once the panel is drawn

  constructor(root, send, signal) {
    this.#root = root;
    root.addEventListener("click", (event) => this.#onClick(event, send));
    const onKey = (event) => {
      if (event.key !== "Escape" || event.isComposing || !this.#panel?.offsetWidth) return;
      event.stopPropagation();
      send({ key: "rules-close" });
    };
    document.addEventListener("keydown", onKey, { signal, capture: true });
  }

  get #panel() {
    return this.#root.querySelector(".rules-panel");
  }

  /** Call it after each reply. */
  shown() {
    const panel = this.#panel;
    if (panel && this.#wanted) {
      panel.querySelector(this.#wanted).focus({ preventScroll: true });
      panel.querySelector("section").scrollTop = 0;
      this.#wanted = undefined;
    } else if (!panel && !this.#wanted) {
      this.#cameFrom?.focus({ preventScroll: true });
      this.#cameFrom = undefined;
    }
  }

  #onClick(event, send) {
    const { target } = event;
    const source = target.closest("[data-rule], .badge, [data-key=rules-open]");
    if (!source || source.closest(".rules-panel")) return;
    if (!source.dataset.key) send({ key: "rules-about", value: source.dataset.rule ?? source.textContent });
    // A search box would bring up a phone's keyboard over the rule that was asked for.
    [this.#cameFrom, this.#wanted] = [source, source.dataset.key ? "input" : "section"];
  }
}
