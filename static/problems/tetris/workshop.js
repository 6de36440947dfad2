/**
 * The workshop: each change to the form goes to the server, and the strategy that comes back plays at once.
 * Nothing else waits for that answer. The address, the links and the actions all take the form as it stands.
 */
import "../../js/player.js";
import { writeAddress } from "../../js/address.js";
import { compute, Refusal, toast } from "../../js/server.js";

const form = document.getElementById("design");
const player = document.querySelector("lab-player");
const score = document.querySelector(".score");
let [sending, changed] = [false, false];
let { fingerprint } = form.dataset; // of the design on screen; null until the server has read the latest change
let playing = fingerprint;

const link = () => new URLSearchParams(new FormData(form)).toString();

function updateLinks() {
  document.getElementById("to-steps").search = link();
  document.getElementById("to-duel").search = new URLSearchParams({ left: link() });
}

function markStaleScore() {
  const scored = score.firstElementChild.dataset.fingerprint;
  const stale = Boolean(scored) && scored !== fingerprint;
  document.getElementById("stale").hidden = !stale;
  score.classList.toggle("stale", stale);
}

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
  return !Object.keys(errors).length;
}

function showDraft({ strategy, terms }) {
  if (!changed) moveSliders(strategy);
  for (const [name, { meaning, plot }] of Object.entries(terms)) {
    const term = document.getElementById(`term-${name}`);
    term.querySelector(".meaning").textContent = meaning;
    term.querySelector(".curve").innerHTML = plot;
  }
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
      if (!showErrors(draft.errors)) continue;
      showDraft(draft);
      if (!changed) ({ fingerprint } = draft);
      markStaleScore();
      // The same move of the same game, so that the pile shows what the change did.
      if (draft.fingerprint !== playing) player.open(JSON.stringify(draft.strategy), player.trial?.seed, player.index);
      playing = draft.fingerprint;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  } finally {
    sending = false;
  }
}

function followForm({ sliding = false } = {}) {
  fingerprint = null;
  markStaleScore();
  updateLinks();
  writeAddress(link(), { sliding });
  send();
}

/** The offer of a shorter board changes the design, so that the score stays that of the form. */
function scoreOnShorterBoard(event) {
  event.preventDefault();
  event.stopPropagation();
  form.elements.rows.value = event.target.dataset.rows;
  followForm();
  score.previousElementSibling.requestSubmit();
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== form) return;
  if (target.type === "checkbox") showTerm(target);
  if (target.type === "range") target.nextElementSibling.value = target.value;
  followForm({ sliding: target.type === "range" });
});
form.addEventListener("submit", (event) => event.preventDefault());
score.addEventListener("submit", scoreOnShorterBoard, { capture: true });
score.addEventListener("htmx:afterSettle", () => {
  markStaleScore();
  const scoring = score.firstElementChild.dataset.url;
  if (scoring !== history.state?.scoring) writeAddress(link(), { state: { scoring } });
});

// After a reload or Back, the score that was on show comes back even if the design has changed since.
const shown = score.firstElementChild.dataset.url;
if (shown) writeAddress(link(), { state: { scoring: shown } });
else if (history.state?.scoring) htmx.ajax("get", history.state.scoring, score);
// The address may hold a mistake, and a quick typist may be ahead of this script.
updateLinks();
send();
