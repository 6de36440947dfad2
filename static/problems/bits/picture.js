/** A generation of bits as a grid: a row for each strategy, the best on top, with a bar for its score. */
import { Stage } from "../../js/stage.js";

const PADDING = 10;

export default class BitsPicture {
  constructor(viewer) {
    this.canvas = viewer.querySelector("canvas.stage-picture");
  }

  draw({ rows, ones, population }) {
    const { clientWidth, clientHeight } = this.canvas;
    const stage = new Stage(this.canvas, clientWidth);
    const [length, barWidth, labelWidth] = [rows[0].length, clientWidth / 10, 8 * String(rows[0].length).length + 6];
    const gridWidth = clientWidth - 3 * PADDING - barWidth - labelWidth;
    const [across, down] = [gridWidth / length, (clientHeight - 2 * PADDING) / rows.length];
    const gap = Math.min(across, down) > 3 ? Math.min(2, Math.min(across, down) / 6) : 0;
    const paths = { 0: new Path2D(), 1: new Path2D(), bars: new Path2D() };
    const lost = [];
    for (let column = 0; column < length; column++) {
      const isLost = rows.length === population && rows.every((row) => row[column] === "0");
      for (const [rank, row] of rows.entries()) {
        const [x, y] = [PADDING + column * across, PADDING + rank * down];
        paths[row[column]].rect(x, y, across - gap, down - gap);
        if (isLost) lost.push([x + (across - gap) / 2, y + (down - gap) / 2]);
      }
    }
    for (const [rank, count] of ones.entries())
      paths.bars.rect(2 * PADDING + gridWidth, PADDING + rank * down, (barWidth * count) / length, down - gap);
    stage.fill(paths[0], "stage-grid");
    stage.fill(paths[1], "stage-best", 0.9);
    stage.fill(paths.bars, "stage-other", 0.55);
    stage.fill(stage.dots(lost, Math.min(across, down) / 4), "stage-lit");
    for (const rank of [0, rows.length - 1]) {
      stage.text(ones[rank], clientWidth - PADDING, PADDING + (rank + 0.5) * down, {
        align: "right",
        name: "on-stage",
        size: 12,
      });
    }
  }

  describe({ rows, ones, population }) {
    return `${population} rows of ${rows[0].length} bits. The best has ${ones[0]} ones, and the worst has ${ones.at(-1)}.`;
  }
}
