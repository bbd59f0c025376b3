// The answers that Python gave at build time, and the control values that lead to them. No rule
// is here: aeious_widgets/live/prepared.py describes the tables.

const nameOf = (link) =>
  JSON.stringify(Object.entries(link).filter(([, text]) => text !== null).sort());

/** Fires "more" as each file arrives. */
export class PreparedAnswers extends EventTarget {
  #states = new Map();
  #moves = new Map();

  constructor({ prepared }) {
    super();
    const [first, ...rest] = prepared?.split(" ") ?? [];
    this.firstFile = first;
    if (first) this.#load(first).then(() => rest.forEach((name) => this.#load(name)));
  }

  get exist() {
    return this.#moves.size > 0;
  }

  /** The reply to this link and these events, if every step of the way was prepared. */
  reply(link, events) {
    let state = this.#states.get(nameOf(link));
    for (const { key, value } of events) {
      const move = this.#moves.get(nameOf({ [key]: value }));
      state = state && move && this.#states.get(nameOf({ ...state.link, ...move }));
    }
    if (!state) return undefined;
    return { link: { ...state.link }, html: state.places.map((at) => state.pieces[at]).join("") };
  }

  async #load(name) {
    try {
      const { body } = await fetch(new URL(`../prepared/${name}`, import.meta.url));
      const unpacked = new Response(body.pipeThrough(new DecompressionStream("gzip")));
      const { pieces, states, moves } = await unpacked.json();
      for (const state of states) {
        this.#states.set(nameOf(state.asked ?? state.link), { ...state, pieces });
      }
      for (const [key, byValue] of Object.entries(moves)) {
        for (const [value, move] of Object.entries(byValue)) {
          this.#moves.set(nameOf({ [key]: value }), move);
        }
      }
    } catch {} // those inputs then wait for Python, like any other
    this.dispatchEvent(new Event("more"));
  }
}
