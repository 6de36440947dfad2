/** Placing, moving and removing treasure: by pointer, by keys, or as text that the server reads. */
import { TextDialog } from "../../js/playground-dialog.js";
import { ARROWS, clamp, pointerOn, segments } from "../../js/stage.js";
import { setText } from "../../js/viewer.js";
import WavesPicture from "./picture.js";

const REACH = 14; // CSS pixels within which a pointer is on a treasure
const SLIP = 4; // and that it may slip during a click
const KEY_STEP = 10;
const MAX_FILE_BYTES = 2_000_000; // a film chosen by mistake would freeze the text box
const LIMITS = { turn_radius: "turning too sharply", stay_on_canvas: "leaving the map" };
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

export default class WavesPlayground extends WavesPicture {
  held = null;
  cursor = [400, 200];

  constructor(playground) {
    super(playground);
    this.playground = playground;
    const on = (type, listener) => playground.listen(this.canvas, type, (event) => this.map && listener(event));
    on("pointerdown", (event) => event.button === 0 && this.#press(event));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", () => this.#release());
    on("pointercancel", () => (this.held = null));
    on("keydown", (event) => this.#onKey(event));
    for (const type of ["focus", "blur"]) on(type, () => playground.draw());

    this.dialog = new TextDialog(playground);
    playground.listen(playground.querySelector("[type=file]"), "change", ({ target }) => this.#load(target));
  }

  get points() {
    return this.playground.settings.points;
  }

  /** The hand pins the map's edges, so that it doesn't shift under a click. Points given as text free them again. */
  goesWith(name) {
    const unpin = name === "points" && this.pinned;
    if (unpin || name === "canvas") this.pinned = false;
    return unpin ? { canvas: [] } : {};
  }

  act(action) {
    if (action === "clear") this.playground.change({ points: [], canvas: [] }, { afresh: true });
    if (action === "use-points") this.#useText();
    if (action === "type-points") {
      this.dialog.box.value = this.points.map((point) => point.join(", ")).join("\n");
      this.dialog.open();
    }
  }

  draw(scene) {
    super.draw({ ...scene, points: this.points });
    const { map, playground } = this;
    if (!this.points.length) {
      const look = { align: "center", name: "on-stage", size: 16 };
      map.text("Click or tap to place treasure", map.width / 2, 28 * map.pixel, look);
    }
    if (this.canvas.matches(":focus-visible")) {
      const [[x, y], arm] = [this.cursor, 20 * map.pixel];
      map.stroke(map.dots([this.cursor], REACH - 2), "stage-lit", 2);
      map.stroke(segments([x - arm, y, x + arm, y], [x, y - arm, x, y + arm]), "stage-lit", 1);
    }
    for (const element of playground.querySelectorAll("[data-gene]")) {
      setText(element, precise.format(scene.genes[element.dataset.gene]).replace("-", "−"));
    }
    const limits = scene.held_by.map((name) => LIMITS[name]).join(" or ");
    setText(playground.querySelector(".wave-held"), limits && `Held back from ${limits}.`);
  }

  /** The number of the treasure at a place, or -1. */
  #under([x, y]) {
    const distances = this.places.map((place) => Math.hypot(place[0] - x, place[1] - y) / this.map.pixel);
    const nearest = Math.min(...distances);
    return nearest <= REACH ? distances.indexOf(nearest) : -1;
  }

  #put(number, place) {
    this.#setPoints(this.points.toSpliced(number, 1, this.map.pointAt(place)));
  }

  #remove(number) {
    this.#setPoints(this.points.toSpliced(number, 1));
  }

  #setPoints(points) {
    const { playground } = this;
    this.pinned ||= !playground.settings.canvas.length;
    playground.change({ points, canvas: playground.frame.scene.canvas });
  }

  #press(event) {
    const place = pointerOn(this.canvas, this.map.width, event);
    const number = this.#under(place);
    const isNew = number < 0;
    this.canvas.setPointerCapture(event.pointerId);
    this.held = { number: isNew ? this.points.length : number, from: place, isNew, moved: false };
    if (isNew) this.#put(this.held.number, place);
  }

  #drag(event) {
    const { held } = this;
    const place = pointerOn(this.canvas, this.map.width, event);
    if (!held) {
      this.canvas.classList.toggle("over-handle", this.#under(place) >= 0);
      return;
    }
    held.moved ||= Math.hypot(place[0] - held.from[0], place[1] - held.from[1]) > SLIP * this.map.pixel;
    if (held.moved) this.#put(held.number, place);
  }

  #release() {
    if (this.held && !this.held.isNew && !this.held.moved) this.#remove(this.held.number);
    this.held = null;
  }

  #onKey(event) {
    const [arrow, clicks] = [ARROWS[event.key], ["Enter", " "].includes(event.key)];
    const deletes = ["Delete", "Backspace"].includes(event.key);
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || clicks || deletes)) return;
    event.preventDefault();
    const number = this.#under(this.cursor);
    if (arrow) {
      const size = [this.map.width, this.map.height];
      this.cursor = this.cursor.map((value, axis) => clamp(value + KEY_STEP * arrow[axis], size[axis]));
      if (event.shiftKey && number >= 0) this.#put(number, this.cursor);
      this.playground.draw();
    } else if (number >= 0) this.#remove(number);
    else if (clicks) this.#put(this.points.length, this.cursor);
  }

  /** Unlike File.text(), a FileReader understands the UTF-16 that spreadsheets save. */
  #load(input) {
    const reader = new FileReader();
    reader.onload = () => {
      this.dialog.box.value = reader.result;
      input.value = "";
      this.#useText();
    };
    reader.onerror = () => this.dialog.complain(`The file can't be read: ${reader.error.message}`);
    if (input.files[0]?.size > MAX_FILE_BYTES) this.dialog.complain("This file is too large to be a list of points.");
    else if (input.files.length) reader.readAsText(input.files[0]);
  }

  #useText() {
    const points = this.dialog.box.value;
    if (points.trim()) this.dialog.use({ points, canvas: [] });
    else this.dialog.complain("There are no points here. Give one a line, such as 3, 2.");
  }
}
