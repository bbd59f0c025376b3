// The Python that a block from `runnable.py` shows.
const COPIED_MS = 2000;

/** The lines as the calculator or the author wrote them. */
export const givenLines = (block) => block.querySelector("pre").textContent.trimEnd();

/** The same, or the reader's edits. `desk.js` sets `desk` once they ask to edit. */
export const shownLines = (block) => block.desk?.text ?? givenLines(block);

export async function copyLines(button) {
  const block = button.closest("[data-runnable]");
  try {
    await navigator.clipboard.writeText(shownLines(block));
    button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard.
    if (block.desk) block.desk.selectAll();
    else getSelection().selectAllChildren(block.querySelector("pre"));
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}

/** The code on screen as a notebook, for `download`: a calculator's lines, or all of a page's cells. */
export function notebookOf(inside) {
  const calculator = inside.closest("[data-calculator]");
  const blocks = calculator ? [inside.closest("[data-runnable]")] : [...document.querySelectorAll("[data-runnable=cell]")];
  const cellOf = (source, at) => ({ id: `cell-${at}`, cell_type: "code", metadata: {}, source, execution_count: null, outputs: [] });
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells: blocks.map(shownLines).map(cellOf) };
  const name = calculator?.dataset.calculator.replaceAll("_", "-") ?? inside.closest("main > section")?.id ?? "cells";
  return { name: `${name}.ipynb`, type: "application/x-ipynb+json", content: JSON.stringify(notebook, null, 1) };
}
