/** Placing, moving and removing points: by pointer, by keys, or as text that the server reads. */
import { Handles } from "../../js/handles.js";
import { TableDialog } from "../../js/table-dialog.js";
import { setText } from "../../js/viewer.js";
import WavesPicture from "./picture.js";

const LIMITS = { turn_radius: "turning too sharply", stay_on_canvas: "leaving the map" };
const TABLE_SETTINGS = ["points", "x_column", "y_column", "date_order", "decimal_mark"];
const NO_POINTS = { points: [], canvas: [], x_column: "", y_column: "", first_date: "" };

export default class WavesPlayground extends WavesPicture {
  constructor(playground) {
    super(playground);
    this.playground = playground;
    this.handles = new Handles(playground, this);
    this.dialog = new TableDialog(playground);
    this.leftOut = playground.querySelector(".table-left-out");
  }

  get points() {
    return this.playground.settings.points;
  }

  /** The form's table is read again when any of its settings changes. New points free the edges that a click pinned. */
  goesWith(name) {
    this.canvasWasTyped ||= name === "canvas";
    if (!TABLE_SETTINGS.includes(name)) return {};
    const { elements } = this.playground.fields.form;
    // Reading fills these in, and a playground forgets a setting that is given as "".
    const table = [...TABLE_SETTINGS, "first_date"].map((each) => [each, elements[each].value || " "]);
    return { ...Object.fromEntries(table), ...(name === "points" && !this.canvasWasTyped && { canvas: [] }) };
  }

  act(action) {
    if (action === "clear") this.playground.change(NO_POINTS, { afresh: true });
    if (action === "use-points") this.#useText();
    // While a table's points stand, the dialog keeps the whole of it, so that other columns can be chosen.
    if (action === "type-points") this.dialog.open(this.typed === this.fromDialog ? undefined : this.#asText());
  }

  draw(scene) {
    super.draw({ ...scene, points: this.points });
    const { map, playground } = this;
    if (!this.points.length) {
      const look = { align: "center", name: "on-stage", size: 16 };
      map.text("Click or tap to place points", map.width / 2, 28 * map.pixel, look);
    }
    this.handles.drawCursor();
    for (const element of playground.querySelectorAll("[data-gene]")) {
      setText(element, scene.figures[element.dataset.gene]);
    }
    const limits = scene.held_by.map((name) => LIMITS[name]).join(" or ");
    setText(playground.querySelector(".wave-remarks"), `${scene.remarks} ${limits && `Held back from ${limits}.`}`);
    // Only the first frames of new points know what their text left out.
    if (this.typed !== playground.plan.typed.points) setText(this.leftOut, scene.left_out);
    this.typed = playground.plan.typed.points;
  }

  put(number, place) {
    this.#setPoints(this.points.toSpliced(number, 1, this.map.pointAt(place)));
  }

  pick(number) {
    this.#setPoints(this.points.toSpliced(number, 1));
  }

  #setPoints(points) {
    const { playground } = this;
    playground.change({ points, canvas: playground.frame.scene.canvas });
  }

  #asText() {
    return this.points.length ? this.typed : "";
  }

  async #useText() {
    const leftOut = await this.dialog.useText({ canvas: [] });
    if (leftOut === undefined) return;
    this.fromDialog = this.typed;
    setText(this.leftOut, leftOut);
  }
}
