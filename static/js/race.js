/**
 * <lab-race> plays many strategies in one trial: the race at data-src or in data-race, or one given to show(race).
 *
 * The module in data-drawing draws. Its default export is a class made with the element, and has:
 *   draw(race, time, chosen)        `time` is in seconds. `chosen` is the index of the run to follow, or undefined
 *   describe(race, time)            how the race stands, in one short line
 *   runAt(race, time, event)        the index of the run under a pointer, or undefined
 *   generationAfter(number)         optional: how far to move on after a generation's race, if not to the latest
 * `race` is what the problem's record_race() returned. Its `runs` come best first, and each has gained a short `label`,
 * and `best` and `elite`. The element has the attribute `labelled` when every label is worth drawing.
 * A "race" event follows each new race, a "choose" event each choice, and a "finish" event each playing to the end.
 */
import { keep } from "./drafts.js";
import { keepDrawn, readable, reducedMotion } from "./drawing.js";
import { compute, toast, unlessRefused } from "./server.js";
import { ARROWS, clamp } from "./stage.js";
import { Timeline } from "./timeline.js";
import { setText } from "./viewer.js";

const REST_SECONDS = 1.5;

class Race extends Timeline {
  time = 0; // in seconds
  #following = true; // whether to go on to the latest generation when this race is over
  #fetching = false;
  #rested = 0;

  connectedCallback() {
    super.connectedCallback();
    this.canvas = this.querySelector("canvas");
    [this.slider, this.generations, this.chooser] = ["seek", "generation", "choose"].map((name) => this.control(name));
    this.ready = import(this.dataset.drawing).then(({ default: Drawing }) => {
      this.drawing = new Drawing(this);
      keepDrawn(this.canvas, () => this.draw(), this.life.signal);
    });
    this.listen(this.slider, "input", () => this.seek(this.slider.valueAsNumber));
    if (this.chooser) this.#offerChoice();
    if (this.generations) this.#offerGenerations();
    else if (this.dataset.src) this.addEventListener("appear", () => this.open(this.dataset.src), { once: true });
    else if (this.dataset.race) this.show(JSON.parse(this.dataset.race));
  }

  get moving() {
    return Boolean(this.race);
  }

  get ended() {
    return this.time >= this.end;
  }

  /** The old race plays on until the new one has arrived. */
  async open(address) {
    this.opening = address;
    const race = await this.#fetch(address);
    if (race && this.opening === address) this.show(race);
  }

