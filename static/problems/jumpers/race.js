/**
 * <jumpers-race> plays the trials of a scene together, as ghosts, or one of them alone.
 *
 * It holds a <canvas>, and may hold a data-action="toggle" button and a data-action="speed" list.
 * Give it the server's scene with show(scene), or as data-scene. Its events are "touch", when a creature
 * reaches the goal, and "finish".
 */
import { keepDrawn, reducedMotion } from "../../js/drawing.js";
import { scatter } from "./landscape.js";
import { Run, Stage } from "./stage.js";

const LONGEST_FRAME_MS = 100;
const CONFETTI = { pieces: 140, seconds: 3.5 };

export class Race extends HTMLElement {
  runs = [];
  tick = 0;
  #cast = [];
  #visible = true;

  connectedCallback() {
    this.life = new AbortController();
    const { signal } = this.life;
    this.stage = new Stage(this.querySelector("canvas"));
    keepDrawn(this.stage.canvas, () => this.draw(), signal);
    this.toggle = this.querySelector("[data-action=toggle]");
    this.toggle?.addEventListener("click", () => (this.playing = !this.playing), { signal });
    new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1).isIntersecting;
      this.#animate();
    }).observe(this);
    this.playing = !reducedMotion.matches;
    if (this.dataset.scene) this.show(JSON.parse(this.dataset.scene));
  }

  disconnectedCallback() {
    this.life.abort();
  }

  get playing() {
    return this.hasAttribute("playing");
  }

  set playing(playing) {
    this.toggleAttribute("playing", playing);
    this.toggle?.setAttribute("aria-label", playing ? "Pause" : "Play");
    this.#animate();
  }

  /** With `ended`, or while it is paused, the scene is shown as it ends. */
  show(scene, ended = false) {
    this.scene = scene;
    this.runs = scene.trials.map((trial, index) => new Run(trial, scene.labels?.[index] ?? index + 1));
    this.focused = undefined;
    this.#begin(this.runs);
    if (ended || !this.playing) this.#advance(this.end);
    if (!this.ticking) this.draw();
  }

  /** Pick out one creature, by its index, and show its whole path. */
  pick(index) {
    this.focused = this.runs[index];
    this.#cast = this.runs;
    this.draw();
  }

  /** From the start: the creature with this index, or without one, everybody. */
  watch(index) {
    this.#begin(index === undefined ? this.runs : [this.runs[index]]);
    this.playing = true;
  }

  get end() {
    return Math.max(...this.#cast.map((run) => run.last));
  }

  draw() {
    if (!this.scene) return;
    const alone = this.#cast !== this.runs;
    const focus = alone ? this.#cast[0] : this.focused;
    const context = this.stage.draw(this.scene, this.#cast, this.tick, { focus, whole: !alone });
    if (this.playing && !reducedMotion.matches)
      this.#drawConfetti(context, (performance.now() - this.touchedAt) / 1000);
  }

  #begin(cast) {
    [this.#cast, this.tick, this.touchedAt] = [cast, 0, NaN];
    this.#animate();
  }

  #advance(ticks) {
    const before = this.tick;
    this.tick += ticks;
    const passed = (tick) => before < tick && tick <= this.tick;
    if (passed(Math.min(...this.#cast.filter((run) => run.trial.reached_goal).map((run) => run.last)))) {
      this.touchedAt = performance.now();
      this.dispatchEvent(new CustomEvent("touch"));
    }
    if (passed(this.end)) this.dispatchEvent(new CustomEvent("finish"));
  }

  #animate() {
    if (this.ticking || !this.scene || !this.playing || !this.#visible || !this.isConnected) return;
    this.ticking = true;
    requestAnimationFrame((now) => {
      const elapsed = Math.min(now - (this.lastFrame ?? now), LONGEST_FRAME_MS);
      const speed =
        this.tick > this.end ? 1 : Number(this.querySelector("[data-action=speed]")?.value ?? this.dataset.speed ?? 1);
      [this.lastFrame, this.ticking] = [now, false];
      this.#advance((elapsed / 1000) * speed * this.scene.ticks_per_second);
      this.draw();
      if (reducedMotion.matches && this.tick > this.end) this.playing = false;
      this.#animate();
    });
  }

  #drawConfetti(context, seconds) {
    if (!(seconds < CONFETTI.seconds)) return;
    const { x, y } = this.scene.level.goal;
    context.globalAlpha = Math.min(1, CONFETTI.seconds - seconds);
    for (let piece = 0; piece < CONFETTI.pieces; piece++) {
      const [heading, reach] = [
        scatter(piece, 1) * 2 * Math.PI,
        (1 + 9 * scatter(piece, 2)) * (1 - Math.exp(-3 * seconds)),
      ];
      const flutter = Math.cos(seconds * 9 + piece) * 0.26;
      context.fillStyle = `oklch(0.74 0.2 ${piece * 47})`;
      context.fillRect(
        x + Math.cos(heading) * reach,
        y + Math.sin(heading) * reach + 0.7 * seconds ** 2,
        0.26,
        flutter,
      );
    }
  }
}

customElements.define("jumpers-race", Race);
