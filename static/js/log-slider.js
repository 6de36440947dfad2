/** <log-slider> adds a slider to the chance typed in its input. Its left end is 0; the rest spans 0.1% to 100%. */

const NOTCHES = 60;
const DECADES = 3;

class LogSlider extends HTMLElement {
  connectedCallback() {
    const typed = this.querySelector("input");
    const slider = this.querySelector("[type=range]");
    Object.assign(slider, { min: -1, max: NOTCHES });
    const follow = () => {
      const chance = Number(typed.value);
      slider.value = chance > 0 ? Math.max(0, NOTCHES * (1 + Math.log10(chance) / DECADES)) : -1;
      slider.ariaValueText = typed.value;
    };
    typed.addEventListener("input", follow);
    slider.addEventListener("input", () => {
      const chance = slider.value < 0 ? 0 : 10 ** (DECADES * (slider.value / NOTCHES - 1));
      typed.value = slider.ariaValueText = Number(chance.toPrecision(2));
    });
    follow();
  }
}

customElements.define("log-slider", LogSlider);
