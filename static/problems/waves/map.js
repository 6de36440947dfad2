/** The treasure map, in the pixels that the server lays it out in. */
import { Stage, through } from "../../js/stage.js";

const MANY_POINTS = 60;
const label = new Intl.NumberFormat("en", { maximumSignificantDigits: 12, useGrouping: false });

/** Round values between two edges, each with how far along it lies, from 0 to 1. */
function ticks(from, to, most) {
  const power = 10 ** Math.floor(Math.log10((to - from) / most));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((each) => (to - from) / each <= most);
  const values = Array.from({ length: most }, (_, count) => (Math.floor(from / step) + 1 + count) * step);
  return values
    .map((value) => [label.format(value + 0), (value - from) / (to - from)])
    .filter(([, share]) => share < 0.97);
}

export class TreasureMap extends Stage {
  constructor(canvas, { size: [width, height], canvas: [left, bottom, right, top] }) {
    super(canvas, width);
    this.width = width;
    this.small = canvas.clientWidth < 500;
    for (const [text, share] of ticks(left, right, this.small ? 4 : 8)) {
      this.stroke(
        through([
          [share * width, 0],
          [share * width, height],
        ]),
        "stage-grid",
        1,
      );
      this.text(text, share * width + 4 * this.pixel, height - 9 * this.pixel);
    }
    for (const [text, share] of ticks(bottom, top, 4)) {
      const y = (1 - share) * height;
      this.stroke(
        through([
          [0, y],
          [width, y],
        ]),
        "stage-grid",
        1,
      );
      if (share > 0.08) this.text(text, 5 * this.pixel, y - 8 * this.pixel);
    }
  }

  #trace(heights) {
    return through(heights.map((y, at) => [(at * this.width) / (heights.length - 1), y]));
  }

  faintPaths(paths) {
    for (const heights of paths) this.stroke(this.#trace(heights), "stage-other", 1, 0.22);
  }

  path(heights) {
    this.stroke(this.#trace(heights), "stage-best", this.small ? 2.5 : 3.5);
  }

  /** A mark is a point's x and y, and the y at which the path passes it. */
  errors(marks, name = "stage-goal", width = 1.5) {
    this.stroke(
      through(
        ...marks.map(([x, y, passes]) => [
          [x, y],
          [x, passes ?? y],
        ]),
      ),
      name,
      width,
      marks.length > MANY_POINTS ? 0.35 : 1,
    );
  }

  treasure(marks, opacity = 1) {
    const reach = (marks.length > MANY_POINTS ? 2.5 : this.small ? 6 : 8) * this.pixel;
    const gems = through(
      ...marks.map(([x, y]) => [
        [x, y - reach],
        [x + 0.8 * reach, y],
        [x, y + reach],
        [x - 0.8 * reach, y],
        [x, y - reach],
      ]),
    );
    if (marks.length <= MANY_POINTS) this.stroke(gems, "stage", 3);
    this.fill(gems, "stage-goal", opacity);
  }
}
