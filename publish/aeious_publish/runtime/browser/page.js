// Brings each page's calculators to life. The first page of a tab that needs Python loads this.
import { Calculator } from "./calculator.js";
import { Connection } from "./connection.js";
import { Follower } from "./follower.js";
import { Keeper, tellAgain } from "./keeper.js";
import { Address, readLink } from "./links.js";
import { PreparedAnswers } from "./prepared.js";

const connection = new Connection();
let calculators = new Map();
let visit = new AbortController();
let follower;
let lastPageDone = Promise.resolve();

function arrive() {
  visit = new AbortController();
  const address = new Address(visit.signal);
  const roots = [...document.querySelectorAll("[data-calculator]")];
  if (roots.length && connection.status.failed) connection.connect();
  follower = new Follower(connection, visit.signal);
  const [lastPage, thisPage] = [lastPageDone, follower];
  const beforeOpening = () => lastPage.then(() => thisPage.done());
  // Prepared answers are for the published rules.
  const prepared = follower.behind ? [] : roots.map(({ dataset }) => new PreparedAnswers(dataset));
  roots.forEach((root, place) => {
    const keeper = root.dataset.keeps && new Keeper(root);
    const parts = { connection, address, keeper, prepared: prepared[place], beforeOpening };
    calculators.set(root.id, new Calculator(root, parts));
  });
  follow();
  if (roots.length) connection.connect(prepared[0]?.firstFile);
}

function follow() {
  follower.start();
  if (follower.behind) calculators.forEach((calculator) => calculator.outdate());
}

/** The page is the table's once its calculators have answered under the table's rules too. */
async function finishFollowing() {
  const [main, following] = [document.querySelector("main"), follower];
  await Promise.all([...calculators.values()].map((calculator) => calculator.whenAnswered()));
  main.setAttribute("aria-busy", following.behind);
}

// Cells may share widgets, so what is done to one can change another.
async function refreshOtherCells({ target }) {
  const touched = calculators.get(target.closest("[data-calculator=cell_widget]")?.id);
  if (!touched) return;
  await touched.whenIdle();
  for (const other of calculators.values()) {
    if (other !== touched && other.root.dataset.calculator === "cell_widget") other.refresh();
  }
}

function leave() {
  visit.abort();
  const closing = [...calculators.values()].map((calculator) => calculator.close());
  lastPageDone = Promise.all([lastPageDone, ...closing]).then(() => {});
  calculators = new Map();
}

// A worked example is a link, which loads in place and takes the reader to its answer.
function loadExample(event) {
  const example = event.target.closest("a[data-loads]");
  if (!example || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const calculator = calculators.get(example.dataset.loads);
  calculator.load(readLink(example.dataset.loads, new URL(example.href)));
  calculator.root.tabIndex = -1;
  calculator.root.focus({ preventScroll: true });
  calculator.root.scrollIntoView();
}

async function openEditor({ target }) {
  const block = target.closest("[data-edit]")?.parentElement;
  if (!block) return;
  const editor = await import("./editor.js").catch(() => {});
  if (!editor) target.textContent = "The editor could not be fetched. Reload to try again";
  else if (block.isConnected) editor.edit(block);
}

connection.addEventListener("status", tellAgain);
document.addEventListener("click", openEditor);
document.addEventListener("click", loadExample);
for (const kind of ["change", "click"]) document.addEventListener(kind, refreshOtherCells);
document.addEventListener("book:rules", follow);
document.addEventListener("book:followed", finishFollowing);
document.addEventListener("book:leave", leave);
document.addEventListener("book:arrive", arrive);
arrive();
