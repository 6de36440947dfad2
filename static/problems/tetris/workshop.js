/** The workshop: each change to the form goes to the server, and the strategy that comes back plays at once. */
import "../../js/player.js";
import { compute, Refusal, toast } from "../../js/server.js";

const ADDRESS_DELAY_MS = 300; // Safari refuses more than 100 changes of address in 30 seconds

const form = document.getElementById("design");
const player = document.querySelector("lab-player");
const scoring = document.querySelector(".scoring");
const stale = document.querySelector(".stale");
let [sending, changed] = [false, false];
let addressTimer;

/** A slider and the field after it show one number. A slider grows to hold what is typed. */
function keepInStep(input) {
  if (input.type === "range") input.nextElementSibling.value = input.value;
  const slider = input.previousElementSibling;
  const number = Number(input.value);
  if (slider?.type !== "range" || !Number.isFinite(number)) return;
  if (slider.min < 0 && Math.abs(number) > slider.max)
    Object.assign(slider, { min: -2 * Math.ceil(Math.abs(number)), max: 2 * Math.ceil(Math.abs(number)) });
  slider.value = number;
}

function showTerm(tile) {
  const term = document.getElementById(tile.getAttribute("aria-controls"));
  term.hidden = term.disabled = !tile.checked;
  if (tile.checked) term.parentElement.scrollTo({ top: term.offsetTop });
}

function showErrors(errors) {
  const general = [];
  for (const field of form.elements) if (field.name) field.ariaInvalid = field.name in errors;
  for (const [name, reason] of Object.entries(errors)) {
    const meaning = form.elements[name]?.closest(".terms fieldset")?.querySelector(".meaning");
    if (meaning) meaning.textContent = reason;
    else general.push(name === "rows" ? `Rows: ${reason}` : reason);
  }
  document.getElementById("design-error").textContent = general.join(" ");
  const valid = !Object.keys(errors).length;
  for (const button of document.querySelectorAll("#actions button, .scoring > form button")) button.disabled = !valid;
  return valid;
}

async function adopt({ strategy, link, terms }) {
  const text = JSON.stringify(strategy);
  for (const [name, { meaning, plot }] of Object.entries(terms)) {
    const term = document.getElementById(`term-${name}`);
    term.querySelector(".meaning").textContent = meaning;
    term.querySelector(".curve").innerHTML = plot;
  }
  for (const field of document.querySelectorAll("dialog [name=strategy], .scoring > form [name=strategy]"))
    field.value = text;
  document.getElementById("to-steps").search = link;
  document.getElementById("to-race").search = new URLSearchParams({ left: link });
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?${link}`), ADDRESS_DELAY_MS);
  stale.hidden = !scoring.querySelector(".figure");
  // The same move of the same game, so that the pile shows what the change did.
  await player.open(text, player.trial?.seed, player.index);
}

/** One request at a time, always with the latest numbers. */
async function send() {
  changed = true;
  if (sending) return;
  sending = true;
  try {
    while (changed) {
      changed = false;
      const draft = await compute(form.dataset.url, new FormData(form));
      if (showErrors(draft.errors)) await adopt(draft);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  } finally {
    sending = false;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== form) return;
  if (target.type === "checkbox") showTerm(target);
  else keepInStep(target);
  send();
});
form.addEventListener("submit", (event) => event.preventDefault());
scoring.firstElementChild.addEventListener("submit", () => (stale.hidden = true));
