/** A layout being edited. Its pieces are named "start", "goal", and a platform's index as text. */

const NEW_PLATFORM = [14, 7, 4, 1];
const POINT_HANDLE = 1.8; // metres

export class Draft {
  past = [];

  constructor(layout, world) {
    Object.assign(this, { layout, world });
  }

  get text() {
    return JSON.stringify(this.layout);
  }

  get names() {
    return [...Object.keys(this.layout.platforms), "start", "goal"];
  }

  get full() {
    return this.layout.platforms.length >= this.world.max_platforms;
  }

  /** [x, y], or a platform's [x, y, width, height]. */
  piece(name) {
    return this.layout[name] ?? this.layout.platforms[name];
  }

  title(name) {
    return { start: "Start", goal: "Goal" }[name] ?? `Platform ${Number(name) + 1}`;
  }

  /** The box by which a piece is picked up. */
  outline(name) {
    const [x, y] = this.piece(name);
    const above = { start: POINT_HANDLE, goal: POINT_HANDLE / 2 }[name];
    return above ? [x - POINT_HANDLE / 2, y - above, POINT_HANDLE, POINT_HANDLE] : this.piece(name);
  }

  snap(metres) {
    return Math.round(metres / this.world.step) * this.world.step;
  }

  remember() {
    this.past.push(this.text);
  }

  undo() {
    this.layout = JSON.parse(this.past.pop());
  }

  add() {
    const [x, y, ...size] = NEW_PLATFORM;
    const offset = this.layout.platforms.length % 4; // so that new platforms don't hide each other
    return String(this.layout.platforms.push([x - offset, y - 1.5 * offset, ...size]) - 1);
  }

  remove(name) {
    this.layout.platforms.splice(Number(name), 1);
  }

  move(name, [x, y, width = 0, height = 0], [across, down]) {
    const place = [clamp(x + across, 0, this.world.width - width), clamp(y + down, 0, this.world.height - height)];
    this.piece(name).splice(0, 2, ...place);
  }

  resize(name, [x, y, width, height], [across, down]) {
    if (width === undefined) return;
    const { step, width: right, height: bottom } = this.world;
    this.piece(name).splice(2, 2, clamp(width + across, step, right - x), clamp(height + down, step, bottom - y));
  }

  /** Stretch a platform between two corners. */
  span(name, from, to) {
    const { step, width, height } = this.world;
    const corner = [width, height].map((limit, axis) =>
      clamp(this.snap(Math.min(from[axis], to[axis])), 0, limit - step),
    );
    this.piece(name).splice(0, 2, ...corner);
    this.resize(
      name,
      [...corner, 0, 0],
      corner.map((low, axis) => this.snap(Math.max(from[axis], to[axis])) - low),
    );
  }
}

/** Rounded, so that sums such as 0.1 + 0.2 don't fill a link with digits. */
function clamp(value, low, high) {
  return Number(Math.max(low, Math.min(value, high)).toFixed(3));
}
