/** The pictures of a lesson's step by hand. The server does all the arithmetic, and the problems' own modules draw. */
import { colour, keepDrawn } from "./drawing.js";
import "./player.js";

class Still extends HTMLElement {
  async connectedCallback() {
    this.life = new AbortController();
    const draw = await this.prepare(JSON.parse(this.dataset.scene));
    if (this.isConnected) keepDrawn(this, draw, this.life.signal);
  }

  disconnectedCallback() {
    this.life.abort();
  }
}

/** One scene, drawn by the problem's picture.js. */
class Picture extends Still {
  async prepare(scene) {
    const picture = new (await import(this.dataset.picture)).default(this);
    this.querySelector("[data-describe]")?.setAttribute("aria-label", picture.describe(scene));
    return () => picture.draw(scene, undefined, 1);
  }
}

/** A Tetris board just after a placement. */
class Placement extends Still {
  async prepare({ rows, after, cells, cleared, marks }) {
    const { Board } = await import(this.dataset.module);
    return () => {
      const board = new Board(this.querySelector("canvas"), rows);
      board.pile(after);
      if (!cleared.length) for (const [column, row] of cells) board.outline(column, row, colour("on-stage"));
      board.context.strokeStyle = colour("stage-goal");
      board.context.lineWidth = 0.14;
      for (const [column, row] of marks.holes)
        board.context.stroke(new Path2D(`M${column + 0.25} ${rows - row - 0.5}a.25.25 0 1 0 0-.01`));
    };
  }
}

customElements.define("lesson-picture", Picture);
customElements.define("lesson-board", Placement);

document.addEventListener("input", ({ target }) => {
  if (target.matches(".sliders input")) target.previousElementSibling.value = target.value;
  if (target.matches(".litter-picks input")) target.form.querySelector("jumpers-race").pick?.(Number(target.value));
});
