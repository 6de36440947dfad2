/** CodeMirror, set up for a short Python script. Its colours are the site's variables, so it follows the theme. */
import * as cm from "../vendor/codemirror/codemirror.js";

const { Decoration, EditorState, EditorView, tags } = cm;

const colours = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--gene-4)" },
  { tag: [tags.string, tags.escape], color: "var(--gene-3)" },
  { tag: tags.number, color: "var(--gene-1)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.variableName), color: "var(--gene-0)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--gene-0)", fontWeight: "700" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", maxHeight: "var(--editor-height)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "var(--space-2) 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 var(--space-2)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--editor)", border: "0" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.5em", padding: "0 var(--space-1) 0 var(--space-2)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--ink) 4%, transparent)" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--ink)" },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--line-strong)" },
  "&.cm-editor .cm-line.at-fault": { background: "var(--danger-soft)", boxShadow: "inset 3px 0 var(--danger)" },
});

const markLine = cm.StateEffect.define();
const atFault = Decoration.line({ class: "at-fault" });
const lineAtFault = cm.StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((each) => each.is(markLine));
    if (effect) return Decoration.set(effect.value.map((start) => atFault.range(start)));
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Left to Chrome, typing over coloured text would add an inline style, which the content security policy refuses. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== "insertText" || !cancelable || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export class CodeView {
  #view;
  #extensions;

  constructor(root, { text, selection, label, readOnly, onEdit, onRun }) {
    const run = () => {
      onRun();
      return true;
    };
    // Escape and then Tab leaves the editor: CodeMirror sees to that.
    const keys = [
      { key: "Mod-Enter", run },
      { key: "Ctrl-Enter", run },
      { key: "Tab", run: cm.indentMore, shift: cm.indentLess },
    ];
    const editing = [
      cm.keymap.of([...keys, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.history(),
      typingOver,
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ];
    const name = readOnly ? label : `${label}. Tab indents. Press Escape and then Tab to leave.`;
    this.#extensions = [
      readOnly ? [EditorState.readOnly.of(true), EditorView.editable.of(false)] : editing,
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
      cm.pythonLanguage,
      cm.syntaxHighlighting(colours),
      cm.lineNumbers(),
      cm.highlightSpecialChars(),
      lineAtFault,
      theme,
    ];
    const scrollTo = selection && EditorView.scrollIntoView(selection.head);
    this.#view = new EditorView({ state: this.#stateOf(text, selection), parent: root, root, scrollTo });
  }

  show(text) {
    if (text === this.#view.state.doc.toString()) return;
    this.#view.setState(this.#stateOf(text));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  mark(number) {
    const { doc } = this.#view.state;
    const starts = number ? [doc.line(Math.min(number, doc.lines)).from] : [];
    const scrolls = starts.map((start) => EditorView.scrollIntoView(start, { yMargin: 48 }));
    this.#view.dispatch({ effects: [markLine.of(starts), ...scrolls] });
  }

  focus() {
    this.#view.focus();
  }

  #stateOf(doc, selection) {
    return EditorState.create({ doc, selection, extensions: this.#extensions });
  }
}
