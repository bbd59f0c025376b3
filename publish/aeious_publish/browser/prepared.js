// The answers that Python gave at build time for each stop of a lead slider. No rule is here.

export const sameLink = (one, other) =>
  Object.keys({ ...one, ...other }).every((key) => one[key] === other[key]);

export class PreparedAnswers {
  #lead;
  #table = { fragments: [], stops: {} };

  constructor({ lead, prepared }) {
    this.#lead = lead;
    this.loaded = prepared ? this.#load(prepared) : Promise.resolve();
  }

  get exist() {
    return this.#table.fragments.length > 0;
  }

  /** The reply to this link and these events, if they leave every other input at its default. */
  reply(link, events) {
    const { fragments, stops } = this.#table;
    const start = Object.values(stops).find((stop) => sameLink(stop.link, link));
    if (!start || events.some(({ key, value }) => key !== this.#lead || !value)) return undefined;
    const stop = events.length ? stops[events.at(-1).value] : start;
    return stop && { link: stop.link, html: stop.places.map((place) => fragments[place]).join("") };
  }

  async #load(name) {
    try {
      this.#table = await (await fetch(new URL(`../prepared/${name}`, import.meta.url))).json();
    } catch {} // the slider then waits for Python, like any other control
  }
}
