/** The workshop: each change to the form goes to the server, and the strategy that comes back plays at once. */
import "../../js/player.js";
import { compute, Refusal, toast } from "../../js/server.js";

const ADDRESS_DELAY_MS = 300; // Safari refuses more than 100 changes of address in 30 seconds

const form = document.getElementById("design");
const player = document.querySelector("lab-player");
const scoring = document.querySelector(".scoring");
const stale = document.getElementById("stale");
let [sending, changed] = [false, false];
let addressTimer;

/** Each slider follows the field after it, as the server read that. A coefficient's slider grows to hold it. */
function moveSliders({ genes, settings }) {
  for (const [name, number] of Object.entries({ ...genes, rows: settings.rows })) {
    const slider = form.elements[name].previousElementSibling;
    const reach = 2 * Math.ceil(Math.abs(number));
    if (slider.min < 0 && Math.abs(number) > slider.max) Object.assign(slider, { min: -reach, max: reach });
    slider.value = number;
  }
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
  if (!changed) moveSliders(strategy);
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
  stale.hidden = Boolean(scoring.querySelector(".unscored"));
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
  if (target.type === "range") target.nextElementSibling.value = target.value;
  send();
});
form.addEventListener("submit", (event) => event.preventDefault());
scoring.firstElementChild.addEventListener("submit", () => (stale.hidden = true));
