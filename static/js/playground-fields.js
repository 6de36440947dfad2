/** The inputs that are named after a playground's settings, inside it or in the form that it shares them with. */
import { setText } from "./viewer.js";

export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export class Fields {
  constructor(playground) {
    this.playground = playground;
    this.form = document.getElementById(playground.dataset.form);
    this.places = [playground, this.form].filter(Boolean);
    for (const place of this.places) playground.listen(place, "change", ({ target }) => this.#read(target));
    // A preset brings the form new fields, which know nothing of what was set by hand.
    playground.listen(
      this.form,
      "htmx:afterSwap",
      ({ target }) => target.querySelector("[name]") && this.write(playground.given),
    );
  }

  /** Show the values that differ from the plan before. Others stay as they were typed. */
  show(plan, before) {
    const changed = Object.entries(plan.settings).filter(
      ([name, value]) => before && asText(value) !== asText(before.settings[name]),
    );
    this.write({
      ...Object.fromEntries(changed),
      ...(before && plan.preset !== before.preset && { preset: plan.preset }),
    });
    setText(this.playground.querySelector("[data-mutation-hint]"), plan.mutation_hint);
    setText(this.playground.querySelector("[data-seed-shown]"), plan.seed);
  }

  write(values) {
    for (const [name, value] of Object.entries(values)) {
      for (const input of this.places.flatMap((place) => [...place.querySelectorAll(`[name=${name}]`)])) {
        if (input.type === "radio") input.checked = input.value === value;
        else if (input.type === "checkbox") input.checked = value;
        else if (
          input.value !== asText(value) &&
          !(input === document.activeElement && input.matches("textarea, [type=text]"))
        ) {
          input.value = asText(value);
          // The slider beside it and the form's hint follow this event.
          if (name.startsWith("mutation")) input.dispatchEvent(new Event("input", { bubbles: true }));
        }
      }
    }
  }

  #read(target) {
    const { playground } = this;
    const input = target.closest("log-slider")?.querySelector("input") ?? target;
    const [name, value] = [input.name, input.type === "checkbox" ? input.checked : input.value];
    if (name === "preset") playground.restart({ preset: value });
    else if (name === "seed") playground.restart({ seed: value });
    else if (playground.dataset.names.split(" ").includes(name)) {
      const others = playground.picture?.goesWith?.(name) ?? {};
      this.write(others);
      playground.change({ [name]: value, ...others });
    }
  }
}
