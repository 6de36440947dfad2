/** <lab-film> loops the recorded generations at data-frames. It costs the server one cached answer. */
import { reducedMotion } from "./drawing.js";
import { Viewer } from "./viewer.js";

class Film extends Viewer {
  /** It doesn't wait to be seen, so that it never scrolls into view, or prints, as an empty box. */
  connectedCallback() {
    super.connectedCallback();
    this.opened = this.open();
  }

  async open() {
    this.frames = await this.load(this.dataset.frames);
    if (!this.frames) return;
    this.refill();
    this.advance(reducedMotion.matches ? this.frames.length : 1);
    this.playing = !reducedMotion.matches;
  }

  refill() {
    if (!this.queue.length) this.queue = [...this.frames];
  }
}

customElements.define("lab-film", Film);
