/** Scoring one row of bits: its ones are counted from the first bit to the last. */
import { Stage } from "../../js/stage.js";

const PADDING = 12;

export default class BitsScene {
  constructor(player) {
    this.canvas = player.querySelector("canvas.stage-picture");
  }

  duration() {
    return 250;
  }

  draw({ bits }, { counted }) {
    const { clientWidth, clientHeight } = this.canvas;
    const stage = new Stage(this.canvas, clientWidth);
    const [width, height] = [clientWidth - 2 * PADDING, clientHeight - 2 * PADDING];
    const columns = Math.min(bits.length, 10 * Math.max(1, Math.round(Math.sqrt((bits.length * width) / height) / 10)));
    const rows = Math.ceil(bits.length / columns);
    const size = Math.min(width / columns, height / rows);
    stage.context.translate((clientWidth - columns * size) / 2, (clientHeight - rows * size) / 2);
    for (const [place, bit] of [...bits].entries()) {
      const [x, y, cell] = [(place % columns) * size, Math.floor(place / columns) * size, new Path2D()];
      const lit = bit === "1" && place < counted;
      cell.roundRect(x + size * 0.06, y + size * 0.06, size * 0.88, size * 0.88, size / 7);
      stage.fill(cell, lit ? "stage-best" : "stage-grid");
      stage.text(bit, x + size / 2, y + size * 0.53, {
        align: "center",
        name: lit ? "stage" : "stage-muted",
        size: size / 2,
      });
      if (place === counted - 1) stage.stroke(cell, "stage-lit", 3);
    }
  }

  describe({ bits }, { counted, bit, ones }) {
    if (!counted) return "The genes are a row of bits, and the score is how many of them are 1.";
    return `Bit ${counted} is ${bit}. ${counted < bits.length ? `That makes ${ones} so far.` : `That was the last, so the score is ${ones}.`}`;
  }
}
