/** Two games at once. Each frame holds a frame of each side. */
import { readable } from "../../js/drawing.js";
import TetrisScene from "./scene.js";

export default class DuelScene {
  constructor(player) {
    this.player = player;
    this.lanes = [...player.querySelectorAll("[data-side]")].map((lane) => ({
      side: lane.dataset.side,
      name: lane.querySelector("h2 a").textContent,
      badge: lane.querySelector(".badge"),
      scene: new TetrisScene(player, lane),
    }));
  }

  duration(frame) {
    return Math.max(
      ...this.lanes.filter(({ side }) => !frame[side].out).map(({ side, scene }) => scene.duration(frame[side])),
    );
  }

  draw(info, frame, progress) {
    const time = progress * this.duration(frame);
    const roomForPreview = this.lanes.some(({ side }) => info[side].previews);
    for (const { side, scene, badge } of this.lanes) {
      const ownProgress = frame[side].out ? 1 : Math.min(1, time / scene.duration(frame[side]));
      scene.draw(info[side], frame[side], ownProgress, { roomForPreview });
      const ending =
        info[side].ended === "no_room" ? `Out after ${readable(info[side].total - 1)} pieces` : "At the piece limit";
      const [words, look] = this.#isOver(info[side]) ? [ending, "paused"] : ["Still in", "good"];
      if (badge.textContent !== words) Object.assign(badge, { textContent: words, className: `badge ${look}` });
    }
    this.player.toggleAttribute("over", this.#isOver(info));
    this.player.toggleAttribute(
      "at-limit",
      this.#isOver(info) && this.lanes.some(({ side }) => info[side].ended !== "no_room"),
    );
  }

  describe(info) {
    if (this.#isOver(info)) return info.result;
    const out = this.lanes.find(({ side }) => this.#isOver(info[side]));
    return out ? `${out.name} is out. How far can the other go?` : "Both are still in.";
  }

  #isOver({ total }) {
    return this.player.index >= total - 1;
  }
}
