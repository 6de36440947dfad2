/**
 * <lab-playground> evolves a population while you watch. The server breeds a batch of generations at a time, and this
 * plays them. It starts from data-preset, data-seed and data-settings, and rests once data-run generations (or the
 * preset's number) have passed without a change. The picture module may call change(), restart() and draw().
 */
import "./chart.js";
import { reducedMotion } from "./drawing.js";
import { asText, Fields } from "./playground-fields.js";
import { compute, Refusal, toast } from "./server.js";
import { fillIn, setText, Viewer } from "./viewer.js";

const BATCH_SECONDS = 1;
const FIRST_BATCH_SECONDS = 0.3; // short, because the next move of the hand will throw it away
const MAX_BATCH = 120;
const CHANGE_GAP_MS = 60; // while something is dragged
const CHART_GAP_MS = 120;
const CHART_GROWTH = 30; // generations: an axis that grew with each would never hold still
const CHART_POINTS = 2000;

class Playground extends Viewer {
  #wish = null; // changes that have not been sent yet
  #request = null;
  #left = 0; // generations still to ask for before resting
  #batch = 0;
  #shown = 0;
  #history = [];

  connectedCallback() {
    super.connectedCallback();
    this.given = JSON.parse(this.dataset.settings ?? "{}"); // the settings that replace the preset's
    this.fields = new Fields(this);
    this.listen(this, "frame", ({ detail }) => this.#record(detail));
    this.listen(this.querySelector("form[data-save]"), "formdata", ({ formData }) => {
      for (const name of ["state", "generation"]) formData.set(name, this.frame[name]);
    });
  }

  async open() {
    this.playing = !reducedMotion.matches && !this.hasAttribute("paused");
    await this.restart();
  }

  get playing() {
    return super.playing;
  }

  set playing(playing) {
    this.removeAttribute("resting");
    super.playing = playing;
    this.draw();
    this.#tell();
  }

  /**
   * Go on from the generation on show, with these settings. Resolves to whether the server accepted them.
   * Options: `afresh` starts again from generation 0, `genes` adds a strategy, and `onRefusal` gets any message.
   */
  change(settings, options = {}) {
    const earlier = this.#wish ?? { settings: {}, waiting: [] };
    this.#wish = { ...earlier, ...options, settings: { ...earlier.settings, ...settings } };
    const answer = new Promise((resolve) => earlier.waiting.push(resolve));
    this.#sendWish();
    return answer;
  }

  /** Start again from generation 0, perhaps with another `preset` or `seed`. A seed of "" is a new one. */
  restart(choices = {}) {
    return this.change({}, { ...choices, afresh: true });
  }

  act(action) {
    if (action === "toggle" && this.#left <= 0) this.#left = this.#run;
    if (action === "next") this.#step();
    if (action === "again") this.restart();
    if (action === "new-seed") this.restart({ seed: "" });
    super.act(action);
  }

  refill() {
    if (this.#request || this.#wish || this.queue.length > this.#batch / 2) return;
    if (this.#left > 0) this.#fetchMore(Math.min(this.#left, this.#count(BATCH_SECONDS)));
    else if (!this.queue.length) {
      this.playing = false;
      this.toggleAttribute("resting", true);
      this.#tell();
    }
  }

  get #run() {
    return Number(this.dataset.run || this.plan?.generations);
  }

  #count(seconds) {
    return Math.min(MAX_BATCH, Math.ceil(this.rate * seconds) + 2);
  }

  async #step() {
    this.playing = false;
    while (this.frame && (this.#request || !this.queue.length)) {
      if (!(await (this.#request?.done ?? this.#fetchMore(this.#count(FIRST_BATCH_SECONDS))))) return;
    }
    this.advance();
  }

  #fetchMore(count) {
    const { state, generation } = this.queue.at(-1) ?? this.frame;
    const refused = (message) => {
      this.playing = false;
      toast(message);
    };
    return this.#ask({ state, generation, count }, refused, ({ frames }) => {
      // The frames before the batch's own state go on from the one that was sent.
      this.queue.push(...fillIn([{ state }, ...frames]).slice(1));
      this.#left -= this.#batch = frames.length;
    });
  }

  /** One change is in flight at a time, and it overtakes any batch that was asked for under the old settings. */
  async #sendWish() {
    if (this.sending) return;
    this.sending = true;
    while (this.#wish) {
      const [wish, gap] = [this.#wish, new Promise((resolve) => setTimeout(resolve, CHANGE_GAP_MS))];
      this.#wish = null;
      const accepted = await this.#send(wish);
      for (const resolve of wish.waiting) resolve(accepted);
      await gap;
    }
    this.sending = false;
  }

  #send({ settings, afresh, genes, onRefusal = toast, ...choices }) {
    const { preset = (this.plan ?? this.dataset).preset, seed = (this.plan ?? this.dataset).seed } = choices;
    // Another preset brings its own way of breeding, but the problem stays as it was set.
    const kept = Object.entries(this.given).filter(([name]) => !choices.preset || this.plan?.rules.includes(name));
    const given = { ...Object.fromEntries(kept), ...settings };
    const from = !afresh && this.frame && { state: this.frame.state, generation: this.frame.generation };
    const fields = {
      ...given,
      preset,
      seed,
      ...from,
      ...(genes && { genes }),
      count: this.#count(FIRST_BATCH_SECONDS),
    };
    const shownAtStart = this.#shown;
    const refused = (message) =>
      this.frame ? onRefusal(message) : setText(this.querySelector("[data-status]"), message);
    return this.#ask(fields, refused, ({ plan, frames }) => {
      const before = this.plan;
      this.plan = plan;
      this.given = Object.fromEntries(
        Object.keys(given)
          .filter((name) => given[name] !== "")
          .map((name) => [name, plan.settings[name]]),
      );
      this.fields.show(plan, before);
      this.queue = fillIn(frames);
      this.#batch = frames.length;
      this.#left = this.#run - this.#batch;
      if (this.hasAttribute("resting")) this.playing = true;
      if (!from) this.frame = undefined;
      // The first frame is the generation that was on show. The old batch has played on since, so catch up with it.
      this.advance(1 + (from && this.playing ? Math.max(1, this.#shown - shownAtStart) : 0));
      this.animateOn();
    });
  }

  /** Resolves to false if the server refuses. An answer that a later request has overtaken is dropped. */
  #ask(fields, refused, accepted) {
    const body = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, asText(value)]));
    const request = {};
    this.#request = request;
    const settle = (handle, result) => {
      if (this.#request !== request) return true;
      this.#request = null;
      handle();
      return result;
    };
    request.done = Promise.all([compute(this.dataset.frames, body, this.life.signal), this.ready]).then(
      ([reply]) => settle(() => accepted(reply), true),
      (error) => {
        if (error instanceof Refusal) return settle(() => refused(error.message), false);
        if (error.name === "AbortError") return false;
        throw error;
      },
    );
    return request.done;
  }

  #record(frames) {
    this.#shown += frames.length;
    for (const { generation, best, mean } of frames) {
      while (this.#history.at(-1)?.[0] >= generation) this.#history.pop();
      this.#history.push([generation, best, mean]);
    }
    if (this.#history.length > CHART_POINTS) this.#history = this.#history.filter((_, at) => at % 2 === 0);
    this.chartTimer ??= setTimeout(() => {
      this.chartTimer = null;
      const chart = this.querySelector("lab-chart");
      if (!chart) return;
      chart.dataset.until = CHART_GROWTH * Math.ceil((this.frame.generation + 1) / CHART_GROWTH);
      chart.show([0, 1, 2].map((column) => this.#history.map((row) => row[column])));
    }, CHART_GAP_MS);
    this.querySelector("[data-save] button")?.removeAttribute("disabled");
    this.#tell();
  }

  #tell() {
    if (!this.frame) return;
    let words = "Evolving.";
    if (this.hasAttribute("resting")) words = "Resting. Change something, or press play for more.";
    else if (!this.playing) words = "Paused. Press play, or step one generation.";
    else if (this.frame.restarted) words = "Evolving from a fresh start, to beat the best so far.";
    setText(this.querySelector("[data-status]"), words);
  }
}

customElements.define("lab-playground", Playground);
