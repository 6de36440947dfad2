/** Many cars on one track, for <lab-race>. */
import { readable } from "../../js/drawing.js";
import { following, onThePack } from "./camera.js";
import { carsOf, clock, sizeIn } from "./car.js";
import { roadOf } from "./road.js";
import { View } from "./view.js";

const REACH_PIXELS = 24;
const TRAIL_SECONDS = 3;

export default class Racers {
  constructor(element) {
    Object.assign(this, { element, canvas: element.canvas, camera: element.querySelector(".drivers-camera") });
    element.listen(this.camera, "change", () => element.choose(undefined));
  }

  draw(race, watched, chosen) {
    const [cars, road, time] = [carsOf(race), roadOf(race.track), clock(race, watched)];
    const followed = this.camera.value === "winner" && chosen === undefined ? furthest(cars) : cars[chosen];
    const wide = this.camera.value === "track" ? road.box : onThePack(race, time);
    const view = new View(this.canvas, followed ? following(followed, time) : wide);
    this.view = view;
    road.draw(view);
    if (followed) view.stroke(followed.trail(time, TRAIL_SECONDS), "on-stage", 2, 0.6);

    const worstFirst = [...cars].reverse();
    for (const car of worstFirst) if (car.hasCrashed(time)) car.draw(view, time);
    for (const car of worstFirst) if (!car.hasCrashed(time)) car.draw(view, time);
    followed?.draw(view, time);
    for (const car of cars) car.drawBurst(view, time);
    for (const car of worstFirst) this.#mark(view, car, time, car === followed);
    const driving = followed ? [followed] : cars.filter((car) => !car.hasCrashed(time));
    const places = driving.map((car) => car.poseAt(time));
    road.drawMap(view, places);
  }

  describe(race, watched) {
    const [cars, time] = [carsOf(race), clock(race, watched)];
    const crashed = cars.filter((car) => car.hasCrashed(time)).length;
    const lapped = cars.filter((car) => car.hasLapped(time)).length;
    const metres = readable(Math.max(...cars.map((car) => car.metresAt(time))));
    const seconds = Math.floor(Math.min(time, Math.max(...cars.map((car) => car.end))));
    return `${seconds} s · ${crashed} of ${cars.length} crashed · ${lapped} lapped · best\u00a0${metres}\u00a0m`;
  }

  /** A process finishes long before its races do. These steps show it learning. */
  generationAfter(number) {
    return 3 * (number + 1);
  }

  runAt(race, watched, event) {
    const [x, y] = this.view.under(event);
    const gaps = carsOf(race).map((car) => {
      const [across, down] = car.poseAt(clock(race, watched));
      return Math.hypot(across - x, down - y) / this.view.pixel;
    });
    return Math.min(...gaps) <= REACH_PIXELS ? gaps.indexOf(Math.min(...gaps)) : undefined;
  }

  #mark(view, car, time, isFollowed) {
    const { best, elite, label } = car.run;
    const isLabelled = label && (isFollowed || best || this.element.hasAttribute("labelled"));
    if (!(elite || isLabelled)) return;
    const [x, y] = car.poseAt(time);
    const radius = (0.7 * sizeIn(view)) / view.pixel;
    if (elite) view.stroke(view.dots([[x, y]], radius), "stage-lit", 2);
    const colours = best ? { ground: "on-stage", ink: "stage" } : {};
    if (isLabelled) view.tag(label, x, y - (radius + 11) * view.pixel, colours);
  }
}

const furthest = (cars) => cars.reduce((best, car) => (car.run.score > best.run.score ? car : best));
