/** The code editor. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  HighlightStyle,
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// These are Pygments' class names, so that one style sheet colours all the code.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.comment, class: "c" },
]);

// Note each line's indentation, so that the style sheet can continue it further to the right.
const indents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const marks = lines.map(({ from, text }) => {
    const style = `--indent:${text.length - text.trimStart().length}`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(marks);
});

/**
 * Put an editor in place of an element's contents.
 * @param {HTMLElement} parent
 * @param {{text: string, label: string, onChange: (text: string) => void, onRun: () => void}} options
 * @returns {(text: string) => void} Replaces the text, as one step that Undo takes back.
 */
export function createEditor(parent, { text, label, onChange, onRun }) {
  const run = () => (onRun(), true);
  parent.replaceChildren();
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      python(),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      indents,
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
