/** One driver on many tracks, each on its own canvas, for <lab-race>. */
import { readable } from "../../js/drawing.js";
import { carsOf, clock, drawAlone } from "./car.js";
import { roadOf } from "./road.js";
import { View } from "./view.js";

const [MARGIN, ROOM_FOR_LABEL] = [6, 24]; // in metres

export default class Wall {
  constructor(element) {
    this.canvases = element.querySelectorAll("canvas");
  }

  draw({ races }, watched) {
    for (const [at, race] of races.entries()) {
      const [[car], road, time] = [carsOf(race), roadOf(race.track), clock(race, watched)];
      const [left, top, right, bottom] = road.box;
      const view = new View(this.canvases[at], [left - MARGIN, top - ROOM_FOR_LABEL, right + MARGIN, bottom + MARGIN]);
      road.drawStill(view);
      drawAlone(view, car, time);
      const [word, ground] = verdict(car, time);
      const words = `${word}${readable(car.metresAt(time))} m`;
      view.tag(words, ...view.corner(4, 13), { align: "left", ground });
    }
  }

  describe({ races }, watched) {
    return `${Math.floor(clock(races[0], watched))} s`;
  }
}

function verdict(car, time) {
  if (car.hasCrashed(time)) return [car.hasLapped(time) ? "Lap, then crash · " : "Crashed · ", "drivers-bad"];
  return car.hasLapped(time) ? ["Lapped · ", "drivers-good"] : ["", "stage"];
}
