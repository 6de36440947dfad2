/** <birth-steps> shows its sections one at a time. Without this script they all show, one under another. */

class BirthSteps extends HTMLElement {
  connectedCallback() {
    this.steps = [...this.querySelectorAll("[data-step]")];
    this.buttons = this.steps.map((step, at) => {
      const label = `${at + 1}. ${step.dataset.step}`;
      return Object.assign(document.createElement("button"), {
        type: "button",
        className: "button quiet",
        textContent: label,
        onclick: () => this.show(at),
      });
    });
    this.querySelector(".step-list").replaceChildren(...this.buttons);
    for (const button of this.querySelectorAll("[data-move]"))
      button.onclick = () => this.show(this.at + Number(button.dataset.move));
    this.querySelector("[data-controls]").hidden = false;
    this.show(0);
  }

  show(at) {
    if (!this.steps[at]) return;
    this.at = at;
    for (const [each, step] of this.steps.entries()) {
      step.hidden = each !== at;
      this.buttons[each].ariaCurrent = each === at ? "step" : null;
    }
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    for (const button of this.querySelectorAll("[data-move]"))
      button.ariaDisabled = !this.steps[at + Number(button.dataset.move)];
    this.querySelector(".steps").scrollTop = 0;
  }
}

customElements.define("birth-steps", BirthSteps);
