/** One move: the piece drops, full rows flash, and the rows above them settle. */
import { colour, readable } from "../../js/drawing.js";
import { Board, leftColumn } from "./board.js";
import { drawFollowUp, drawGhost, drawMarks } from "./marks.js";

const DROP_MS = 380;
const CLEAR_MS = 420;
const PILE_UNDER_MARKS = 0.5; // its opacity

export default class TetrisScene {
  /** A placement of the current move to show, as {placement, played, marked, followUp}. */
  inspected = null;

  constructor(player, lane = player) {
    this.player = player;
    this.lane = lane;
    this.canvas = lane.querySelector("canvas.board");
  }

  duration(frame) {
    return DROP_MS + (frame.cleared.length ? CLEAR_MS : 0);
  }

  /** In a duel, a board beside one with a preview keeps the same room for it. */
  draw(info, frame, progress, { roomForPreview = Boolean(info.previews) } = {}) {
    const board = new Board(this.canvas, info.rows, roomForPreview);
    if (roomForPreview) board.preview(frame.next, info.previews?.[frame.next]);
    const time = progress * this.duration(frame);
    this.lane.toggleAttribute("at-limit", info.ended === "piece_limit");
    this.lane.toggleAttribute("cut-short", info.ended === "cut_short");
    if (progress === 1 && this.inspected) this.#inspect(board, frame, this.inspected);
    else if (progress === 1) this.#rest(board, frame);
    else if (time < DROP_MS) this.#drop(board, frame, time / DROP_MS);
    else this.#clear(board, frame, (time - DROP_MS) / CLEAR_MS);
  }

  describe(info, frame) {
    if (!frame.piece) return "The board is empty. The game is about to start.";
    const rows = frame.cleared.length;
    const clearing = rows ? ` and clears ${rows} ${rows > 1 ? "rows" : "row"}` : "";
    const move = `The ${frame.piece} piece drops at column ${leftColumn(frame.cells)}${clearing}.`;
    if (this.player.index < info.total - 1) return info.previews ? `${move} ${frame.next} is next.` : move;
    if (info.ended === "cut_short") return `${move} The game goes on, but only this much of it can be shown.`;
    const why = info.ended === "piece_limit" ? "It has reached the piece limit" : "The next piece has no room";
    return `${move} ${why}, so the game ends on ${readable(info.score)}.`;
  }

  #drop(board, { board: before, cells, piece }, progress) {
    const top = Math.max(...cells.map(([, row]) => row));
    const lift = (board.rows - 1 - top) * (1 - Math.min(1, progress * 1.15) ** 2);
    board.pile(before);
    for (const [column, row] of cells) board.block(column, row, piece, 0.16);
    for (const [column, row] of cells) board.block(column, row + lift, piece);
  }

  #clear(board, { after, cleared }, progress) {
    const fall = Math.max(0, 2 * progress - 1) ** 2;
    const before = board.rowsBesides(cleared);
    for (const row of cleared) board.flash(row, Math.max(0, 1 - 1.6 * progress));
    for (const [row, letters] of after.entries()) board.row(letters, before[row] + (row - before[row]) * fall);
  }

  #inspect(board, frame, { placement, played, marked, followUp }) {
    const opacity = marked ? PILE_UNDER_MARKS : 1;
    if (played) this.#rest(board, frame, opacity);
    else {
      board.pile(frame.board, opacity);
      drawGhost(board, frame.piece, placement);
    }
    const uncleared = played ? [] : placement.cleared;
    if (followUp) drawFollowUp(board, followUp, uncleared);
    if (marked) drawMarks(board, placement.marks, uncleared);
  }

  /** The board after the move, with what is left of the piece outlined. */
  #rest(board, { after, cells, cleared, piece }, opacity = 1) {
    board.pile(after, opacity);
    for (const [column, row] of cells.filter(([, each]) => !cleared.includes(each))) {
      const settled = row - cleared.filter((each) => each < row).length;
      board.block(column, settled, piece);
      board.outline(column, settled, colour("on-stage"));
    }
  }
}
