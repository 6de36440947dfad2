/**
 * <lab-chart> draws lines against generations.
 *
 * data-lines lists the series, as names of colour variables; "mean" is dashed and "unseen" is thick, so that
 * colour isn't the only signal.
 * Or data-overlay counts series of one kind, which get a colour and a dash each.
 * A click on a generation goes to data-link, if there is one, with the generation's number added.
 * data-x and data-y label the axes. Call show(columns, marks, breaks) with the x column first.
 * `breaks` lists, for each series, the generations that its line must not join to those before.
 */
import uPlot from "../vendor/uplot/uPlot.esm.js";
import { colour, keepDrawn, readable } from "./drawing.js";

export const FONT = "12px Inter, system-ui, sans-serif";
const LABEL_LETTER_WIDTH = 7;
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

export const tickLabel = (value) => compact.format(value).replace("-", "−");
export const roomFor = (_, labels) => Math.max(46, ...(labels ?? []).map((label) => 7 * label.length + 10));
export const axis = (label, more) => ({
  label,
  labelSize: label ? 18 : 0,
  font: FONT,
  labelFont: `600 ${FONT}`,
  stroke: () => colour("muted"),
  grid: { stroke: () => colour("line"), width: 1 },
  ticks: { show: false },
  ...more,
});

/** An axis's label in that many pixels: whole, or else without what it has in brackets, or else cut short. */
function shortened(label, room) {
  const letters = Math.floor(room / LABEL_LETTER_WIDTH);
  const brief = label.length > letters ? label.replace(/(\w) \(.*\)$/, "$1") : label;
  return brief.length > letters ? `${brief.slice(0, letters - 1)}…` : brief;
}

class Chart extends HTMLElement {
  marks = [];
  breaks = [];

  connectedCallback() {
    this.life = new AbortController();
    this.lines = this.#lines();
    this.readout = this.appendChild(Object.assign(document.createElement("span"), { className: "readout" }));
    this.plot = new uPlot(this.#options(), [[], ...this.lines.map(() => [])], this);
    const fit = () => this.plot.setSize({ width: this.clientWidth, height: this.clientHeight });
    keepDrawn(this, fit, this.life.signal);
    document.fonts.ready.then(fit);
    if (this.dataset.link) this.plot.over.addEventListener("click", () => this.#follow());
  }

  disconnectedCallback() {
    this.life.abort();
    this.plot.destroy();
  }

  show(columns, marks = [], breaks = []) {
    this.marks = marks;
    this.breaks = breaks;
    this.dataset.points = columns[0].length;
    this.plot.setData(columns);
  }

  #lines() {
    const { lines, overlay } = this.dataset;
    if (lines) return lines.split(" ").map((name) => ({ name, paint: name, dashes: name === "mean" ? "6 4" : "" }));
    return Array.from({ length: overlay }, (_, at) => ({
      name: `${at + 1}:`,
      paint: `gene-${at}`,
      dashes: at ? colour(`dashes-${at}`) : "",
    }));
  }

  /** The unbroken parts of a series' line, each as the indexes of its points. */
  #parts(series) {
    const { 0: generations, [series]: values } = this.plot.data;
    const breaks = this.breaks[series - 1] ?? [];
    const parts = [];
    let current; // how many breaks lie behind the part under way
    for (const [index, generation] of generations.entries()) {
      if (values[index] === null) current = undefined;
      if (!Number.isFinite(values[index])) continue;
      const behind = breaks.findLastIndex((first) => first <= generation) + 1;
      if (behind !== current) parts.push([]);
      parts.at(-1).push(index);
      current = behind;
    }
    return parts;
  }

  /** The stretches between those parts, in pixels. */
  #gaps(series) {
    const pixel = (index) => Math.round(this.plot.valToPos(this.plot.data[0][index], "x", true));
    const parts = this.#parts(series);
    return parts.slice(1).map((part, at) => [pixel(parts[at].at(-1)), pixel(part[0])]);
  }

  #follow() {
    const generation = this.plot.data[0][this.plot.cursor.idx];
    if (generation !== undefined) location.assign(this.dataset.link + generation);
  }

  #options() {
    const series = ({ name, paint, dashes }) => ({
      label: name,
      stroke: () => colour(paint),
      width: name === "unseen" ? 3.5 : 2,
      dash: dashes ? dashes.split(" ").map((length) => length * devicePixelRatio) : [],
      gaps: (_, line) => this.#gaps(line),
      points: {
        show: false,
        filter: (_, line) => this.#parts(line).flatMap((part) => (part.length === 1 ? part : [])),
        size: 7,
        fill: () => colour(paint),
      },
    });
    const yLabel = this.dataset.y && (() => shortened(this.dataset.y, this.clientHeight)); // the unit may change
    return {
      width: this.clientWidth,
      height: this.clientHeight,
      padding: [10, 14, 0, 0],
      cursor: { y: false, drag: { x: false }, sync: { key: this.dataset.sync } },
      scales: {
        x: {
          time: false,
          range: (plot) => [0, Math.max(plot.data[0].at(-1) ?? 0, Number(this.dataset.until ?? 0), 1)],
        },
        y: { range: (_, low, high) => (low === null ? [0, 1] : this.#range(low, high)) },
      },
      axes: [
        axis(this.dataset.x, { size: 24, incrs: WHOLE_STEPS, grid: { show: false } }),
        axis(yLabel, { size: roomFor, space: 36, values: (_, ticks) => ticks.map(tickLabel) }),
      ],
      series: [{}, ...this.lines.map(series)],
      hooks: { draw: [() => this.#drawMarks()], setCursor: [() => this.#readOut()] },
    };
  }

  /** From zero, unless all scores are negative and zero is far away. */
  #range(low, high) {
    return uPlot.rangeNum(Math.min(low, 0), high > low || high ? high : 1, 0.08, true);
  }

  #readOut() {
    const { data, cursor } = this.plot;
    const values = () => this.lines.map(({ name }, line) => `${name} ${readable(data[line + 1][cursor.idx])}`);
    this.readout.textContent = cursor.idx == null ? "" : [`Generation ${data[0][cursor.idx]}`, ...values()].join(" · ");
  }

  #drawMarks() {
    const { ctx: context, bbox: box } = this.plot;
    context.save();
    context.strokeStyle = context.fillStyle = colour("warning");
    context.setLineDash([2 * devicePixelRatio, 3 * devicePixelRatio]);
    Object.assign(context, { lineWidth: devicePixelRatio, textBaseline: "top" });
    context.font = `${11 * devicePixelRatio}px Inter, system-ui, sans-serif`;
    for (const [order, { x, label }] of this.marks.entries()) {
      const left = this.plot.valToPos(x, "x", true);
      if (left > box.left + box.width) continue;
      context.stroke(new Path2D(`M${left} ${box.top}v${box.height}`));
      // A label stands over the generations that it applies to, or else points to them.
      const [before, after] = [left - box.left, box.left + box.width - left];
      const side = context.measureText(label).width < after || after > before ? 1 : -1;
      const [room, arrow] = side < 0 ? [before, " →"] : [after, ""];
      context.textAlign = side < 0 ? "right" : "left";
      let text = label;
      while (text.length > 2 && context.measureText(text + arrow).width > room) text = `${text.slice(0, -2)}…`;
      text += arrow;
      context.fillText(text, left + side * 4 * devicePixelRatio, box.top + (order % 4) * 14 * devicePixelRatio);
    }
    context.restore();
  }
}

customElements.define("lab-chart", Chart);
