// A long menu's options come once. Python names the list in `data-options`, and sends the menu
// empty to a page that has said that it holds that list.

export class LongMenus {
  #lists = new Map(); // by name, a menu that has the options

  get names() {
    return [...this.#lists.keys()];
  }

  /** Keeps the lists that this HTML uses, and no others. */
  learn(fresh) {
    const named = [...fresh.querySelectorAll("select[data-options]")].map((menu) => {
      const name = menu.dataset.options;
      return [name, this.#lists.get(name) ?? menu.cloneNode(true)];
    });
    this.#lists = new Map(named);
  }

  /** Gives their options to the menus that have entered the page empty. */
  fill(body) {
    for (const menu of body.querySelectorAll("select[data-options]:empty")) {
      menu.append(...this.#lists.get(menu.dataset.options).cloneNode(true).childNodes);
      menu.value = menu.dataset.value;
    }
  }
}
