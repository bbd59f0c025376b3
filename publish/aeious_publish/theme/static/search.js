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
  form.q.value = new URLSearchParams(location.search).get("q") ?? "";
  if (form.q.value) answer(form);
  else queueMicrotask(() => form.q.focus());
}

const addressFor = (form) => Object.assign(new URL(form.action), { hash: "", search: new URLSearchParams({ q: form.q.value }) });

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

addEventListener("input", ({ target }) => {
  if (!target.matches(BOX)) return;
  if (target.closest("main")) {
    clearTimeout(pause);
    pause = setTimeout(writeAddress, PAUSE_MS);
  }
  answer(target.form);
});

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
document.addEventListener("book:rules", () => document.querySelectorAll(".finder.asked").forEach(answer));
arrive();
