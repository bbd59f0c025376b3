// What only a book with pages has: an index, running heads, and a page number after each reference.
const WIDEST = "000"; // numbers are filled in after layout, and must not make a line longer

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), className && { className });
  made.append(...children);
  return made;
}

const linkTo = (id, className) => Object.assign(element("a", className), { href: `#${id}` });
const idOf = (link) => link.getAttribute("href").slice(1);

/** Each glossary term, with its meaning's page and the page where each chapter first uses it. */
export function addIndex(text) {
  const uses = [...text.querySelectorAll("a.term[href]")];
  const terms = [...text.querySelectorAll("dl.glossary > dt[id]")];
  if (!terms.length) return;
  uses.forEach((use, at) => (use.id = `use-${at}`));
  const letters = new Map();
  for (const term of terms.sort((a, b) => a.textContent.localeCompare(b.textContent, "en"))) {
    const names = namesWith(term).map(({ id }) => id);
    const all = uses.filter((use) => names.includes(idOf(use)));
    const firsts = all.filter((use, at) => use.closest(".part") !== all[at - 1]?.closest(".part"));
    const links = [...firsts.map(({ id }) => linkTo(id)), linkTo(term.id, "meaning")];
    const letter = term.textContent.normalize("NFD")[0].toUpperCase();
    if (!letters.has(letter)) letters.set(letter, element("ul"));
    letters.get(letter).append(element("li", "", term.textContent, ...links));
  }
  const groups = [...letters].map(([letter, list]) => element("div", "letter", element("b", "", letter), list));
  const key = element("p", "", "A page in bold gives the word's meaning.");
  const index = element("article", "part book-index", element("h1", "", "Index"), key, ...groups);
  text.append(Object.assign(index, { id: "book-index" }));
  const entry = linkTo(index.id);
  entry.append("Index");
  text.querySelector(".book-contents ul").append(element("li", "", entry));
}

/** Such as "A#" and "Action Slot", which share a meaning. */
function namesWith(term) {
  let first = term;
  while (first.previousElementSibling?.matches("dt")) first = first.previousElementSibling;
  const names = [];
  for (let one = first; one?.matches("dt"); one = one.nextElementSibling) names.push(one);
  return names;
}

export function addRunningHeads(text) {
  for (const part of text.querySelectorAll(".part")) {
    const game = text.querySelector(`.cover-games [data-game="${part.dataset.game}"]`);
    part.prepend(element("p", "running-head", (game ?? text.querySelector(".cover h1")).textContent));
    part.classList.toggle("one-sheet", Boolean(part.querySelector(".screen, .paper-sheet")));
  }
}

export function reservePageNumbers(text) {
  for (const link of text.querySelectorAll("a[href^='#']:not(.term, .footnote-reference, [role=doc-backlink], svg a)")) {
    const number = element("span", "page-number", WIDEST);
    number.dataset.of = idOf(link);
    link.append(number);
  }
}

export function fillPageNumbers(pages) {
  const pageOf = (one) => one?.closest(".pagedjs_page").dataset.pageNumber;
  for (const number of pages.querySelectorAll(".page-number")) {
    const page = pageOf(pages.ownerDocument.getElementById(number.dataset.of));
    if (page && page !== pageOf(number)) number.textContent = page;
    else number.remove();
  }
  for (const entry of pages.querySelectorAll(".book-index li")) {
    const links = [...entry.querySelectorAll("a")];
    const byPage = new Map(links.filter((link) => link.text).map((link) => [link.text, link]));
    for (const link of links) link.remove();
    entry.append(...[...byPage.values()].sort((a, b) => a.text - b.text));
  }
}
