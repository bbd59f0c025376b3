// Turns a copy of the flowing text into chapters: an opening across the page, then two columns.
const SHEET = ".screen, .paper-sheet:has(.to-fill)";
const TOO_WIDE_FOR_A_COLUMN = ".plotly-figure, .mermaid-diagram, math[display=block], pre, .pair, tr > :nth-child(9)";
const LEADS_IN = "h2, h3, h4, dt, .given, .told .count, p:has(+ :is(ul, ol)), h2 + p:has(+ .wide, + .cell .printed > :is(table, .wide))";
const WRAPPERS = "section, dl, .cell, .cell_output, .output, .printed, .wide, .told";
const MOST_ROWS = 22; // about half a column

export function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), className && { className });
  made.append(...children);
  return made;
}

const isBlank = (one) => !one.textContent.trim() && !one.matches("img, svg, :has(img, svg, canvas)");

/** A fold that is split between pages would be headed "Details" on the second. */
export function flattenFolds(text) {
  for (const one of text.querySelectorAll("details, summary")) {
    const plain = element("div", `${one.localName} ${one.className}`, ...one.childNodes);
    one.replaceWith(Object.assign(plain, one.id && { id: one.id }));
  }
}

/** A table never breaks, so a long one becomes several of even length, each with the heading row. */
export function cutLongTables(text) {
  for (const table of text.querySelectorAll(`table:not(:is(${SHEET}) *, :has([rowspan]))`)) {
    const rows = [...(table.tBodies[0]?.rows ?? [])];
    const length = Math.ceil(rows.length / Math.ceil(rows.length / MOST_ROWS));
    const rest = [];
    for (let start = length; start < rows.length; start += length) {
      const heads = [...table.querySelectorAll(":scope > :is(colgroup, thead)")].map((head) => head.cloneNode(true));
      rest.push(element("table", table.className, ...heads, element("tbody", "", ...rows.slice(start, start + length))));
    }
    table.after(...rest);
  }
}

export function setChapters(text) {
  const bookTitle = text.querySelector(".cover h1").textContent;
  let before;
  for (const part of text.querySelectorAll(".part")) {
    const { game } = part.dataset;
    const isSheet = Boolean(part.querySelector(SHEET));
    const name = text.querySelector(`.cover-games [data-game="${game}"]`)?.textContent ?? bookTitle;
    if (isSheet) part.classList.add("one-sheet");
    else setInColumns(part, name);
    // Chapters are short, so they run on. Only a game, a sheet or what follows one starts a page.
    if (isSheet || !before || before.dataset.game !== game || before.matches(".one-sheet")) part.classList.add("new-page");
    before = part;
  }
  for (const one of text.querySelectorAll("[data-game]")) one.dataset.part = one.dataset.game; // its colour
}

function setInColumns(part, runningHead) {
  for (const cell of part.querySelectorAll(".cell")) if (isBlank(cell)) cell.remove();
  const opening = element("div", "opening", element("p", "running-head", runningHead), part.querySelector("h1") ?? "");
  const lead = part.querySelector("p");
  const isFirst = lead && part.textContent.trim().startsWith(lead.textContent.trim());
  if (isFirst && !lead.closest(".on-page, .callout, .stated, blockquote, li, table")) opening.append(lead);
  const body = element("div", "in-columns", ...part.childNodes);
  body.classList.toggle("single", Boolean(body.querySelector(TOO_WIDE_FOR_A_COLUMN)));
  [...body.querySelectorAll(LEADS_IN)].reverse().forEach(keepWithNext);
  part.append(opening, body);
}

/** Only Chromium obeys `break-after` in columns, so the two go in one box that cannot break. */
function keepWithNext(lead) {
  const firstShown = (one) => (one && isBlank(one) ? firstShown(one.nextElementSibling) : one);
  let next = firstShown(lead.nextElementSibling);
  while (next?.matches(WRAPPERS) && firstShown(next.firstElementChild)) next = firstShown(next.firstElementChild);
  if (!next) return;
  if (next.matches(".kept")) return next.prepend(lead);
  const kept = element("div", "kept");
  next.replaceWith(kept);
  kept.append(lead, next);
}
