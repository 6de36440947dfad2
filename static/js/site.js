/** Behaviour that every page has: menus, dialogs, copy buttons and the offline notice. */
import "./log-slider.js";
import { setOffline, toast } from "./server.js";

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

document.addEventListener("htmx:sendError", () => setOffline(true));
document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr, elt } }) => {
  setOffline(xhr.status > 500);
  if (xhr.status < 400 || xhr.status >= 500) return;
  toast(xhr.responseText);
  if (xhr.status === 404 && elt.getAttribute("hx-trigger")?.includes("every")) elt.remove();
});
