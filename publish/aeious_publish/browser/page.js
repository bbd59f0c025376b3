// Brings each page's calculators to life. The first page of a tab that has one loads this.
import { Calculator } from "./calculator.js";
import { Connection } from "./connection.js";
import { Address, readLink } from "./links.js";
import { PreparedAnswers } from "./prepared.js";
import { Keeping } from "./storage.js";

// On a slow line the runtime would crowd out the first slider's answers, so those go first.
const HEAD_START_MS = 700;

const connection = new Connection();
let calculators = new Map();
let visit = new AbortController();
let lastPageDone = Promise.resolve();

function arrive() {
  visit = new AbortController();
  const address = new Address(visit.signal);
  const roots = [...document.querySelectorAll("[data-calculator]")];
  if (roots.length && connection.status.failed) connection.connect();
  const prepared = roots.map(({ dataset }) => new PreparedAnswers(dataset));
  roots.forEach((root, place) => {
    const keeping = "saves" in root.dataset ? new Keeping(root) : undefined;
    const parts = { connection, address, keeping, prepared: prepared[place], after: lastPageDone };
    calculators.set(root.id, new Calculator(root, parts));
  });
  if (!roots.length) return;
  const patience = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  Promise.race([prepared[0].loaded, patience]).then(() => connection.connect());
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

document.addEventListener("click", loadExample);
document.addEventListener("book:leave", leave);
document.addEventListener("book:arrive", arrive);
arrive();
