// What the editor takes from npm. esbuild makes editor.libraries.js of it.
export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
export { indentService, indentUnit, LRLanguage, syntaxHighlighting } from "@codemirror/language";
export { Transaction } from "@codemirror/state";
export { EditorView, keymap, lineNumbers } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";
export { parser } from "@lezer/python";
export { default as DOMPurify } from "dompurify";
