// Shows a glossary term's meaning on hover, on keyboard focus, and on the first tap.
const preview = Object.assign(document.createElement("div"), { className: "term-preview" });
const meaning = Object.assign(document.createElement("p"), { id: "term-meaning", role: "tooltip" });
const more = Object.assign(document.createElement("a"), { tabIndex: -1 });
more.append("Open the glossary");
preview.append(meaning, more);
let shownFor;
let tapOpens = false;
let leaving;

function show(term) {
  hide();
  shownFor = term;
  meaning.textContent = term.dataset.meaning;
  more.href = term.href;
  term.setAttribute("aria-describedby", meaning.id);
  document.body.append(preview);
  const { left, top, bottom } = term.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - preview.offsetWidth - 12;
  const fitsBelow = bottom + preview.offsetHeight < innerHeight;
  preview.style.left = `${Math.max(12, Math.min(left, rightmost))}px`;
  preview.style.top = `${scrollY + (fitsBelow ? bottom + 2 : top - preview.offsetHeight - 2)}px`;
}

function hide() {
  clearTimeout(leaving);
  shownFor?.removeAttribute("aria-describedby");
  shownFor = undefined;
  preview.remove();
}

function hideSoon({ pointerType }) {
  if (pointerType === "mouse") leaving = setTimeout(hide, 200); // time to reach the preview
}

function attend(term) {
  term.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && show(term));
  term.addEventListener("pointerleave", hideSoon);
  term.addEventListener("focus", () => show(term));
  term.addEventListener("click", (event) => {
    if (!tapOpens) return;
    tapOpens = false;
    event.preventDefault();
    show(term);
  });
}

const arrive = () => document.querySelectorAll("a.term").forEach(attend);
document.addEventListener("book:arrive", arrive);
document.addEventListener("book:leave", hide);
arrive();
preview.addEventListener("pointerenter", () => clearTimeout(leaving));
preview.addEventListener("pointerleave", hideSoon);
addEventListener("pointerdown", ({ target, pointerType }) => {
  tapOpens = pointerType !== "mouse" && target.closest("a.term") !== (shownFor ?? null);
  if (!target.closest("a.term, .term-preview")) hide();
});
addEventListener("focusin", ({ target }) => target.closest("a.term, .term-preview") || hide());
addEventListener("keydown", ({ key }) => {
  tapOpens = false;
  if (key === "Escape") hide();
});
