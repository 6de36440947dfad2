/** A level with creatures on it, at any moment of their recorded trials. Time is in ticks, and may be between two. */
import { blankContext, colour } from "../../js/drawing.js";
import { blob, coat, drawCreature } from "./creature.js";
import { drawFlag, drawGoal, drawLandscape } from "./landscape.js";

const GHOST = 0.3; // how solid the others are while one creature is in focus
const JUMP_COLOURS = 12;

/** One creature's trial as the server recorded it, with its frames joined up. */
export class Run {
  constructor(trial, label = "") {
    Object.assign(this, { trial, label, jumps: trial.frames.slice(1) });
    this.poses = [trial.frames[0].poses[0], ...this.jumps.flatMap((jump) => jump.poses.slice(1))];
    this.last = this.poses.length - 1;
  }

  pose(tick) {
    const at = Math.max(0, Math.min(tick, this.last));
    const [before, after] = [this.poses[Math.floor(at)], this.poses[Math.ceil(at)]];
    return before.map((value, which) => value + (after[which] - value) * (at % 1));
  }

  /** Its face and its squash and stretch. None of this moves it. */
  manner(tick, goal) {
    const [x, y] = this.pose(tick);
    const [[x0, y0], [, y1]] = [this.pose(tick - 3), this.pose(tick - 6)];
    const [across, down] = [x - x0, y - y0];
    const flying = Math.hypot(across, down) > 0.09;
    const impact = Math.max(0, y0 - y1 - down);
    const ended = tick >= this.last;
    return {
      mood: ended && this.trial.reached_goal ? "glad" : flying ? "flying" : "calm",
      gaze: flying ? Math.atan2(down, across) : Math.atan2(goal.y - y, goal.x - x),
      sway: Math.max(-1, Math.min(1, -across * 4)),
      stretch: 1 + Math.min(Math.abs(down) * 0.25, 0.14) - Math.min(impact * 0.8, 0.3),
      blink: !flying && (tick + this.trial.colouring.hue) % 200 < 7,
    };
  }
}

export class Stage {
  #backdrop = document.createElement("canvas");
  #painted = "";

  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * `scene` has the level and the creature's measurements. `focus` is a run to pick out from the rest, and with
   * `whole` all of its arrows show at once.
   */
  draw({ level, creature, ticks_per_second }, runs, tick, { focus, whole = false } = {}) {
    const context = blankContext(this.canvas, level.width);
    this.context = context;
    this.pixel = level.width / (this.canvas.clientWidth || 1);
    this.level = level;
    this.#drawBackdrop(level);
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    const others = runs.filter((run) => run !== focus);
    context.globalAlpha = focus ? GHOST : 0.75;
    for (const run of others) this.#drawArrows(run, tick, false);
    context.globalAlpha = 1;
    if (focus) this.#drawArrows(focus, whole ? Infinity : tick, true);
    if (focus && (whole || tick >= focus.last)) this.#drawMiss(focus);
    drawGoal(context, level.goal, (tick / ticks_per_second) * level.goal.spin);
    for (const run of focus ? [...others, focus] : others) {
      context.globalAlpha = focus && run !== focus ? 1.5 * GHOST : 1;
      drawCreature(context, creature, run.trial.colouring, run.pose(tick), run.manner(tick, level.goal));
      if (run.label !== "") this.#drawLabel(run, tick, runs);
    }
    context.globalAlpha = 1;
    return context;
  }

