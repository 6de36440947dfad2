/** Building one line from its genes, a joint at a time. */
import { readable } from "../../js/drawing.js";
import { through } from "../../js/stage.js";
import { Field } from "./field.js";

export default class LinesScene {
  constructor(player) {
    this.canvas = player.querySelector("canvas.stage-picture");
  }

  duration() {
    return 800;
  }

  draw({ line, reach, target }, { joint }, progress) {
    const field = new Field(this.canvas, reach);
    field.line(line, "stage-other", 1.5, { opacity: 0.5, dash: [3, 6] });
    const from = line[Math.max(0, joint - 1)];
    const tip = line[joint].map((value, axis) => from[axis] + (value - from[axis]) * Math.min(1, 2 * progress));
    field.stroke(through([tip, target]), "stage-goal", 1.5, 1, [2, 5]);
    field.line(line.slice(0, joint), "stage-best", 5);
    field.line([from, tip], "stage-lit", 5);
    field.ends(target);
  }

  describe({ total }, { joint, angle, distance }) {
    if (!joint)
      return `The line starts at its base, ${readable(distance)} from the target, facing right. Each gene is how far one joint turns.`;
    const turn = `Joint ${joint} turns ${readable(Math.abs(angle))}° to the ${angle < 0 ? "right" : "left"}.`;
    return joint < total - 1
      ? `${turn} Its piece ends ${readable(distance)} from the target.`
      : `${turn} The tip ends ${readable(distance)} from the target, and that is the score.`;
  }
}
