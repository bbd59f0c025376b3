// Brings a page's calculators to life. Only pages that have one load this.
import { Calculator } from "./calculator.js";
import { Connection } from "./connection.js";
import { readLink } from "./links.js";

const connection = new Connection();
const roots = [...document.querySelectorAll("[data-calculator]")];
const calculators = new Map(roots.map((root) => [root.id, new Calculator(root, connection)]));
// On a slow line the runtime would crowd out the first slider's answers, so those go first.
const patience = new Promise((resolve) => setTimeout(resolve, 700));
Promise.race([calculators.get(roots[0].id).prepared.loaded, patience]).then(() => connection.connect());

// A worked example is a link, which loads in place and takes the reader to its answer.
document.addEventListener("click", (event) => {
  const example = event.target.closest("a[data-loads]");
  if (!example || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const calculator = calculators.get(example.dataset.loads);
  calculator.load(readLink(example.dataset.loads, new URL(example.href)));
  calculator.root.tabIndex = -1;
  calculator.root.focus({ preventScroll: true });
  calculator.root.scrollIntoView();
});