  /** The landscape is painted again only when the level, the size or the theme has changed. */
  #drawBackdrop(level) {
    const { width, height } = this.canvas;
    const look = `${width} ${height} ${colour("jumpers-sky")} ${JSON.stringify(level)}`;
    if (this.#painted !== look) {
      const context = Object.assign(this.#backdrop, { width, height }).getContext("2d");
      context.scale(width / level.width, width / level.width);
      drawLandscape(context, level);
      drawFlag(context, level.start);
      this.#painted = look;
    }
    this.context.drawImage(this.#backdrop, 0, 0, level.width, (level.width * height) / width);
  }

  /** A thin arrow along each jump. In focus, each has its gene's colour and its number. */
  #drawArrows(run, tick, inFocus) {
    const { context, pixel } = this;
    context.lineWidth = (inFocus ? 2.2 : 1.3) * Math.min(pixel, 0.06);
    for (const jump of run.jumps.filter((each) => each.first_tick < tick)) {
      const path = jump.poses.slice(0, Math.floor(Math.min(tick - jump.first_tick, jump.poses.length)) + 1);
      const ink = inFocus ? colour(`gene-${(jump.jump - 1) % JUMP_COLOURS}`) : coat(run.trial.colouring, -0.08);
      context.strokeStyle = context.fillStyle = ink;
      context.beginPath();
      for (let at = 0; at < path.length; at += 2) context.lineTo(path[at][0], path[at][1]);
      context.stroke();
      if (path.length < jump.poses.length) continue;
      const top = path.reduce((highest, pose, at) => (pose[1] < path[highest][1] ? at : highest), 0);
      this.#drawHead(path, Math.min(Math.round(top * 1.45) + 3, path.length - 1), inFocus ? 0.42 : 0.3);
      if (inFocus) this.#write(jump.jump, path[top][0], path[top][1] - 10 * pixel, ink);
    }
  }

  #drawHead(path, at, size) {
    const [[x0, y0], [x, y]] = [path[Math.max(0, at - 2)], path[at]];
    const heading = Math.atan2(y - y0, x - x0);
    this.context.beginPath();
    this.context.moveTo(x, y);
    for (const barb of [heading - 0.42, heading + 0.42])
      this.context.lineTo(x - size * Math.cos(barb), y - size * Math.sin(barb));
    this.context.fill();
  }

  /** Its score: a ring where it came nearest, and a dotted line from there to the goal. */
  #drawMiss({ trial, poses }) {
    if (trial.reached_goal) return;
    const { context, pixel, level } = this;
    const [x, y] = poses[trial.closest_tick];
    context.save();
    Object.assign(context, { strokeStyle: colour("jumpers-ink"), lineWidth: 1.4 * pixel });
    context.stroke(new Path2D(`M${x - 0.16} ${y}a.16.16 0 1 0 0-.01`));
    context.setLineDash([pixel, 5 * pixel]);
    context.stroke(new Path2D(`M${x} ${y}L${level.goal.x} ${level.goal.y}`));
    context.restore();
    this.#write(
      `${trial.closest.toFixed(1)} m`,
      (x + level.goal.x) / 2,
      (y + level.goal.y) / 2 - 12 * pixel,
      colour("jumpers-ink"),
    );
  }

  /** Twins in one place have their labels side by side. One that has fallen leaves its label at the bottom edge. */
  #drawLabel(run, tick, runs) {
    const [middle, y] = run.pose(tick);
    const radius = Math.min(9 * this.pixel, 0.6);
    const twins = runs.filter((each) => each.pose(tick)[0] === middle);
    const spread = (twins.length - 1) * radius;
    const left = Math.max(radius, Math.min(middle - spread, this.level.width - radius - 2 * spread));
    const x = left + 2 * radius * twins.indexOf(run);
    const height = Math.max(radius, Math.min(y - 1.65 - radius, this.level.height - 1.5 * radius));
    blob(
      this.context,
      x,
      height,
      radius * Math.max(1, String(run.label).length * 0.55),
      radius,
      coat(run.trial.colouring, -0.3),
    );
    this.#write(run.label, x, height, "#fff", (radius * 1.3) / this.pixel);
  }

  /** In pixels, since browsers round fonts as small as a fraction of a metre. */
  #write(text, x, y, ink, size = 12) {
    const { context, pixel } = this;
    context.save();
    context.translate(x, y);
    context.scale(pixel, pixel);
    Object.assign(context, { font: `700 ${size}px Inter, system-ui, sans-serif`, fillStyle: ink });
    context.fillText(text, 0, 0.5);
    context.restore();
  }
}
