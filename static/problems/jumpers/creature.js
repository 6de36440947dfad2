/**
 * How a creature looks. Its colouring comes from its genes, by way of the server.
 *
 * <jumper-face data-colouring="{…}" data-mood="calm"> is a portrait.
 */

const INK = "#1d2430";
const PORTRAIT_SCALE = 28 * Math.max(1.5, devicePixelRatio); // pixels to the metre
const TURN = 2 * Math.PI;
const [HALF_WIDTH, HALF_HEIGHT] = [0.45, 0.7]; // of the drawing below, which is then scaled to the real oval
const BODY = new Path2D("M0-.7C.27-.7.46-.25.46.18S.27.7 0 .7-.46.61-.46.18-.27-.7 0-.7Z");
const SPOTS = [
  [-0.36, 0.02],
  [0.37, 0.16],
  [0.1, -0.6],
  [-0.33, 0.4],
  [0.33, -0.12],
  [-0.16, -0.56],
  [0.32, 0.48],
];
const MOUTHS = {
  calm: new Path2D("M-.08.02Q0 .11.08.02"),
  flying: new Path2D("M-.05.06a.05.065 0 1 0 .1 0a.05.065 0 1 0-.1 0"),
  glad: new Path2D("M-.13-.01Q0 .3.13-.01Z"),
};

/** The main colour of a creature, made lighter or darker by `shift`. */
export function coat({ hue, shade }, shift = 0) {
  return `oklch(${0.66 + 0.12 * shade + shift} 0.17 ${hue})`;
}

export function blob(context, x, y, radiusX, radiusY, fill) {
  context.beginPath();
  context.ellipse(x, y, radiusX, radiusY, 0, 0, TURN);
  context.fillStyle = fill;
  context.fill();
}

/**
 * Draw about the middle of the body. `gaze` is the direction in which it looks, `sway` bends its sprout,
 * and `mood` is calm, flying or glad.
 */
function drawBody(context, colouring, { mood = "calm", gaze = 0.3, sway = 0.2, blink = false }) {
  const dark = coat(colouring, -0.32);
  Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: 0.055, strokeStyle: dark });
  context.stroke(new Path2D(`M0-.68Q0-.85 ${sway * 0.3} -.92`));
  blob(context, sway * 0.3, -0.94, 0.09, 0.09, `oklch(0.72 0.19 ${colouring.belly_hue})`);
  context.fillStyle = coat(colouring);
  context.fill(BODY);
  context.save();
  context.clip(BODY);
  blob(context, 0, 0.48, 0.29, 0.3, `oklch(0.92 0.08 ${colouring.belly_hue})`);
  for (const [order, [x, y]] of SPOTS.entries()) {
    const radius = 0.1 * Math.min(1, colouring.spots * SPOTS.length - order);
    if (radius > 0) blob(context, x, y, radius, radius, coat(colouring, -0.14));
  }
  context.restore();
  context.stroke(BODY);
  for (const side of [-1, 1]) blob(context, side * 0.21, mood === "flying" ? 0.72 : 0.64, 0.14, 0.07, dark);
  drawFace(context, mood, gaze, blink);
}

function drawFace(context, mood, gaze, blink) {
  context.translate(Math.cos(gaze) * 0.04, 0);
  Object.assign(context, { strokeStyle: INK, lineWidth: 0.045 });
  for (const x of [-0.15, 0.15]) {
    if (mood === "glad" || blink) context.stroke(new Path2D(`M${x - 0.09} -.2q.09 ${blink ? 0.06 : -0.18} .18 0`));
    else {
      blob(context, x, -0.24, 0.145, 0.17, "#fff");
      blob(context, x + Math.cos(gaze) * 0.055, -0.24 + Math.sin(gaze) * 0.07, 0.075, 0.085, INK);
    }
  }
  context.stroke(MOUTHS[mood]);
  context.fillStyle = INK;
  if (mood === "glad" || mood === "flying") context.fill(MOUTHS[mood]);
}

/** Draw it in a level, at a recorded pose. `stretch` above 1 makes it taller and thinner, with its feet where they were. */
export function drawCreature(context, { oval }, colouring, [x, y, angle], { stretch = 1, gaze = 0, ...manner } = {}) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.translate(oval.x, oval.y + oval.radius_y * (1 - stretch));
  context.scale(oval.radius_x / HALF_WIDTH / stretch, (oval.radius_y / HALF_HEIGHT) * stretch);
  drawBody(context, colouring, { ...manner, gaze: gaze - angle });
  context.restore();
}

/** The pose of a creature whose feet are at a point. */
export function standing({ oval }, x, y) {
  return [x, y - oval.y - oval.radius_y, 0];
}

class Face extends HTMLElement {
  connectedCallback() {
    // A fixed size that is sharp wherever it is shown: measuring each face would hold up a new generation.
    const canvas = Object.assign(document.createElement("canvas"), {
      width: 1.2 * PORTRAIT_SCALE,
      height: 1.82 * PORTRAIT_SCALE,
    });
    const context = canvas.getContext("2d");
    context.setTransform(PORTRAIT_SCALE, 0, 0, PORTRAIT_SCALE, 0.6 * PORTRAIT_SCALE, 1.06 * PORTRAIT_SCALE);
    drawBody(context, JSON.parse(this.dataset.colouring), { mood: this.dataset.mood });
    this.replaceChildren(canvas);
  }
}

customElements.define("jumper-face", Face);
