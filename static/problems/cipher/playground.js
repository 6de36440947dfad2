/** Swapping letters of the key by hand, and choosing the text. The server decodes, scores and scrambles. */
import { readable } from "../../js/drawing.js";
import { compute, Refusal, toast } from "../../js/server.js";
import { setText } from "../../js/viewer.js";
import CipherPicture, { ALPHABET } from "./picture.js";

const genesOf = (key) => Object.fromEntries([...ALPHABET].map((letter, at) => [letter, key[at]]));

export default class CipherPlayground extends CipherPicture {
  trials = []; // the keys tried by hand on this generation, as the server scored them

  constructor(playground) {
    super(playground);
    this.playground = playground;
    this.find = (selector) => playground.querySelector(selector);
    [this.dialog, this.text, this.samples] = ["dialog", "dialog textarea", "dialog select"].map(this.find);
    playground.listen(playground, "click", ({ target }) => playground.frame && this.#onClick(target));
    playground.listen(playground, "frame", () => (this.picked || this.key) && this.#dropHand());
    playground.listen(this.samples, "change", () => (this.text.value = this.samples.value));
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

  #onClick(target) {
    const letter = target.closest("[data-cipher]")?.dataset.cipher;
    if (letter) this.#pick(letter.toLowerCase());
    const action = target.closest("button")?.dataset.action;
    if (action === "undo") this.#dropHand();
    if (action === "add-key") this.#addKey();
    if (action === "choose-text") this.#openDialog();
    if (action === "scramble" || action === "crack") this.#useText(action === "scramble");
    if (action === "close") this.dialog.close();
  }

  /** The key is one tab stop. Arrows move along it, and typing a letter picks the one that is read as it. */
  #onKey(event) {
    const buttons = [...event.currentTarget.children];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const typed = buttons.find((button) => button.querySelector("b").textContent === event.key);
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
    const scored = await this.#unlessRefused(
      compute(this.find(".cipher-hand").dataset.score, strategy, life.signal),
      toast,
    );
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
    this.#complain("");
    this.dialog.showModal();
    if (this.samples.length > 1) return;
    const response = await fetch(this.samples.dataset.from).catch(() => null);
    if (response?.ok)
      this.samples.append(...Object.entries(await response.json()).map(([title, text]) => new Option(title, text)));
  }

  async #useText(scramble) {
    const onRefusal = (message) => this.#complain(message);
    const text = this.text.value;
    if (!text.trim()) return onRefusal("Type or paste some text first, or choose a sample.");
    const settings = scramble
      ? await this.#unlessRefused(compute(this.dialog.dataset.scramble, new URLSearchParams({ text })), onRefusal)
      : { ciphertext: text };
    if (!settings || !(await this.playground.change(settings, { afresh: true, onRefusal }))) return;
    this.dialog.close();
    this.playground.playing = true;
  }

  #unlessRefused(answer, onRefusal) {
    return answer.catch((error) => {
      if (error instanceof Refusal) onRefusal(error.message);
      else if (error.name !== "AbortError") throw error;
    });
  }

  #complain(message) {
    this.dialog.querySelector(".field-error").textContent = message;
    this.text.ariaInvalid = Boolean(message);
  }
}
