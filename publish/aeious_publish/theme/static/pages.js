// Lays a copy of the whole book out in pages, with Paged.js. That happens in a frame as wide as the
// paper and under the styles for print, so the pages are the same on a phone as from the printer.
const { search } = new URL(import.meta.url);
const [numbers, breaks, typesetting] = await Promise.all(["page-numbers", "page-breaks", "typesetting"].map((name) => import(`./${name}.js${search}`)));
const { addIndex, fillPageNumbers, listSections, reservePageNumbers } = numbers;
const { overflowOfColumns } = breaks;
const { cutLongTables, flattenFolds, setChapters } = typesetting;

const beside = (name) => new URL(name + search, import.meta.url).href;
const BLANK = `<!doctype html><html class="scripted" data-theme="light"><base target="_top">
  <title>The pages</title><body><main class="whole-book"></main>`;

const load = (parent, element) =>
  new Promise((onload, onerror) => parent.append(Object.assign(element, { onload, onerror })));

export class Pages {
  #main;
  #frame = Object.assign(document.createElement("iframe"), { title: "The book's pages", srcdoc: BLANK });
  #forPaper; // the finished pages and their styles, as part of this document

  constructor(main) {
    this.#main = main;
  }

  /** Gives the number of pages. It never settles if they are removed first. */
  async layOut() {
    const text = this.#copyOfText();
    await load(this.#main.querySelector(".proofs"), this.#frame);
    const { contentDocument: inner, contentWindow: view } = this.#frame;
    inner.documentElement.lang = document.documentElement.lang;
    const library = Object.assign(inner.createElement("script"), { src: beside("paged.min.js") });
    await Promise.all([load(inner.head, library), styleAsPaper(inner)]);
    const content = inner.createDocumentFragment();
    content.append(...text.children);
    const previewer = new view.PagedModule.Previewer();
    // It would fetch every font, and a site with no formulas lacks the one for maths.
    const fonts = [...inner.fonts].filter(({ family }) => !family.includes("Math") || content.querySelector("math"));
    previewer.chunker.loadFonts = () => Promise.allSettled(fonts.map((font) => font.load()));
    previewer.chunker.hooks.onOverflow.register(overflowOfColumns);
    const { total, pages } = await previewer.preview(content, [beside("pages.css")], inner.querySelector("main"));
    for (const page of pages) page.removeListeners(); // or it lays out again when the frame is hidden
    const laidOut = inner.querySelector(".pagedjs_pages");
    laidOut.classList.add("finished");
    fillPageNumbers(laidOut);
    inner.addEventListener("click", followLink);
    this.#frame.parentElement.style.setProperty("--height", `${inner.body.scrollHeight}px`);
    this.#forPaper = Object.assign(document.createElement("div"), { className: "on-the-press" });
    this.#forPaper.append(stylesOfPages(inner), document.importNode(laidOut, true));
    return total;
  }

  /** A frame cannot print across sheets. Ahead of the flowing text, the pages' ids win over its own. */
  putOnPaper() {
    if (this.#forPaper) this.#main.prepend(this.#forPaper);
  }

  takeOffPaper() {
    this.#forPaper?.remove();
  }

  remove() {
    this.takeOffPaper();
    this.#frame.parentElement?.style.removeProperty("--height");
    this.#frame.remove();
  }

  #copyOfText() {
    const text = this.#main.querySelector(".flow").cloneNode(true);
    for (const one of text.querySelectorAll("[hidden], .no-print, .said-elsewhere")) one.remove();
    for (const picture of text.querySelectorAll("img")) picture.loading = "eager";
    for (const one of text.querySelectorAll("[data-page]")) delete one.dataset.page; // to Paged.js, a page break
    flattenFolds(text);
    cutLongTables(text);
    listSections(text);
    addIndex(text);
    setChapters(text);
    reservePageNumbers(text);
    return text;
  }
}

async function styleAsPaper(inner) {
  const links = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  const copy = ({ href }) => Object.assign(inner.createElement("link"), { rel: "stylesheet", href });
  await Promise.all(links.map((link) => load(inner.head, copy(link))));
  for (const { media } of [...inner.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
    if (!media) continue;
    const swapped = [...media].map((query) => (/^screen\b/.test(query) ? "not all" : query.replace(/^print\b/, "all")));
    media.mediaText = swapped.join();
  }
}

/** Those that Paged.js wrote, but for its own way of printing, which needs one size of paper. */
function stylesOfPages(inner) {
  const rules = [...inner.head.querySelectorAll("style")].flatMap(({ sheet }) => [...sheet.cssRules]);
  const kept = rules.map(({ cssText }) => cssText).filter((text) => !/^@(page|media)/.test(text));
  const textContent = [...kept, "@page { size: portrait; margin: 0; }"].join("\n");
  return Object.assign(document.createElement("style"), { media: "print", textContent });
}

function followLink(event) {
  const address = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!address) return;
  event.preventDefault();
  event.currentTarget.getElementById(address.slice(1))?.scrollIntoView();
}
