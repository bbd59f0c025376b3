// What only a book with pages has: an index, sections in the contents, and a page after each reference.
const { element } = await import(`./typesetting.js${new URL(import.meta.url).search}`);

const WIDEST = "000"; // numbers are filled in after layout, and must not make a line longer
const LINES_OF_CONTENTS = 44; // that fit a page in one column

const linkTo = (id, className, text = "") => Object.assign(element("a", className, text), { href: `#${id}` });
const idOf = (link) => link.getAttribute("href").slice(1);

export function listSections(text) {
  for (const entry of text.querySelectorAll(".book-contents li[data-game] > a")) {
    const part = text.querySelector(`[id="${CSS.escape(idOf(entry))}"]`);
    const headings = [...part.querySelectorAll("section > h2")];
    headings.forEach((heading, at) => (heading.id ||= `${part.id}--heading-${at}`));
    entry.after(...headings.map(({ id, textContent }) => linkTo(id, "section", textContent)));
  }
  const contents = text.querySelector(".book-contents");
  contents.classList.toggle("long", contents.querySelectorAll("a").length > LINES_OF_CONTENTS);
}

/** Each glossary term, with its meaning's page and the page where each chapter first uses it. */
export function addIndex(text) {
  const terms = [...text.querySelectorAll("dl.glossary > dt[id]")];
  if (!terms.length) return;
  const mentions = [...text.querySelectorAll(".part[data-game] :is(a.term[href], h1, h2, h3, strong, dfn):not(.situation *, .screen *, .paper-sheet *)")];
  mentions.forEach((mention, at) => (mention.id ||= `mention-${at}`));
  const letters = new Map();
  for (const term of terms.sort((a, b) => a.textContent.localeCompare(b.textContent, "en"))) {
    const uses = mentions.filter(isUseOf(term));
    const firsts = uses.filter((use, at) => use.closest(".part") !== uses[at - 1]?.closest(".part"));
    const links = [...firsts.map(({ id }) => linkTo(id)), linkTo(term.id, "meaning")];
    const letter = term.textContent.normalize("NFD")[0].toUpperCase();
    if (!letters.has(letter)) letters.set(letter, element("ul"));
    letters.get(letter).append(element("li", "", term.textContent, ...links));
  }
  const groups = [...letters].map(([letter, list]) => element("div", "letter", element("b", "", letter), list));
  const key = element("p", "", "A page in bold gives the word's meaning.");
  const index = element("article", "part book-index new-page", element("h1", "", "Index"), key, ...groups);
  text.append(Object.assign(index, { id: "book-index" }));
  text.querySelector(".book-contents ul").append(element("li", "", linkTo(index.id, "", "Index")));
}

/** A link to the term, or a heading or bold word of its game that names it. "level (AEIOUS)" is named by "levels". */
function isUseOf(term) {
  const names = namesWith(term);
  const game = term.closest("[data-game]")?.dataset.game;
  const spellings = names.map(({ textContent }) => spaced(textContent.replace(/\(.*\)/, "")));
  return (mention) => {
    if (mention.matches("a")) return names.some(({ id }) => id === idOf(mention));
    if (game && game !== mention.closest(".part").dataset.game) return false;
    return spellings.some((name) => spaced(mention.textContent).includes(name));
  };
}

/** Its words in the singular and between spaces. Only a capital that starts a word is ignored, so "FULL" is not "full". */
function spaced(text) {
  const words = text.match(/[\p{L}\d#]+/gu) ?? [];
  return ` ${words.map((word) => word[0].toLowerCase() + word.slice(1).replace(/s$/, "")).join(" ")} `;
}

/** Such as "A#" and "Action Slot", which share a meaning. */
function namesWith(term) {
  let first = term;
  while (first.previousElementSibling?.matches("dt")) first = first.previousElementSibling;
  const names = [];
  for (let one = first; one?.matches("dt"); one = one.nextElementSibling) names.push(one);
  return names;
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
