/** Behaviour that every page has: menus, dialogs, copy buttons, double clicks and the offline notice. */
import "./log-slider.js";
import { reasonIn, setOffline, toast } from "./server.js";

const DOUBLE_CLICK_MS = 2000;

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest("summary")?.parentElement);
  const { dialog, copy } = target.closest("button")?.dataset ?? {};
  if (dialog) document.getElementById(dialog).showModal();
  if (copy) {
    // The newer clipboard API is missing on plain http, which is how a classroom reaches a teacher's laptop.
    document.getElementById(copy).select();
    if (document.execCommand("copy")) target.closest("button").lastChild.textContent = "Copied";
  }
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

// A double click would start two processes, or add generations twice.
let lastSent = null;
addEventListener("pageshow", () => {
  lastSent = null;
});
addEventListener("submit", (event) => {
  const method = event.submitter?.formMethod || event.target.getAttribute("method");
  if (event.defaultPrevented || method !== "post") return;
  const again = lastSent?.form === event.target && event.timeStamp - lastSent.at < DOUBLE_CLICK_MS;
  if (again) event.preventDefault();
  else lastSent = { form: event.target, at: event.timeStamp };
});

document.addEventListener("htmx:sendError", () => setOffline(true));
document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr, elt } }) => {
  setOffline(xhr.status > 500);
  if (xhr.status < 400 || xhr.status > 500) return;
  toast(reasonIn(xhr.status, xhr.responseText));
  if (xhr.status === 404 && elt.getAttribute("hx-trigger")?.includes("every")) elt.remove();
});
