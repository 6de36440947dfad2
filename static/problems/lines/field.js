/** The field that the lines move in. The base is in the middle, and y points up. */
import { curveThrough, Stage, through } from "../../js/stage.js";

const MARGIN = 1.08;

export class Field extends Stage {
  constructor(canvas, reach) {
    const height = 2 * reach * MARGIN;
    const width = (height * canvas.clientWidth) / canvas.clientHeight || height;
    super(canvas, width);
    Object.assign(this, { width, height, weight: canvas.clientHeight < 260 ? 0.6 : 1 });
    this.context.transform(1, 0, 0, -1, width / 2, height / 2);
    this.fill(this.dots([[0, 0]], reach / this.pixel), "stage-line", 0.6);
    for (const share of [0.5, 1]) this.stroke(this.dots([[0, 0]], (share * reach) / this.pixel), "stage-grid", 1);
  }

  line(points, name, width, { opacity = 1, dash = [], curved = false, dots = true } = {}) {
    this.stroke(curved ? curveThrough(points) : through(points), name, width * this.weight, opacity, dash);
    if (dots) this.fill(this.dots(points.slice(1), (width / 2 + 2) * this.weight), name, opacity);
  }

  /** Words just above the target. It goes last, because it turns y back down. */
  label(words, [x, y]) {
    this.context.scale(1, -1);
    this.text(words, x, -y - 30 * this.pixel, { align: "center", name: "on-stage", size: 13 });
  }

  /** The base and the target, which go on top. A target beyond the picture is shown at its edge. */
  ends(target) {
    const shrink = Math.max(1, Math.abs(target[0]) / (this.width / 2), Math.abs(target[1]) / (this.height / 2));
    const shown = [target.map((value) => value / shrink)];
    this.fill(this.dots([[0, 0]], 7 * this.weight), "on-stage");
    this.fill(this.dots(shown, 16 * this.weight), "stage-goal", 0.18);
    this.stroke(this.dots(shown, 16 * this.weight), "stage-goal", 2);
    this.fill(this.dots(shown, 4 * this.weight), "stage-goal");
  }
}
