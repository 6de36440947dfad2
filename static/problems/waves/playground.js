/** Placing, moving and removing treasure: by pointer, by keys, or as text that the server reads. */
import { ARROWS, clamp, pointerOn, through } from "../../js/stage.js";
import { setText } from "../../js/viewer.js";
import WavesPicture from "./picture.js";

const REACH = 14; // CSS pixels within which a pointer is on a treasure
const SLIP = 4; // and that it may slip during a click
const KEY_STEP = 10;
const LIMITS = { turn_radius: "turning too sharply", stay_on_canvas: "leaving the map" };
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

/** A value with no more digits than one pixel is worth. */
function rounded(value, pixel) {
  const step = 10 ** Math.floor(Math.log10(pixel));
  return Number((Math.round(value / step) * step).toPrecision(15));
}

export default class WavesPlayground extends WavesPicture {
  edited = null; // the treasure as the hand has left it, until the server has caught up
  held = null;
  cursor = [400, 200];

  constructor(playground) {
    super(playground);
    this.playground = playground;
    const on = (type, listener) => playground.listen(this.canvas, type, (event) => this.scene && listener(event));
    on("pointerdown", (event) => event.button === 0 && this.#press(event));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", () => this.#release());
    on("pointercancel", () => (this.held = null));
    on("keydown", (event) => this.#onKey(event));
    for (const type of ["focus", "blur"]) on(type, () => playground.draw());

    this.dialog = playground.querySelector("dialog");
    this.text = this.dialog.querySelector("textarea");
    playground.listen(
      playground,
      "click",
      ({ target }) => this.scene && this.#act(target.closest("button")?.dataset.action),
    );
    playground.listen(this.dialog.querySelector("[type=file]"), "change", ({ target }) => this.#load(target));
  }

  get scene() {
    return this.playground.frame?.scene;
  }

  get treasure() {
    return this.edited ?? this.scene;
  }

  /** The hand pins the map's edges, so that it doesn't shift under a click. Points given as text free them again. */
  goesWith(name) {
    const unpin = name === "points" && this.pinned;
    if (unpin || name === "canvas") this.pinned = false;
    return unpin ? { canvas: [] } : {};
  }

  draw(scene) {
    const { marks } = this.treasure;
    const passes = (at) => (marks.length === scene.marks.length ? scene.marks[at][2] : marks[at][2]);
    super.draw(this.edited ? { ...scene, marks: marks.map(([x, y], at) => [x, y, passes(at)]) } : scene);
    const { map, playground } = this;
    if (!marks.length)
      map.text("Click or tap to place treasure", map.width / 2, 28 * map.pixel, {
        align: "center",
        name: "on-stage",
        size: 16,
      });
    if (this.canvas.matches(":focus-visible")) {
      const [[x, y], arm] = [this.cursor, 20 * map.pixel];
      map.stroke(map.dots([this.cursor], REACH - 2), "stage-lit", 2);
      map.stroke(
        through(
          [
            [x - arm, y],
            [x + arm, y],
          ],
          [
            [x, y - arm],
            [x, y + arm],
          ],
        ),
        "stage-lit",
        1,
      );
    }
    for (const element of playground.querySelectorAll("[data-gene]")) {
      setText(element, precise.format(scene.genes[element.dataset.gene]).replace("-", "−"));
    }
    const limits = scene.held_by.map((name) => LIMITS[name]).join(" or ");
    setText(playground.querySelector(".wave-held"), limits && `Held back from ${limits}.`);
  }

  #under([x, y]) {
    const distances = this.treasure.marks.map((mark) => Math.hypot(mark[0] - x, mark[1] - y) / this.map.pixel);
    const nearest = Math.min(...distances);
    return nearest <= REACH ? distances.indexOf(nearest) : -1;
  }

  /** Put treasure number `at` in a place on the map or, without a place, remove it. */
  #edit(at, place) {
    const {
      canvas: [left, bottom, right, top],
      size: [width, height],
    } = this.scene;
    const [across, up] = [(right - left) / width, (top - bottom) / height];
    const point = place && [rounded(left + place[0] * across, across), rounded(top - place[1] * up, up)];
    const spliced = (list, item) => list.toSpliced(at, 1, ...(item ? [item] : []));
    this.pinned ||= !this.playground.plan.settings.canvas.length;
    this.#send(
      { points: spliced(this.treasure.points, point), marks: spliced(this.treasure.marks, place) },
      this.scene.canvas,
    );
  }

  async #send(edited, canvas, options) {
    this.edited = edited;
    const answer = this.playground.change({ points: edited.points, canvas }, options);
    this.playground.draw();
    await answer;
    if (this.edited === edited) this.edited = null;
    this.playground.draw();
  }

  #press(event) {
    const place = pointerOn(this.canvas, this.map.width, event);
    const at = this.#under(place);
    this.canvas.setPointerCapture(event.pointerId);
    this.held = { at: at < 0 ? this.treasure.points.length : at, from: place, isNew: at < 0, moved: false };
    if (at < 0) this.#edit(this.held.at, place);
  }

  #drag(event) {
    const { held } = this;
    const place = pointerOn(this.canvas, this.map.width, event);
    this.canvas.style.cursor = held ? "grabbing" : this.#under(place) < 0 ? "" : "grab";
    if (!held) return;
    held.moved ||= Math.hypot(place[0] - held.from[0], place[1] - held.from[1]) > SLIP * this.map.pixel;
    if (held.moved) this.#edit(held.at, place);
  }

  #release() {
    if (this.held && !this.held.isNew && !this.held.moved) this.#edit(this.held.at);
    this.held = null;
  }

  #onKey(event) {
    const [arrow, at] = [ARROWS[event.key], this.#under(this.cursor)];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      this.cursor = this.cursor.map((value, axis) => clamp(value + KEY_STEP * arrow[axis], this.scene.size[axis]));
      if (event.shiftKey && at >= 0) this.#edit(at, this.cursor);
    } else if (!["Enter", " ", "Delete", "Backspace"].includes(event.key)) return;
    else if (at >= 0) this.#edit(at);
    else if (event.key === "Enter" || event.key === " ") this.#edit(this.treasure.points.length, this.cursor);
    event.preventDefault();
    this.playground.draw();
  }

  #act(action) {
    if (action === "clear") this.#send({ points: [], marks: [] }, [], { afresh: true });
    if (action === "use-points") this.#useText();
    if (action === "close") this.dialog.close();
    if (action !== "type-points") return;
    this.text.value = this.treasure.points.map((point) => point.join(", ")).join("\n");
    this.#complain("");
    this.dialog.showModal();
  }

  #load(input) {
    const reader = new FileReader();
    reader.onload = () => {
      [this.text.value, input.value] = [reader.result, ""];
      this.#useText();
    };
    reader.onerror = () => this.#complain(`The file can't be read: ${reader.error.message}`);
    if (input.files.length) reader.readAsText(input.files[0]);
  }

  async #useText() {
    const settings = { points: this.text.value.trim() ? this.text.value : [], canvas: [] };
    if (await this.playground.change(settings, { afresh: true, onRefusal: (message) => this.#complain(message) }))
      this.dialog.close();
  }

  #complain(message) {
    this.dialog.querySelector(".field-error").textContent = message;
    this.text.ariaInvalid = Boolean(message);
  }
}
