/** The map that tours are drawn on. Cities are numbered from 1. */
import { Stage, through } from "../../js/stage.js";

const MARGIN = 1.16;

export class CityMap extends Stage {
  constructor(canvas, { field: [width, height], cities }) {
    const shape = canvas.clientWidth / canvas.clientHeight || 1;
    const across = MARGIN * Math.max(width, height * shape);
    super(canvas, across);
    this.cities = cities;
    this.room = height / this.pixel / Math.sqrt(cities.length); // roughly the pixels between neighbours
    this.weight = Math.max(0.4, Math.min(this.room / 50, 1)); // so that marks shrink on a small or crowded map
    this.context.translate((across - width) / 2, (across / shape - height) / 2);
  }

  places(numbers) {
    return numbers.map((number) => this.cities[number - 1]);
  }

  /** The path of a whole tour, with its leg home. */
  loop(tour) {
    return through(this.places([...tour, tour[0]]));
  }
}
