/**
 * What the elements that show whole generations share: they play a queue of frames while they are on screen.
 *
 * The module in data-picture draws. Its default export is a class made with the element, and has:
 *   draw(scene, before, progress)   `scene` is what the problem's scene() returned
 *   describe(scene)                 the picture in words
 *   smooth                          if true, it is drawn between generations too, as progress runs from 0 to 1
 * Any element inside with data-show="a.b" shows that value of the frame. A "frame" event follows each change.
 */
import { keepDrawn, readable, reducedMotion } from "./drawing.js";
import { compute, unlessRefused } from "./server.js";

const LONGEST_TICK_MS = 100;

/** The server sends only what changed, so each frame takes the rest from the one before. */
export function fillIn(frames, before = {}) {
  return frames.map((frame) => {
    before = { state: before.state, ...frame, scene: { ...before.scene, ...frame.scene } };
    return before;
  });
}

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

export class Viewer extends HTMLElement {
  queue = [];
  #before; // the frame shown before this one
  #progress = 1;
  #visible = false;
  #ticking = false;

  connectedCallback() {
    this.life = new AbortController();
    this.ready = import(this.dataset.picture).then(({ default: Picture }) => {
      this.picture = new Picture(this);
      keepDrawn(this, () => this.draw(), this.life.signal);
    });
    this.listen(this, "click", ({ target }) => this.act(target.closest("button")?.dataset.action));
    new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1).isIntersecting;
      if (this.#visible && !this.opened) this.opened = this.open();
      this.animateOn();
    }).observe(this);
  }

  disconnectedCallback() {
    this.life.abort();
  }

  listen(target, type, listener) {
    target?.addEventListener(type, listener, { signal: this.life.signal });
  }

  /** Generations a second. */
  get rate() {
    return Number(this.dataset.rate) * Number(this.querySelector("[data-action=speed]")?.value ?? 1);
  }

  get playing() {
    return this.hasAttribute("playing");
  }

  set playing(playing) {
    this.toggleAttribute("playing", playing);
    this.querySelector("[data-action=toggle]")?.setAttribute("aria-label", playing ? "Pause" : "Play");
    this.animateOn();
  }

  act(action) {
    if (action === "toggle") this.playing = !this.playing;
  }

  /** The recorded frames at an address, or undefined if there are none. */
  async load(url) {
    const [reply] = await Promise.all([unlessRefused(compute(url, undefined, this.life.signal)), this.ready]);
    return reply && fillIn(reply.frames);
  }

  /** Show the last of the next `count` frames. */
  advance(count = 1) {
    const frames = this.queue.splice(0, count);
    if (!frames.length) return;
    [this.#before, this.frame] = [this.frame, frames.at(-1)];
    this.#progress = this.playing ? this.#progress % 1 : 1;
    for (const element of this.querySelectorAll("[data-show]")) {
      const value = element.dataset.show.split(".").reduce((within, name) => within?.[name], this.frame);
      setText(element, typeof value === "string" ? value : readable(value));
    }
    this.querySelector("[data-describe]")?.setAttribute("aria-label", this.picture.describe(this.frame.scene));
    this.dataset.generation = this.frame.generation;
    this.draw();
    this.dispatchEvent(new CustomEvent("frame", { bubbles: true, detail: frames }));
  }

  draw() {
    const progress = this.playing && !reducedMotion.matches ? Math.min(this.#progress, 1) : 1;
    if (this.frame) this.picture.draw(this.frame.scene, this.#before?.scene, progress);
  }

  /** Browsers give a hidden tab no animation frames, so a viewer that nobody sees asks the server for nothing. */
  animateOn(last = performance.now()) {
    if (this.#ticking || !this.playing || !this.#visible || !this.frame || !this.isConnected) return;
    this.#ticking = true;
    requestAnimationFrame((now) => {
      this.#ticking = false;
      if (this.playing) this.#tick(Math.max(0, Math.min(now - last, LONGEST_TICK_MS)));
      this.animateOn(now);
    });
  }

  #tick(elapsed) {
    this.#progress = Math.min(this.#progress + (elapsed * this.rate) / 1000, Math.max(1, this.queue.length + 0.999));
    if (this.#progress >= 1 && this.queue.length) this.advance(Math.floor(this.#progress));
    else if (this.picture.smooth) this.draw();
    this.refill();
  }
}
