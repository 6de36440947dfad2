/** Once a form's script has been edited, its other fields show the settings that will be used with it. */
import { compute, unlessRefused } from "./server.js";

let asking;

async function showDefaults({ target }) {
  const shown = target.closest("#script-editor")?.closest("#settings")?.querySelector("[name=suited]");
  if (!shown) return;
  asking?.abort();
  asking = new AbortController();
  const sent = new FormData(target.form);
  const answer = await unlessRefused(compute(shown.dataset.url, sent, asking.signal));
  if (!answer) return;
  for (const [name, value] of Object.entries(answer.values)) {
    const field = target.form.elements[name];
    const editedMeanwhile = field.value !== sent.get(name);
    const chosen = editedMeanwhile ? field.value : value;
    if (name in answer.options)
      field.replaceChildren(...answer.options[name].map(([key, label]) => new Option(label, key)));
    field.value = chosen;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("change", showDefaults);
