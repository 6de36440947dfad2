/**
 * How a level looks: by day in the light theme, and by night in the dark. Everything is in metres.
 *
 * <jumpers-level data-level="{…}"> is a small picture of one.
 */
import { blankContext, colour, keepDrawn } from "../../js/drawing.js";
import { blob } from "./creature.js";

const TUFT = 0.25;
const CONFETTI = { pieces: 140, seconds: 3.5, side: 0.26 };

/** Between 0 and 1, and always the same for the same numbers, so that pebbles stay where they are. */
function scatter(...numbers) {
  const value = Math.sin(numbers.reduce((sum, each) => sum * 31.7 + each * 12.9898, 1)) * 43758.5453;
  return value - Math.floor(value);
}

export function drawLandscape(context, level) {
  const view = level.goal ? scatter(level.goal.x, level.goal.y) : 0.2; // so that each level has its own hills
  drawSky(context, level, view);
  drawHills(context, level, 10.5, 1.7, 20 * view, colour("jumpers-far"));
  drawHills(context, level, 13, 1.1, 50 * view, colour("jumpers-near"));
  const depths = context.createLinearGradient(0, level.height - 3, 0, level.height);
  depths.addColorStop(0, `${colour("jumpers-depths")}00`);
  depths.addColorStop(1, colour("jumpers-depths"));
  context.fillStyle = depths;
  context.fillRect(0, level.height - 3, level.width, 3);
  context.beginPath(); // as one shape, which leaves no seams between neighbours
  for (const { x, y, width, height } of level.platforms) context.rect(x, y, width, height);
  context.fillStyle = colour("jumpers-soil");
  context.fill();
  for (const platform of level.platforms) drawPebbles(context, platform);
  for (const platform of level.platforms) drawGrass(context, platform, level.platforms);
}

function drawSky(context, { width, height }, view) {
  const sky = context.createLinearGradient(0, 0, 0, height * 0.75);
  sky.addColorStop(0, colour("jumpers-sky"));
  sky.addColorStop(1, colour("jumpers-horizon"));
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  for (let star = 0; star < 70; star++) {
    const radius = 0.02 + 0.035 * scatter(star, 3);
    blob(context, scatter(star, 1) * width, scatter(star, 2) * 10, radius, radius, colour("jumpers-star"));
  }
  for (const [radius, alpha] of [
    [2.3, 0.12],
    [1.6, 0.2],
    [1, 1],
  ]) {
    context.globalAlpha = alpha;
    blob(context, 5 + 9 * view, 4.2, radius, radius, colour("jumpers-sun"));
  }
  context.fillStyle = colour("jumpers-cloud");
  for (const [x, y, size] of [
    [1.5, 7, 0.8],
    [11.5, 4.6, 1],
    [20, 2.8, 0.7],
    [24.5, 6.4, 0.6],
  ]) {
    const cloud = new Path2D();
    const shape = new Path2D("M0 0a.6.6 0 0 1 .2-1.15a1 1 0 0 1 1.85-.4a.75.75 0 0 1 1.2.5a.53.53 0 0 1 .1 1.05Z");
    cloud.addPath(shape, new DOMMatrix([size, 0, 0, size, x, y]));
    context.fill(cloud);
  }
}

function drawHills(context, { width, height }, middle, swell, phase, fill) {
  context.beginPath();
  context.moveTo(0, height);
  for (let x = 0; x <= width; x += 0.25) {
    context.lineTo(x, middle + swell * (Math.sin(x * 0.27 + phase) + 0.45 * Math.sin(x * 0.66 + 3 * phase)));
  }
  context.lineTo(width, height);
  context.fillStyle = fill;
  context.fill();
}

function drawPebbles(context, { x, y, width, height }) {
  // A draft in the editor may be any size.
  for (let pebble = 0; pebble < Math.min(width * height * 0.8, 300); pebble++) {
    const [across, down, size] = [1, 2, 3].map((which) => scatter(x, y, pebble, which));
    const radius = 0.05 + 0.09 * size;
    blob(
      context,
      x + 0.25 + across * (width - 0.5),
      y + 0.2 + down * (height - 0.4),
      radius * 1.5,
      radius,
      colour("jumpers-pebble"),
    );
  }
}

