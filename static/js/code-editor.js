/**
 * <code-editor> shows the <textarea> inside it as Python, with line numbers and colours. The textarea stays the field:
 * forms send it, and it gets an "input" event for each edit and a "change" event as the focus leaves.
 * Ctrl-Enter sends a "run" event.
 *
 * CodeMirror lives in a shadow root. Elsewhere it would add a <style>, which the content security policy refuses.
 */
const EDITOR = import("./code-view.js");

/** The line that a message about a script names, if it names one. */
export const lineIn = (message) => Number(message.match(/\bline (\d+)/i)?.[1]) || undefined;

/** On a slow network, someone may be at work in the textarea when the editor takes its place. */
function selectionIn({ selectionStart: start, selectionEnd: end, selectionDirection }) {
  return selectionDirection === "backward" ? { anchor: end, head: start } : { anchor: start, head: end };
}

class CodeEditor extends HTMLElement {
  #view;
  #markedLine;
  #edited = false;

  get field() {
    return this.querySelector("textarea");
  }

  async connectedCallback() {
    const { CodeView } = await EDITOR;
    if (this.#view) return;
    const { field } = this;
    const [hadFocus, host] = [document.activeElement === field, document.createElement("div")];
    this.append(host);
    this.#view = new CodeView(host.attachShadow({ mode: "open" }), {
      text: field.value,
      selection: hadFocus ? selectionIn(field) : undefined,
      label: field.ariaLabel ?? field.labels[0]?.textContent,
      readOnly: field.readOnly || field.disabled,
      onEdit: (text) => this.#read(text),
      onRun: () => this.dispatchEvent(new Event("run", { bubbles: true })),
    });
    this.toggleAttribute("ready", true);
    field.addEventListener("input", () => this.#view.show(field.value));
    addEventListener("hashchange", () => this.#followLink());
    this.#followLink();
    for (const label of field.labels) label.addEventListener("click", () => this.focus());
    host.addEventListener("input", (event) => event.stopPropagation());
    host.addEventListener("keydown", ({ key }) => this.toggleAttribute("kept-tab", key === "Tab"));
    host.addEventListener("focusout", () => this.#leave());
    this.mark(this.#markedLine ?? lineIn(this.closest(".field")?.querySelector(".field-error")?.textContent ?? ""));
    if (hadFocus) this.focus();
  }

  get value() {
    return this.field.value;
  }

  /** Another script altogether: Undo doesn't lead back from it. */
  set value(text) {
    this.field.value = text;
    this.#view?.show(this.field.value);
  }

  /** Mark the line at fault until the next edit, or with no number clear the mark. */
  mark(line) {
    this.#markedLine = line;
    this.#view?.mark(line);
  }

  focus() {
    (this.#view ?? this.field).focus();
  }

  /** A browser can't follow a link to the textarea, which is hidden. */
  #followLink() {
    if (!this.field.id || location.hash !== `#${this.field.id}`) return;
    this.closest("details")?.toggleAttribute("open", true);
    this.scrollIntoView({ block: "nearest" });
    this.focus();
  }

  #read(text) {
    this.field.value = text;
    this.#edited = true;
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #leave() {
    this.removeAttribute("kept-tab");
    if (this.#edited) this.field.dispatchEvent(new Event("change", { bubbles: true }));
    this.#edited = false;
  }
}

// Choosing a preset draws a form's settings again, and must not cost it its script.
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  const code = target.id === "settings" ? target.querySelector("code-editor")?.value : undefined;
  if (code === undefined) return;
  const putBack = () => {
    const field = target.querySelector("code-editor textarea");
    field.value = code;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  target.addEventListener("htmx:afterSwap", putBack, { once: true });
});

customElements.define("code-editor", CodeEditor);
