// The whole book's page. Its text flows like any page's, and follows the choice of game and the
// reader's rules. Whenever it has settled, a copy is laid out in pages, and that is what prints.
const { search } = new URL(import.meta.url);
const [{ Pages }, { markRepeats }] = await Promise.all([import(`./pages.js${search}`), import(`./repeats.js${search}`)]);

const BOTH = "both";
const page = document.documentElement;
const book = () => document.querySelector("main.whole-book");
let pages; // of the text as it now is
let waitsToPrint = false;

function chosenGame(menu) {
  const wanted = new URLSearchParams(location.search).get("game")?.toLowerCase() ?? page.dataset.game;
  return [...(menu?.options ?? [])].some(({ value }) => value === wanted) ? wanted : BOTH;
}

/** Where in this document an address leads. Python writes them for a page of their own. */
function targetOf(address, part) {
  const byId = (id) => document.getElementById(id);
  if (address.startsWith("#")) return byId(address.slice(1)) ?? byId(`${part.id}--${address.slice(1)}`);
  const { pathname, hash } = new URL(address, `file:///${part.dataset.source}`);
  const id = decodeURI(pathname).slice(1).replace(/\.html$/, "").replace(/\s/g, "_").replaceAll("/", ".");
  return byId(`${id}--${hash.slice(1)}`) ?? byId(id);
}

function draw() {
  const main = book();
  if (!main) return;
  const menu = main.querySelector("select[name=game]");
  const game = chosenGame(menu);
  if (menu) menu.value = game;
  for (const one of main.querySelectorAll("[data-game], [class*=tag_needs-]")) {
    const needs = one.dataset.game ?? one.className.match(/tag_needs-(\w+)/)[1];
    one.hidden = game !== BOTH && needs !== game;
  }
  for (const section of main.querySelectorAll("section section:not([data-game]):has(> [class*=tag_needs-])")) {
    section.hidden = !section.querySelector(":scope > :not(h2, h3, h4, span, [hidden])");
  }
  main.querySelector(".cover h1").textContent = document.querySelector(".brand span").textContent;
  for (const fold of main.querySelectorAll("details")) fold.open = true;
  markRepeats(main);
  for (const link of main.querySelectorAll(".part a:is([href], [data-href])")) {
    const address = (link.dataset.href ??= link.getAttribute("href"));
    if (/^(\w+:|\/\/)/.test(address)) continue;
    const target = targetOf(address, link.closest(".part"));
    if (target && !target.closest("[hidden]")) link.href = `#${target.id}`;
    else link.removeAttribute("href");
  }
  paginate();
}

async function paginate() {
  const main = book();
  pages?.remove();
  pages = undefined;
  const undrawn = main.querySelector(":is(.mermaid-diagram, .plotly-figure):not([data-drawn])");
  if (page.matches(".rules-pending")) return report("waiting", "Applying your table's rules…");
  report("waiting", "Numbering the pages…");
  if (undrawn) return;
  const these = (pages = new Pages(main));
  const count = await these.layOut().catch(console.warn);
  if (these !== pages) return;
  if (count) return report("ready", `${count} pages, for A4 or Letter paper.`);
  these.remove();
  pages = undefined;
  report("failed", "The pages could not be numbered, so the book will print without an index.");
}

function report(state, words) {
  book().dataset.pages = state;
  const willPrint = waitsToPrint && state === "waiting";
  book().querySelector(".print-status").textContent = words;
  book().querySelector(".print-early").hidden = !willPrint;
  if (waitsToPrint && !willPrint) printNow();
}

function printNow() {
  waitsToPrint = false;
  book().querySelector(".print-early").hidden = true;
  print();
}

function onPrintButton(event) {
  if (!book()) return;
  if (event.target.matches(".print-early button")) return printNow();
  if (!event.target.closest(".print-choice .primary, .print-button")) return;
  event.stopPropagation(); // the masthead's and the footer's would print at once
  if (book().dataset.pages !== "waiting") return printNow();
  waitsToPrint = true;
  book().querySelector(".print-early").hidden = false;
}

const drawings = new MutationObserver(paginate);

function arrive() {
  if (book()) drawings.observe(book(), { subtree: true, attributeFilter: ["data-drawn"] });
  draw();
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".print-choice select")) return;
  history.replaceState(history.state, "", `${location.pathname}?game=${target.value}`);
  draw();
});
document.addEventListener("click", onPrintButton, true);
document.addEventListener("book:leave", () => {
  drawings.disconnect();
  [pages, waitsToPrint] = [undefined, false];
});
document.addEventListener("book:arrive", arrive);
// A moment later, the runtime has said whether the text is behind these rules.
document.addEventListener("book:rules", () => setTimeout(draw));
document.addEventListener("book:followed", draw);
addEventListener("beforeprint", () => pages?.putOnPaper());
addEventListener("afterprint", () => pages?.takeOffPaper());
arrive();
