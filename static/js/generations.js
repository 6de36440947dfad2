/** <lab-generations> pictures a process's latest generation as news of it arrives, or any that its slider is set to. */
import { Viewer } from "./viewer.js";

class Generations extends Viewer {
  #fetching = false;

  connectedCallback() {
    super.connectedCallback();
    this.slider = this.querySelector("[data-action=seek]");
    this.listen(this.slider, "input", () => {
      this.playing = false;
      this.#follow();
    });
    this.listen(document, "htmx:afterSwap", ({ target }) => target.id === "news" && this.#read(target));
  }

  async open() {
    await this.#follow();
  }

  act(action) {
    if (action !== "toggle") return;
    if (!this.playing && this.slider.value === this.slider.max) this.slider.value = 0;
    this.playing = !this.playing && Boolean(this.frame);
    this.#follow();
  }

  /** Playing moves the slider, and the picture follows as fast as the server answers. */
  refill() {
    if (this.#fetching || performance.now() - this.movedAt < 1000 / this.rate) return;
    this.movedAt = performance.now();
    if (this.slider.value === this.slider.max) this.playing = false;
    this.slider.stepUp();
    this.#follow();
  }

  #read(news) {
    const latest = JSON.parse(news.dataset.news).history[0].at(-1);
    if (latest === undefined) return;
    const atEnd = this.slider.value === this.slider.max;
    Object.assign(this.slider, { max: latest, disabled: false });
    if (atEnd) this.slider.value = latest;
    this.onReturn ??= () => this.#follow();
    if (!document.hidden) this.#follow();
    else this.listen(document, "visibilitychange", this.onReturn);
  }

  async #follow() {
    if (this.#fetching || this.slider.disabled) return;
    this.#fetching = true;
    while (this.frame?.generation !== this.slider.valueAsNumber) {
      const frames = await this.load(`${this.dataset.frames}?generation=${this.slider.value}`);
      if (!frames) break;
      this.queue = frames;
      this.advance();
    }
    this.#fetching = false;
  }
}

customElements.define("lab-generations", Generations);