  /** From `time` or, if it is not playing, as it ends. */
  async show(race, time = this.playing ? 0 : Infinity) {
    await this.ready;
    this.race = race;
    this.end = Math.max(...race.runs.map((run) => run.seconds));
    [this.time, this.#rested] = [Math.min(time, this.end), 0];
    if (this.slider) this.slider.max = this.end;
    this.chooser?.replaceChildren(this.chooser.options[0], ...race.runs.map((run, at) => new Option(run.words, at)));
    setText(this.querySelector("[data-show=generation]"), readable(race.generation));
    this.dataset.generation = race.generation;
    this.dispatchEvent(new CustomEvent("race"));
    this.choose(undefined);
    this.animateOn();
  }

  rewind() {
    [this.time, this.#rested] = [0, 0];
  }

  seek(time) {
    [this.playing, this.time, this.#rested] = [false, time, 0];
    this.draw();
  }

  choose(index) {
    this.chosen = index;
    if (this.chooser) this.chooser.value = index ?? "";
    for (const link of this.querySelectorAll("[data-link]")) {
      const address = this.race?.runs[index]?.links?.[link.dataset.link];
      if (address) link.href = address;
      else link.removeAttribute("href");
    }
    this.draw();
    this.dispatchEvent(new CustomEvent("choose"));
  }

  togglePlaying() {
    if (!this.playing && this.ended) this.rewind();
    super.togglePlaying();
  }

  advance(seconds) {
    const wasOver = this.ended;
    this.time = Math.min(this.time + seconds * this.speed, this.end);
    if (wasOver) this.#rested += seconds;
    else if (this.ended) this.dispatchEvent(new CustomEvent("finish"));
    if (this.#rested < REST_SECONDS || this.#fetching) return;
    if (this.#isBehind) this.#moveOn(this.drawing.generationAfter?.(this.race.generation));
    else if (this.hasAttribute("loop") && !reducedMotion.matches) this.rewind();
    else this.playing = false;
  }

  draw() {
    if (!this.race) return;
    this.drawing.draw(this.race, this.time, this.chosen);
    const words = this.drawing.describe(this.race, this.time);
    setText(this.querySelector("[data-describe]"), words);
    if (this.slider) this.slider.value = this.time;
  }

  #fetch(address) {
    return unlessRefused(compute(address, undefined, this.life.signal), toast);
  }

  #offerChoice() {
    this.canvas.tabIndex = 0;
    this.listen(this.chooser, "change", () => this.choose(this.chooser.value ? Number(this.chooser.value) : undefined));
    this.listen(this.canvas, "click", (event) => {
      if (!this.race) return;
      const index = this.drawing.runAt(this.race, this.time, event);
      this.choose(index === this.chosen ? undefined : index);
    });
    this.listen(this.canvas, "keydown", (event) => this.race && this.#onKey(event));
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [across, down] = ARROWS[event.key] ?? [];
    const last = this.race.runs.length - 1;
    if (across !== undefined) this.choose(this.chosen === undefined ? 0 : clamp(this.chosen + across + down, last));
    else if (event.key === "Escape" && this.chosen !== undefined) this.choose(undefined);
    else if (event.key === " ") this.togglePlaying();
    else return;
    event.preventDefault();
  }

  #offerGenerations() {
    const { generations } = this;
    this.listen(generations, "input", () => {
      this.#following = generations.value === generations.max;
      this.#showGeneration({ sameMoment: true });
    });
    this.listen(this.control("latest"), "click", () => this.#moveOn());
    this.listen(document, "htmx:afterSwap", ({ target }) => target.id === "news" && this.#read(target));
    // A reload or Back returns to a generation that the visitor picked.
    const picked = keep("race", () => (this.#following ? undefined : generations.value));
    if (picked !== undefined) [this.#following, generations.value] = [false, picked];
    this.#showGeneration();
    const news = document.getElementById("news");
    if (news) this.#read(news); // some may have come while this module was loading
  }

  /** A new generation only lengthens the slider. */
  #read(news) {
    const latest = JSON.parse(news.dataset.news).history[0].at(-1);
    if (latest === undefined) return;
    Object.assign(this.generations, { max: latest, disabled: false });
    this.#showGeneration();
  }

  get #isBehind() {
    return this.#following && this.chosen === undefined && this.race?.generation < Number(this.generations?.max);
  }

  /** To that generation, or to the latest if it is earlier. */
  #moveOn(number = Infinity) {
    this.#following = true;
    this.generations.value = Math.min(number, this.generations.max);
    this.#showGeneration();
  }

  /** While the slider is dragged, only its latest position is worth fetching. */
  async #showGeneration({ sameMoment = false } = {}) {
    const { generations } = this;
    if (this.#fetching || generations.disabled) return;
    this.#fetching = true;
    while (this.race?.generation !== this.#wanted()) {
      const address = new URL(this.dataset.src, location);
      address.searchParams.set("generation", generations.value);
      const race = await this.#fetch(address);
      if (!race) {
        this.playing = false;
        break;
      }
      await this.show(race, sameMoment && !this.ended ? this.time : undefined);
    }
    this.#fetching = false;
  }

  /** With reduced motion there is no race to wait for, so the still picture keeps up with the process. */
  #wanted() {
    const isStill = reducedMotion.matches && !this.playing && this.ended && !document.hidden;
    if (isStill && this.#isBehind) this.generations.value = this.generations.max;
    return this.generations.valueAsNumber;
  }
}

customElements.define("lab-race", Race);
