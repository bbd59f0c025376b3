// The search boxes: in the menu, in the masthead and on the search page. The rest loads on first use.
const BOX = "form.finder input";
const formOf = (target) => target.closest?.("form.finder");
const opener = () => document.querySelector(".search-button");
let loading;
const results = () => (loading ??= import(`./search-results.js${new URL(import.meta.url).search}`));

async function answer(form) {
  try {
    await (await results()).show(form, addressFor(form));
  } catch {
    loading = undefined;
    form.classList.add("asked");
    form.querySelector(".found").replaceChildren();
    form.querySelector("[aria-live]").textContent = "Search could not load. Check your connection, and reload the page.";
  }
}

function close(form) {
  if (form.closest("main")) return;
  form.classList.remove("asked");
  form.hidden = form.matches(".masthead *");
}

function open() {
  const form = document.querySelector("main .finder") ?? document.querySelector(".masthead .finder");
  form.hidden = false;
  form.q.select();
  form.q.focus();
}

function arrive() {
  const form = document.querySelector("main .finder");
  if (!form) return;
  const asked = new URLSearchParams(location.search);
  form.q.value = asked.get("q") ?? "";
  form.dataset.resultsIn = asked.get("game") ?? "";
  if (form.q.value) answer(form);
  else queueMicrotask(() => form.q.focus());
}

function addressFor({ action, q, dataset: { resultsIn } }) {
  const search = new URLSearchParams({ q: q.value, ...(resultsIn && { game: resultsIn }) });
  return Object.assign(new URL(action), { hash: "", search });
}

// Safari limits how often the address may change, so it waits for a pause in the typing.
const PAUSE_MS = 400;
let pause;

function writeAddress() {
  const form = pause && document.querySelector("main .finder");
  pause = clearTimeout(pause);
  if (form) history.replaceState(history.state, "", addressFor(form));
}

document.addEventListener("book:follow", writeAddress);
addEventListener("popstate", () => (pause = clearTimeout(pause)));

/** `game` is the one whose results the reader has asked for, if any. */
function ask(form, game = "") {
  form.dataset.resultsIn = game;
  if (form.closest("main")) {
    clearTimeout(pause);
    pause = setTimeout(writeAddress, PAUSE_MS);
  }
  answer(form);
}

addEventListener("input", ({ target }) => target.matches(BOX) && ask(target.form));

addEventListener("focusin", ({ target }) => {
  if (target.matches?.(BOX) && target.value && !target.form.matches(".asked")) answer(target.form);
});

for (const kind of ["focusin", "click"]) {
  addEventListener(kind, ({ target }) => {
    for (const form of document.querySelectorAll(".finder")) if (form !== formOf(target)) close(form);
  }, true);
}

// A link is followed within the document, where a form would start Python again.
addEventListener("submit", (event) => {
  const form = formOf(event.target);
  if (!form) return;
  event.preventDefault();
  if (form.closest("main")) return form.querySelector(".found a")?.focus();
  const link = Object.assign(document.createElement("a"), { href: addressFor(form) });
  form.appendChild(link).click();
  link.remove();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest(".search-button")) {
    event.preventDefault();
    open();
  } else if (target.matches(".found-games button")) {
    ask(target.form, target.value);
  } else if (target.closest(".finder :is(a, .icon)")) {
    close(formOf(target));
    if (target.closest(".icon")) opener().focus();
  }
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const form = formOf(target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "k" && (event.ctrlKey || event.metaKey)) open();
  else if (!form || event.isComposing) return;
  else if (step) {
    const stops = [form.q, ...form.querySelectorAll(".found a")];
    stops[stops.indexOf(target) + step]?.focus();
  } else if (key === "Escape" && form.matches(".masthead *, #menu .asked")) {
    (form.closest("#menu") ? form.q : opener()).focus();
    close(form);
    event.stopPropagation(); // the menu stays open
  } else return;
  event.preventDefault();
}, true);

document.addEventListener("book:arrive", arrive);
for (const kind of ["book:rules", "book:game"]) document.addEventListener(kind, () => document.querySelectorAll(".finder.asked").forEach(answer));
arrive();
