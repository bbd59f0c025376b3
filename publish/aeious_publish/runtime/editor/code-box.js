// CodeMirror, set up for a few lines of Python. Tab is left to the browser, so it traps nobody.
import { classHighlighter, defaultKeymap, EditorView, history as undoHistory, historyKeymap, indentService, indentUnit, keymap, lineNumbers, LRLanguage, parser, syntaxHighlighting } from "./editor.libraries.js";

/** As deep as the line above, or one step deeper after a colon. */
function pythonIndent(context, position) {
  const above = context.lineAt(position, -1);
  const opensBlock = /:\s*$/.test(above.text);
  return context.lineIndent(above.from) + (opensBlock ? context.unit : 0);
}

export function codeBox(parent, { onRun, onEdit }) {
  const run = () => (onRun(), true);
  return new EditorView({
    parent,
    root: parent.getRootNode(),
    extensions: [
      LRLanguage.define({ parser }),
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentService.of(pythonIndent),
      lineNumbers(),
      undoHistory(),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Python code" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ],
  });
}
