/** Steering the target by pointer or keys, and choosing how the lines look. */
import { ARROWS, pointerOn } from "../../js/stage.js";
import { setText } from "../../js/viewer.js";
import LinesPicture from "./picture.js";

const KEY_STEP = 4;

export default class LinesPlayground extends LinesPicture {
  target = null; // where the hand has put it, until the server has caught up

  constructor(playground) {
    super(playground);
    this.playground = playground;
    const on = (type, listener) => playground.listen(this.canvas, type, (event) => playground.frame && listener(event));
    on("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.canvas.setPointerCapture(event.pointerId);
      this.#follow(event);
    });
    on("pointermove", (event) => this.canvas.hasPointerCapture(event.pointerId) && this.#follow(event));
    on("keydown", (event) => this.#onKey(event));
    playground.listen(playground, "input", ({ target }) => target.dataset.look && playground.draw());
    playground.listen(playground, "click", ({ target }) =>
      this.#addJoints(Number(target.closest("button")?.dataset.joints)),
    );
  }

  draw(scene, before, progress) {
    const { playground } = this;
    for (const tick of playground.querySelectorAll("[data-look]")) this.look[tick.dataset.look] = tick.checked;
    super.draw({ ...scene, target: this.target ?? scene.target }, before, progress);
    const { joints } = playground.plan.settings;
    setText(playground.querySelector(".lines-joints output"), `${joints} joint${joints === 1 ? "" : "s"}`);
    const note = scene.shortfall
      ? "The target is out of reach, so no tip can touch it."
      : "Each bar is a tip's distance. Solid ones survive.";
    setText(playground.querySelector(".lines-reach"), note);
    if (scene !== this.ranked) this.#drawRanks(scene);
    this.ranked = scene;
  }

  /** Lines that have settled lie on top of each other, so the bars show who survives. */
  #drawRanks({ distances, survivors }) {
    const box = this.playground.querySelector(".lines-ranks");
    if (box.children.length !== distances.length)
      box.replaceChildren(...distances.map(() => document.createElement("span")));
    for (const [rank, bar] of [...box.children].entries()) {
      bar.style.height = `${(100 * distances[rank]) / (distances.at(-1) || 1)}%`;
      bar.classList.toggle("dropped", rank >= survivors);
    }
  }

  async #addJoints(more) {
    if (!more || !this.playground.plan) return;
    const joints = (this.joints ?? this.playground.plan.settings.joints) + more;
    this.joints = joints;
    await this.playground.change({ joints });
    if (this.joints === joints) this.joints = null;
  }

  #follow(event) {
    const [x, y] = pointerOn(this.canvas, this.field.width, event);
    this.#aim(x - this.field.width / 2, this.field.height / 2 - y);
  }

  #onKey(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [[x, y], step] = [this.target ?? this.playground.frame.scene.target, KEY_STEP * (event.shiftKey ? 5 : 1)];
    this.#aim(x + step * arrow[0], y - step * arrow[1]);
  }

  async #aim(x, y) {
    const within = (value, size) => Number(Math.max(-size / 2, Math.min(value, size / 2)).toFixed(1));
    const target = [within(x, this.field.width), within(y, this.field.height)];
    this.target = target;
    const answer = this.playground.change({ target });
    this.playground.draw();
    await answer;
    if (this.target === target) this.target = null;
  }
}
