/** Asking the server for a playground's generations. An answer that a later order has overtaken is dropped. */
import { compute, Refusal } from "./server.js";

export class Orders {
  awaited = null; // the latest order, until it is answered; its `done` is what `place` returned
  #playground;

  constructor(playground) {
    this.#playground = playground;
  }

  /** Calls `accepted(reply)` or `refused(message)`. Resolves to false if the server refuses. */
  place(order, accepted, refused) {
    const request = {};
    this.awaited = request;
    const settle = (handle, result) => {
      if (this.awaited !== request) return true;
      this.awaited = null;
      handle();
      return result;
    };
    const { dataset, life, ready } = this.#playground;
    const answer = compute(dataset.frames, JSON.stringify(order), life.signal);
    request.done = Promise.all([answer, ready]).then(
      ([reply]) => settle(() => accepted(reply), true),
      (error) => {
        if (error instanceof Refusal) return settle(() => refused(error.message), false);
        if (error.name === "AbortError") return false;
        throw error;
      },
    );
    return request.done;
  }
}
