/** Swapping letters of the key by hand, and choosing the text. The server decodes, scores and scrambles. */
import { readable } from "../../js/drawing.js";
import { TextDialog } from "../../js/playground-dialog.js";
import { compute, toast, unlessRefused } from "../../js/server.js";
import { setText } from "../../js/viewer.js";
import CipherPicture, { ALPHABET } from "./picture.js";

const genesOf = (key) => Object.fromEntries([...ALPHABET].map((letter, at) => [letter, key[at]]));

export default class CipherPlayground extends CipherPicture {
  picked = null; // the first letter of a swap
  key = null; // as the hand has left it
  trials = []; // the keys tried by hand on this generation, as the server scored them

  constructor(playground) {
    super(playground);
    this.playground = playground;
    this.find = (selector) => playground.querySelector(selector);
    this.dialog = new TextDialog(playground);
    this.samples = this.find("dialog select");
    playground.listen(playground, "click", ({ target }) => {
      const letter = target.closest("[data-cipher]")?.dataset.cipher;
      if (letter && playground.frame) this.#pick(letter.toLowerCase());
    });
    playground.listen(playground, "frame", () => (this.picked || this.key) && this.#dropHand());
    playground.listen(this.samples, "change", () => (this.dialog.box.value = this.samples.value));
    playground.listen(this.find(".cipher-key"), "keydown", (event) => this.#onKey(event));
  }

  draw(scene, before) {
    const mine = this.trials.at(-1);
    super.draw(mine ?? scene, mine ? (this.trials.at(-2) ?? scene) : before);
    for (const [at, button] of [...this.find(".cipher-key").children].entries()) {
      const [cipher, plain] = [ALPHABET[at], (mine ?? scene).key[at]];
      setText(button.querySelector("b"), plain);
      button.querySelector("progress").value = plain === scene.key[at] ? scene.agreement[at] : 0;
      button.classList.toggle("lit", this.changed.includes(cipher));
      Object.assign(button, { ariaPressed: cipher === this.picked, ariaLabel: `${cipher} is read as ${plain}` });
    }
    setText(this.find("[data-verdict]"), this.#verdict(scene, mine));
    for (const button of this.playground.querySelectorAll(".cipher-hand button")) button.disabled = !mine;
  }

  #verdict(scene, mine) {
    if (this.picked) return `Now pick the letter to swap with “${(mine ?? scene).key[ALPHABET.indexOf(this.picked)]}”.`;
    if (!mine) return "Can you do better? Pick two letters, in the text or the key, to swap them.";
    const gain = mine.score - scene.score;
    const compared = gain ? `${readable(Math.abs(gain))} ${gain > 0 ? "better" : "worse"} than` : "the same as";
    return `Your key scores ${readable(mine.score)}: ${compared} this generation's best.`;
  }

  act(action) {
    if (action === "undo") this.#dropHand();
    if (action === "add-key") this.#addKey();
    if (action === "choose-text") this.#openDialog();
    if (action === "scramble" || action === "crack") this.#useText(action === "scramble");
  }

  /** The key is one tab stop. Arrows move along it, and typing a letter picks the one that is read as it. */
  #onKey(event) {
    const buttons = [...event.currentTarget.children];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const typed = buttons.find((button) => button.querySelector("b").textContent === event.key.toLowerCase());
    const next = step ? buttons.at((buttons.indexOf(event.target) + step) % buttons.length) : typed;
    if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
    if (!step) next.click();
  }

  #pick(letter) {
    const first = this.picked;
    this.picked = first ? null : letter;
    this.playground.playing = false;
    if (first && first !== letter) this.#swap(first, letter);
  }

  async #swap(...pair) {
    const { frame, life } = this.playground;
    const [one, other] = pair.map((letter) => ALPHABET.indexOf(letter));
    const old = this.key ?? [...frame.scene.key];
    const key = old.with(one, old[other]).with(other, old[one]);
    this.key = key;
    const strategy = JSON.stringify({
      problem: "cipher",
      settings: { ciphertext: frame.scene.ciphertext },
      genes: genesOf(key),
    });
    const scored = await unlessRefused(compute(this.find(".cipher-hand").dataset.score, strategy, life.signal), toast);
    if (scored && this.key === key) this.trials.push(scored);
    this.playground.draw();
  }

  #dropHand() {
    Object.assign(this, { picked: null, key: null, trials: [] });
    this.playground.draw();
  }

  async #addKey() {
    if (await this.playground.change({}, { genes: genesOf(this.key) })) this.playground.playing = true;
  }

  async #openDialog() {
    this.dialog.open();
    if (this.samples.length > 1) return;
    const samples = await unlessRefused(compute(this.samples.dataset.from), this.dialog.complain);
    this.samples.append(...Object.entries(samples ?? {}).map(([title, text]) => new Option(title, text)));
  }

  async #useText(scramble) {
    const { box, complain, element } = this.dialog;
    const text = box.value;
    if (!text.trim()) return complain("Type or paste some text first, or choose a sample.");
    const settings = scramble
      ? await unlessRefused(compute(element.dataset.scramble, new URLSearchParams({ text })), complain)
      : { ciphertext: text };
    if (settings && (await this.dialog.use(settings))) this.playground.playing = true;
  }
}
