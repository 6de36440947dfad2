/** A recorded run, at any moment between its poses. */
import { clamp } from "../../js/stage.js";
import { Creature } from "./creature.js";

const STEADYING_POSES = 20; // either side, so that a camera doesn't lurch with each stride

const mix = (from, to, share) => from.map((value, at) => value + (to[at] - value) * share);
export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

export class Playback {
  constructor(backdrop, run) {
    Object.assign(this, { run, rate: backdrop.poses_per_second, creature: new Creature(run) });
    let pose = run.moves[0].map(() => 0);
    this.poses = run.moves.map((move) => {
      pose = pose.map((value, at) => value + move[at] / backdrop.units_per_metre);
      return pose;
    });
    this.pulls = run.pulls.map((pulls) => pulls.map((level) => level / backdrop.pull_levels));
    const centres = this.poses.map((each) => mean(each.filter((_, at) => at % 2 === 0)));
    this.places = centres.map((centre, at) => [
      centre,
      mean(centres.slice(Math.max(0, at - STEADYING_POSES), at + STEADYING_POSES + 1)),
    ]);
  }

  /** Its `joints` and `pulls`; its centre's `x`, and a `steady` one for cameras; and how far it has `travelled`. */
  at(time) {
    const moment = clamp(time * this.rate, this.poses.length - 1);
    const between = (rows) => mix(rows[Math.floor(moment)], rows[Math.ceil(moment)], moment % 1);
    const [pose, [x, steady]] = [between(this.poses), between(this.places)];
    const joints = this.run.shape.map((_, joint) => pose.slice(2 * joint, 2 * joint + 2));
    const travelled = time >= this.run.seconds ? this.run.score : x - this.places[0][0];
    return { joints, pulls: between(this.pulls), x, steady, travelled };
  }
}

export function metres(distance) {
  return `${(Math.round(distance * 10) / 10 || 0).toFixed(1).replace("-", "−")}\u00a0m`;
}
