// Measures the printed book's pages, and gives what a proofreader would mark, by kind.
() => {
  const book = document.querySelector(".proofs iframe").contentDocument;
  const pages = [...book.querySelectorAll(".pagedjs_page_content")];
  const all = (selector, root = book) => [...root.querySelectorAll(selector)];
  const box = (one) => one.getBoundingClientRect();
  const pageOf = (one) => pages.indexOf(one.closest(".pagedjs_page_content")) + 1;
  const named = (one) => `p. ${pageOf(one)}: ${one.textContent.trim().slice(0, 50)}`;
  const squeezed = (one) => {
    const copy = one.cloneNode(true);
    for (const added of all(".page-number, .no-print, .said-elsewhere, [hidden]", copy)) added.remove();
    return copy.textContent.replace(/\s/g, "");
  };
  const blocks = all(".part :is(h1, h2, h3, p, li, dd, tr, svg, .summary)").filter((one) => box(one).height > 1 && !one.closest(".flow thead"));

  const printed = pages.map(squeezed).join("");
  const flowing = all(".flow .part :is(p, li, dd, summary, tbody tr):not(:is([hidden], .no-print, .said-elsewhere) *, .no-print, .said-elsewhere)", document);

  const spills = (one) => {
    const [inner, page] = [box(one), box(pages[pageOf(one) - 1])];
    const column = one.closest(".in-columns:not(.single)") && one.matches("tr, svg") ? page.width / 2 : page.width;
    return inner.bottom > page.bottom + 8 || inner.right > page.right + 1 || inner.width > column + 1;
  };
  const isStranded = (heading) => {
    const next = blocks.slice(blocks.indexOf(heading)).find((one) => !heading.contains(one) && !one.closest(".opening"));
    return pageOf(next) !== pageOf(heading) || next.getClientRects()[0].top < box(heading).top;
  };
  const isHalfBlank = (page, at) => {
    const endsEarly = !pages[at + 1] || pages[at + 1].querySelector(".book-contents, .new-page:not([data-split-from])");
    const last = page.firstElementChild.lastElementChild;
    const least = "splitTo" in last.dataset ? 0.6 : 0.4; // the next chapter needs room for its first figure
    return !endsEarly && box(last).bottom - box(page).top < least * box(page).height;
  };
  const hasWrongHead = (page) => {
    const part = page.querySelector(".part[data-split-from]:not(.one-sheet)");
    const title = part && book.querySelector(`[data-ref="${part.dataset.ref}"] h1`).textContent;
    const head = page.closest(".pagedjs_page").querySelector(".pagedjs_margin-top-right .pagedjs_margin-content");
    return part && !book.defaultView.getComputedStyle(head.closest(".pagedjs_page")).getPropertyValue("--pagedjs-string-start-chapter").includes(title);
  };

  const faults = {
    lost: flowing.filter((one) => !printed.includes(squeezed(one))).map((one) => one.textContent),
    spilt: blocks.filter(spills).map(named),
    stranded: blocks.filter((one) => one.matches("h1, h2, h3") && isStranded(one)).map(named),
    halfBlank: pages.filter(isHalfBlank).map(named),
    wrongHead: pages.filter(hasWrongHead).map(named),
    wrongNumber: all(".page-number").filter((number) => pageOf(book.getElementById(number.dataset.of)) !== Number(number.textContent)).map(named),
  };
  return Object.fromEntries(Object.entries(faults).filter(([, found]) => found.length));
}
