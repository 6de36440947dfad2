/**
 * The changes that someone makes to a playground, on their way to the server. One is in flight at a time, and those
 * made meanwhile are sent as one. The slower the server answers, the less often a drag asks it.
 */

// A batch lasts between these many seconds. A change throws away what is left of one, so they start short and double.
export const SHORTEST = 0.16;
export const LONGEST = 1;

export class ChangeQueue {
  pace = SHORTEST; // seconds between changes while something is dragged
  answered = Promise.resolve(true); // whether the latest change was accepted
  #unsent = null;
  #unanswered = null;
  #sending = false;
  #send;
  #onRefused;

  /** `send(change)` resolves to whether it was accepted. If not, `onRefused()` follows once it is out of `settings`. */
  constructor(send, onRefused) {
    this.#send = send;
    this.#onRefused = onRefused;
  }

  get hasUnsent() {
    return Boolean(this.#unsent);
  }

  get isEmpty() {
    return !this.#unsent && !this.#unanswered;
  }

  /** Those that the server has yet to answer for. */
  get settings() {
    return { ...this.#unanswered?.settings, ...this.#unsent?.settings };
  }

  /** Resolves to whether the server accepted it. */
  add(settings, options) {
    const earlier = this.#unsent ?? { settings: {}, waiting: [] };
    this.#unsent = { ...earlier, ...options, settings: { ...earlier.settings, ...settings } };
    this.answered = new Promise((resolve) => earlier.waiting.push(resolve));
    this.#sendAll();
    return this.answered;
  }

  async #sendAll() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#unsent) {
      const change = this.#unsent;
      const started = performance.now();
      this.#unanswered = change;
      this.#unsent = null;
      const accepted = await this.#send(change);
      this.#unanswered = null;
      if (!accepted) this.#onRefused();
      for (const resolve of change.waiting) resolve(accepted);
      const took = (performance.now() - started) / 1000;
      this.pace = Math.min(LONGEST, Math.max(SHORTEST, 2 * took));
      await new Promise((resolve) => setTimeout(resolve, 1000 * (this.pace - took)));
    }
    this.#sending = false;
  }
}
