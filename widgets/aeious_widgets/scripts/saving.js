// For a calculator that keeps things: stores what each reply wrote, and gives way to another tab.
import { download } from "./sharing.js";

const UNSEEN = "What you had saved was still loading, so your tap was not applied.";
const MOVED_ON = "This has moved on in another tab, so here is how it stands now.";

export const hasLines = (saved = {}) => Object.values(saved).some((lines) => lines.length);

export class Saving {
  #keeping;
  #calculator;
  #status;

  /** `keeping` is the storage itself. */
  constructor(keeping, calculator, status) {
    [this.#keeping, this.#calculator, this.#status] = [keeping, calculator, status];
  }

  /** What Python needs to open the calculator. */
  async read() {
    return { saved: await this.#keeping.read(), ...this.#keeping.about };
  }

  /** A tap was meant for what was on show, which is not what is about to be opened. */
  withoutTaps(events) {
    const kept = events.filter((event) => "value" in event || event.files || event.forLatest);
    if (kept.length < events.length) this.#status.notify(UNSEEN);
    return kept;
  }

  /**
   * Nothing is shown before it is stored, so that a crash loses nothing that was seen.
   * Gives the events to send again: a download is made from the newest state.
   */
  async keep({ writes, downloads = [] }, events) {
    if (downloads.length && !writes && (await this.#keeping.isStale())) {
      this.#reopen(MOVED_ON);
      return [{ ...events.findLast((event) => !("value" in event)), forLatest: true }];
    }
    if (writes && !(await this.#keeping.write(writes))) {
      this.#reopen(`${MOVED_ON} Your last action here was not applied.`);
      this.#calculator.root.scrollIntoView();
    }
    downloads.forEach(download);
    const { trouble } = this.#keeping;
    const warning = `This browser's storage ${trouble}, so this is not being saved by itself. Save it to a file.`;
    this.#status.warnOfStorage(trouble && warning);
    return [];
  }

  /** Opens again if another tab has written, unless the calculator has work in hand. */
  async catchUp(isIdle) {
    if (isIdle() && (await this.#keeping.isStale()) && isIdle()) this.#reopen(MOVED_ON);
  }

  #reopen(notice) {
    this.#calculator.load({});
    this.#status.notify(notice);
  }
}
