/** One placement on a board: its ghost, and the heights, bumps and holes that it would leave. */
import { colour } from "../../js/drawing.js";

// The dark theme's gene colours, because a board is dark in both themes.
const [HEIGHT, BUMP, HOLE] = ["#7fb0ff", "#f7ad57", "#ff8aa0"];

export function drawGhost(board, piece, { cells, cleared }) {
  for (const row of cleared) board.row("##########", row, 0.3);
  for (const [column, row] of cells) {
    board.block(column, row, piece, 0.45);
    board.outline(column, row, colour("on-stage"), [0.2, 0.12]);
  }
}

/** Marks are taken after rows clear. `uncleared` lists such rows that the board still shows. */
export function drawMarks({ context, rows }, { heights, holes }, uncleared = []) {
  const kept = Array.from({ length: rows }, (_, row) => row).filter((row) => !uncleared.includes(row));
  const tops = heights.map((height) => rows - (height ? kept[height - 1] + 1 : 0));
  const stroke = (strokeStyle, lineWidth, path) => {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "round" });
    context.stroke(new Path2D(path.join("")));
  };
  stroke(
    HEIGHT,
    0.12,
    tops.map((top, column) => `M${column} ${top}h1`),
  );
  stroke(
    BUMP,
    0.2,
    tops.map((top, column) => (column && top !== tops[column - 1] ? `M${column} ${top}V${tops[column - 1]}` : "")),
  );
  stroke(
    HOLE,
    0.13,
    holes.map(([column, row]) => `M${column + 0.24} ${rows - kept[row] - 0.5}a.26 .26 0 0 0 .52 0a.26 .26 0 0 0-.52 0`),
  );

  // Browsers round very small font sizes, so text is drawn larger and scaled down.
  context.save();
  context.scale(1 / 20, 1 / 20);
  Object.assign(context, { font: "600 10px Inter, system-ui, sans-serif", textAlign: "center", fillStyle: HEIGHT });
  for (const [column, height] of heights.entries())
    context.fillText(height, 20 * column + 10, Math.max(14, 20 * tops[column] - 5));
  context.restore();
}