/** Grass grows wherever a platform's top is open to the sky. */
function drawGrass(context, { x: left, y, width }, platforms) {
  const buried = (x) =>
    platforms.some((each) => each.x < x && x < each.x + each.width && each.y < y && y <= each.y + each.height);
  const tufts = Math.min(Math.ceil(width / TUFT), 200);
  const step = width / tufts;
  for (let tuft = 0; tuft < tufts; tuft++) {
    const x = left + (tuft + 0.5) * step;
    if (buried(x) || y <= 0) continue;
    blob(context, x, y + 0.2, step * 0.75, 0.12 + 0.1 * scatter(x, y), colour("jumpers-grass-shade"));
    context.fillStyle = colour("jumpers-grass");
    context.fillRect(x - step / 2 - 0.04, y - 0.02, step + 0.08, 0.22);
    const luck = scatter(y, x);
    if (luck < 0.2) context.fill(new Path2D(`M${x - 0.12} ${y}l-.03-.2l.11.12l.05-.24l.06.24l.1-.1l-.04.18Z`));
    if (luck < 0.05) blob(context, x, y - 0.34, 0.08, 0.08, luck < 0.025 ? "#fff3d6" : "#ff9db0");
  }
}

export function drawGoal(context, { x, y, side }, angle) {
  const glow = context.createRadialGradient(x, y, 0, x, y, side * 1.9);
  glow.addColorStop(0, colour("jumpers-glow"));
  glow.addColorStop(1, `${colour("jumpers-glow").slice(0, 7)}00`);
  blob(context, x, y, side * 1.9, side * 1.9, glow);
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.fillStyle = colour("jumpers-goal");
  context.fillRect(-side / 2, -side / 2, side, side);
  Object.assign(context, { strokeStyle: "#ffffffb0", lineWidth: side / 14 });
  context.strokeRect(-side * 0.28, -side * 0.28, side * 0.56, side * 0.56);
  context.restore();
}

/** A burst from the goal, `seconds` after it was touched. */
export function drawConfetti(context, { x, y }, seconds) {
  if (!(seconds < CONFETTI.seconds)) return;
  context.globalAlpha = Math.min(1, CONFETTI.seconds - seconds);
  const fall = 0.7 * seconds ** 2;
  for (let piece = 0; piece < CONFETTI.pieces; piece++) {
    const heading = scatter(piece, 1) * 2 * Math.PI;
    const reach = (1 + 9 * scatter(piece, 2)) * (1 - Math.exp(-3 * seconds));
    const flutter = Math.cos(seconds * 9 + piece) * CONFETTI.side;
    context.fillStyle = `oklch(0.74 0.2 ${piece * 47})`;
    context.fillRect(x + Math.cos(heading) * reach, y + Math.sin(heading) * reach + fall, CONFETTI.side, flutter);
  }
}

export function drawFlag(context, { x, y }, size = 1) {
  Object.assign(context, { strokeStyle: colour("jumpers-ink"), lineWidth: 0.07 * size, fillStyle: "#f2594b" });
  context.fill(new Path2D(`M${x} ${y - 1.2 * size}l${0.7 * size} ${0.25 * size}l${-0.7 * size} ${0.25 * size}Z`));
  context.stroke(new Path2D(`M${x} ${y}v${-1.2 * size}`));
}

class Level extends HTMLElement {
  connectedCallback() {
    this.life = new AbortController();
    this.replaceChildren(document.createElement("canvas"));
    keepDrawn(this, () => this.#draw(), this.life.signal);
  }

  disconnectedCallback() {
    this.life.abort();
  }

  #draw() {
    const level = JSON.parse(this.dataset.level);
    const context = blankContext(this.firstChild, level.width);
    drawLandscape(context, level);
    drawFlag(context, level.start, 1.8);
    drawGoal(context, { ...level.goal, side: level.goal.side * 1.5 }, 0.5);
  }
}

customElements.define("jumpers-level", Level);
