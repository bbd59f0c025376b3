// The rules that this reader plays by: where they are kept, and their mark in the masthead. The runtime
// finds them in `window.aeiousTable`, and hears of a change by book:rules. They are a copy of the
// table's, and `aeious/table/posted_rules.py` makes the two agree.
const SITE = new URL("..", import.meta.url);
const KEY = `aeious:${SITE.pathname}:rules`;
const SPARE = `${KEY}:beside`; // for use while KEY holds what this edition cannot read
const FORMAT = 1;

const page = document.documentElement;
const notice = document.querySelector(".rules-notice");
const publishedTitle = document.querySelector(".brand span").textContent;
let texts = stored();
let kept = parsed();
let keptOnlyHere = false;
let trouble = "";

const table = (window.aeiousTable = {
  /** Undefined while the published rules are in force. */
  get rules() {
    return kept?.format === FORMAT && !kept.off && kept.id !== page.dataset.rules ? kept : undefined;
  },
  /** What is under each key, for Python. */
  get posted() {
    if (!keptOnlyHere && String(stored()) !== String(texts)) adopt(stored());
    return texts;
  },
  report(reason) {
    if (reason === trouble) return;
    trouble = reason;
    drawNotice();
  },
});

function stored() {
  try {
    return [KEY, SPARE].map((key) => localStorage.getItem(key));
  } catch {
    return [null, null];
  }
}

function parsed() {
  try {
    const found = JSON.parse(texts[1] ?? texts[0]);
    return found.format > FORMAT || Array.isArray(found.changes) ? found : undefined;
  } catch {
    return undefined;
  }
}

function keep(rules, beside) {
  const text = rules ? JSON.stringify(rules) : null;
  const wanted = beside ? [texts[0], text] : [text, null];
  try {
    [KEY, SPARE].forEach((key, at) => (wanted[at] === null ? localStorage.removeItem(key) : (localStorage[key] = wanted[at])));
    keptOnlyHere = false;
  } catch {
    keptOnlyHere = true;
  }
  adopt(wanted);
}

function adopt(found) {
  [texts, trouble] = [found, ""];
  kept = parsed();
  drawNotice();
  arrive();
  document.dispatchEvent(new Event("book:rules"));
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** What the mark says, and what it opens to. */
function markAndCard() {
  const choose = (choice) => keep({ ...kept, ...choice, at: Math.max(Date.now(), (kept.at ?? 0) + 1) }, texts[1] !== null);
  // The card changes under the finger, so the second tap of a double tap counts for nothing.
  const button = (text, choice) => element("button", { onclick: ({ detail }) => detail > 1 || choose(choice) }, text);
  const said = (...words) => element("p", {}, ...words);
  const name = kept.name || kept.title || "your table's rules";
  const link = (text) => element("a", { className: "button", href: new URL("reference/edition.html", SITE) }, text);
  if (kept.format !== FORMAT) return ["Published rules", said("Reload once the book is up to date, and your own rules will apply.")];
  if (kept.off) {
    const buttons = element("div", {}, button("Play with them", { off: false }), button("Hide this", { hidden: true }));
    return ["Published rules", said("These are the published rules, and not ", element("strong", {}, name), "."), buttons];
  }
  const changes = kept.changes.length ? kept.changes : ["None: these are the rules as written."];
  return [
    name,
    said("Playing with ", element("strong", {}, name), "."),
    element("div", {}, button("Switch back", { off: true }), link("Share or change")),
    said("Differences from the rules as written:"),
    element("ul", {}, ...changes.map((change) => element("li", {}, change))),
  ];
}

/** These stand under the masthead, where they need no tap. */
function warnings() {
  if (kept.format !== FORMAT) return ["Your table's rules are from a newer version of the book, so these are the published ones."];
  if (kept.off) return [];
  return [
    trouble && `Your table's rules could not be applied: ${trouble}. What is faded follows the published rules.`,
    keptOnlyHere && "This browser's storage is off or full, so your table's rules last only until a reload.",
  ].filter(Boolean);
}

function drawNotice() {
  const [hadFocus, open] = [notice.contains(document.activeElement), Boolean(notice.querySelector("[open]"))];
  notice.hidden = !kept || Boolean(kept.hidden) || kept.id === page.dataset.rules;
  if (notice.hidden) return notice.replaceChildren();
  const [mark, ...card] = markAndCard();
  const alerts = warnings().map((warning) => element("p", { className: "refusal" }, warning));
  alerts.forEach((alert) => alert.setAttribute("role", "alert"));
  const summary = element("summary", { title: `In force: ${mark}` }, element("span", {}, mark));
  summary.setAttribute("aria-label", summary.title);
  const className = alerts.length ? "troubled" : kept.off ? "off" : "";
  notice.replaceChildren(element("details", { className, open }, summary, element("div", { className: "rules-card" }, ...card)), ...alerts);
  if (hadFocus) summary.focus();
}

const closeCard = () => notice.querySelector("[open]")?.removeAttribute("open");

function arrive() {
  const brand = document.querySelector(".brand span");
  const title = table.rules ? table.rules.title || page.dataset.untitled : publishedTitle;
  if (title !== brand.textContent) {
    document.title = document.title.slice(0, document.title.lastIndexOf(brand.textContent)) + title;
    brand.textContent = title;
  }
  const pending = Boolean(table.rules && page.dataset.program);
  page.classList.toggle("rules-pending", pending);
  if (!pending) return;
  document.querySelector("main").setAttribute("aria-busy", true);
  import(new URL(`${page.dataset.runtime}/page.js`, SITE)).catch(() => table.report("a script could not be fetched"));
}

addEventListener("book:play", ({ detail: { beside, ...rules } }) => {
  keep(rules.toml && rules, beside);
  navigator.storage?.persist?.().catch(() => {});
});
addEventListener("storage", ({ key }) => [KEY, SPARE, null].includes(key) && adopt(stored()));
addEventListener("pageshow", ({ persisted }) => persisted && !keptOnlyHere && adopt(stored()));
addEventListener("click", ({ target }) => (!notice.contains(target) || target.closest("a")) && closeCard(), true);
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (notice.contains(document.activeElement)) notice.querySelector("summary").focus();
  closeCard();
});
document.addEventListener("book:leave", closeCard);
document.addEventListener("book:arrive", arrive);
drawNotice();
arrive();
