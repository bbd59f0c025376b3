// Gives a block of Python its editor. page.js fetches this when a reader first asks to edit.
import { Desk } from "./desk.js";
import { Sandbox } from "./sandbox.js";

const sandbox = new Sandbox();
const desks = new Map();
const redraws = new MutationObserver(seatAgain);

const blocksIn = (scope, kind) => [...scope.querySelectorAll(`[data-runnable=${kind}]`)];

/** A block's name outlasts the block, which a calculator may take away and draw again. */
function nameOf(block) {
  const scope = block.closest("[data-calculator]") ?? document.querySelector("main");
  return block.id || `${scope.id}/${blocksIn(scope, block.dataset.runnable).indexOf(block)}`;
}

function cellsAbove(block) {
  const cells = blocksIn(document, "cell");
  return cells.slice(0, Math.max(0, cells.indexOf(block)));
}

export function edit(block) {
  const name = nameOf(block);
  if (!desks.has(name)) desks.set(name, new Desk(name, sandbox, cellsAbove));
  desks.get(name).sitAt(block);
  desks.get(name).focus();
  const calculator = block.closest("[data-calculator]");
  if (calculator) redraws.observe(calculator, { subtree: true, childList: true, characterData: true });
}

function seatAgain() {
  for (const block of blocksIn(document, "lines")) desks.get(nameOf(block))?.sitAt(block);
}

document.addEventListener("book:leave", () => {
  sandbox.stop();
  redraws.disconnect();
  desks.forEach((desk) => desk.close());
  desks.clear();
});
