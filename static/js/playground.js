/**
 * <lab-playground> evolves a population while you watch. The server breeds a batch of generations at a time, and this
 * plays them. It starts from data-preset, data-seed and data-settings, and rests once data-run generations (or the
 * preset's number) have passed without a change, and when it reaches a target.
 *
 * Its picture (see viewer.js) may read `settings` and call change(), restart() and draw(). It may also have:
 *   act(action)      called when a button with that data-action is pressed
 *   goesWith(name)   other settings to change when that one is typed into a form
 *   saved()          more fields for Save to send
 */
import { keep } from "./drafts.js";
import { reducedMotion } from "./drawing.js";
import { formsRestored } from "./form-drafts.js";
import { ChangeQueue, LONGEST, SHORTEST } from "./playground-changes.js";
import { ScoreHistory } from "./playground-chart.js";
import { asText, Fields } from "./playground-fields.js";
import { Orders } from "./playground-orders.js";
import { toast } from "./server.js";
import { fillIn, setText, Viewer } from "./viewer.js";

const MAX_BATCH = 120; // generations

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
const filter = (object, passes) =>
  Object.fromEntries(Object.entries(object).filter(([name, value]) => passes(value, name)));

export class Playground extends Viewer {
  #orders = new Orders(this);
  #changes = new ChangeQueue(
    (change) => this.#send(change),
    () => this.draw(),
  );
  #batch = 0; // how many generations the last one had
  #left = 0; // and how many are still to come before resting
  #saving = false;
  #draft; // the settings from before a reload or Back, until they are in use again

  connectedCallback() {
    super.connectedCallback();
    this.given = JSON.parse(this.dataset.settings); // the settings that replace the preset's
    this.fields = new Fields(this);
    this.history = new ScoreHistory(this.querySelector("lab-chart"));
    const save = this.querySelector("form[data-save]");
    this.listen(this, "frame", ({ detail }) => {
      this.history.add(detail);
      save.querySelector("button").disabled = false;
      this.toggleAttribute("solved", Boolean(this.frame.solved));
      if (this.frame.solved && this.playing) this.#rest();
      this.#showStatus();
    });
    this.listen(save, "formdata", ({ formData }) => {
      for (const [name, value] of Object.entries(this.savedFields())) formData.set(name, value);
    });
    this.listen(save, "submit", (event) => this.#save(event));
    const place = [...document.querySelectorAll(this.localName)].indexOf(this);
    this.#draft = keep(`${this.localName} ${place}`, () => this.#draft ?? this.#currentDraft());
    // Its form needs those settings even if the playground is off screen.
    if (this.#draft) this.opened = this.open();
  }

  async open() {
    this.playing = !reducedMotion.matches;
    await (this.#draft ? this.#restore(this.#draft) : this.restart());
  }

  savedFields() {
    return { ...this.#bookmark(this.frame), ...this.picture.saved?.() };
  }

  /** For a subclass: the server has accepted this plan, made from the settings that were `given`. */
  adopted(_plan, _given) {}

  /** Why the generations after those on show can't be bred. */
  complain(message) {
    toast(message);
  }

  #currentDraft() {
    if (!this.plan) return undefined;
    const { preset, seed } = this.plan;
    const { unaccepted } = this.fields;
    return {
      preset,
      seed,
      given: this.given,
      pending: filter(this.#changes.settings, (_, name) => !(name in unaccepted)),
      unaccepted,
    };
  }

  async #restore({ preset, seed, given, pending, unaccepted }) {
    Object.assign(this.dataset, { preset, seed });
    this.given = given;
    const [accepted] = await Promise.all([this.restart(), formsRestored]);
    this.#draft = undefined;
    if (!accepted) return;
    this.fields.showAll();
    this.fields.write(unaccepted); // a picture may read them from the form, as what goes with a setting
    if (Object.keys(pending).length) this.change(pending);
    for (const [name, value] of Object.entries(unaccepted)) this.fields.use(name, value);
  }

  /** Save waits for the changes that are on screen to reach the population, and saves nothing if one is refused. */
  async #save(event) {
    const form = event.target;
    if (this.#changes.isEmpty && !Object.keys(this.fields.unaccepted).length) return;
    event.preventDefault();
    if (this.#saving) return;
    this.#saving = true;
    this.playing = false;
    await this.fields.settled;
    const accepted = await this.#changes.answered;
    this.#saving = false;
    const { refusal } = this.fields;
    if (refusal || !accepted) toast(`Nothing was saved. ${refusal || "The last change was refused."}`);
    else setTimeout(() => form.requestSubmit()); // a form ignores this while its submit event is running
  }

  get playing() {
    return super.playing;
  }

  set playing(playing) {
    this.removeAttribute("resting");
    super.playing = playing;
    this.draw();
    this.#showStatus();
  }

  /** The settings as the hand has left them, ahead of the server. Typed text counts once the server has read it. */
  get settings() {
    return { ...this.plan.settings, ...filter(this.#changes.settings, (value) => typeof value !== "string") };
  }

  /**
   * Go on from the generation on show, with these settings. Resolves to whether the server accepted them.
   * Options: `afresh` starts again from generation 0, `genes` adds a strategy, and `onRefusal` gets any message.
   */
  change(settings, options = {}) {
    const answered = this.#changes.add(settings, options);
    this.draw();
    return answered;
  }

  /** Start again from generation 0, perhaps with another `preset` or `seed`. A seed of "" is a new one. */
  restart(choices = {}) {
    return this.change({}, { ...choices, afresh: true });
  }

  act(action) {
    // There is nothing after a target, so these start again.
    if (this.frame?.solved && ["toggle", "next"].includes(action)) {
      this.playing = false;
      this.restart();
      if (action === "toggle") this.toggleAttribute("resting", true);
      return;
    }
    if (action === "toggle" && this.#left <= 0) this.#left = this.#runLength;
    if (action === "next") this.#step();
    if (action === "again") this.restart();
    if (action === "new-seed") this.restart({ seed: "" });
    if (this.frame) this.picture.act?.(action);
    super.act(action);
  }

  refill() {
    if (this.#orders.awaited || this.#changes.hasUnsent || this.queue.length > this.#batch / 2) return;
    const last = this.queue.at(-1) ?? this.frame;
    const count = Math.min(this.#left, 2 * this.#batch + 1, this.#generationsIn(LONGEST));
    if (this.#left > 0 && !last.solved) this.#fetchMore(count);
    else if (!this.queue.length) this.#rest();
  }

  #rest() {
    this.playing = false;
    this.toggleAttribute("resting", true);
    this.#showStatus();
  }

  get #runLength() {
    return Number(this.dataset.run || this.plan?.generations);
  }

  #generationsIn(seconds) {
    return Math.min(MAX_BATCH, Math.ceil(this.rate * seconds));
  }

  #bookmark({ state, generation }) {
    return { plan: this.plan.text, state, generation };
  }

  async #step() {
    this.playing = false;
    while (this.frame && (this.#orders.awaited || !this.queue.length)) {
      const accepted = await (this.#orders.awaited?.done ?? this.#fetchMore(this.#generationsIn(SHORTEST)));
      if (!accepted) return;
    }
    this.advance();
  }

  #fetchMore(count) {
    const last = this.queue.at(-1) ?? this.frame;
    const accepted = ({ frames }) => {
      this.queue.push(...fillIn(frames, last));
      this.#batch = frames.length;
      this.#left -= frames.length;
    };
    return this.#orders.place({ after: this.#bookmark(last), count }, accepted, (message) => {
      this.playing = false;
      this.complain(message);
    });
  }

  #send({ settings, afresh, genes, onRefusal = toast, ...choices }) {
    const { preset = (this.plan ?? this.dataset).preset, seed = (this.plan ?? this.dataset).seed } = choices;
    // Another preset brings its own way of breeding, but the problem stays as it was set.
    const kept = filter(this.given, (_, name) => !choices.preset || this.plan?.rules.includes(name));
    const given = { ...kept, ...settings };
    // During a drag, a batch is about to end. Going on from its end means that no generation is bred twice.
    const endsSoon = this.playing && this.queue.length < this.rate * this.#changes.pace;
    const latest = endsSoon && this.queue.length ? this.queue.at(-1) : this.frame;
    const from = afresh ? undefined : latest;
    const order = {
      wish: { preset, seed, settings: mapValues(given, asText), genes },
      after: from && this.#bookmark(from),
      count: this.#generationsIn(this.#changes.pace),
    };
    const accepted = ({ plan, frames }) => {
      const sameReward = plan.typed.reward === this.plan?.typed.reward;
      this.#adopt(plan, given);
      const unplayed = sameReward ? this.queue.slice(0, this.queue.indexOf(from) + 1) : [];
      this.queue = [...unplayed, ...fillIn(frames)];
      this.#batch = frames.length - 1;
      this.#left = this.#runLength - frames.length;
      if (!from) this.frame = undefined; // so that nothing is drawn as a change from it
      this.advance(unplayed.length + 1);
      if (this.hasAttribute("resting") && !this.frame.solved) this.playing = true;
      this.animateOn();
    };
    const refused = (message) => {
      if (!this.frame) this.#showFailure(message);
      if (this.frame || onRefusal !== toast) onRefusal(message);
    };
    return this.#orders.place(order, accepted, refused);
  }

  #adopt(plan, given) {
    const before = this.plan;
    this.plan = { ...plan, settings: JSON.parse(plan.text).settings };
    this.given = filter(this.plan.settings, (_, name) => name in given && given[name] !== "");
    this.fields.show(this.plan, before);
    const { reward } = plan.typed;
    this.toggleAttribute("rewarded", Boolean(reward));
    setText(this.querySelector("[data-reward-shown]"), reward);
    if (reward !== before?.typed.reward || plan.unit !== before.unit) this.history.begin(plan.unit);
    this.#showFailure("");
    this.adopted(this.plan, given);
  }

  #showStatus() {
    if (!this.frame) return;
    let words = "Evolving";
    if (this.frame.solved) words = "Target reached";
    else if (this.hasAttribute("resting")) words = "Resting. Play for more.";
    else if (!this.playing) words = "Paused";
    else if (this.frame.restarted) words = "Trying a fresh start";
    setText(this.querySelector("[data-status]"), words);
  }

  /** Why there is no generation 0. */
  #showFailure(message) {
    Object.assign(this.querySelector("[data-failure]"), { textContent: message, hidden: !message });
    if (message) setText(this.querySelector("[data-status]"), "Not started");
  }
}

customElements.define("lab-playground", Playground);
