// The rules that this reader plays by: where they are kept, and the notice of them. The runtime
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

function noticeParts() {
  const choose = (choice) => keep({ ...kept, ...choice, at: Math.max(Date.now(), (kept.at ?? 0) + 1) }, texts[1] !== null);
  const button = (text, choice) => element("button", { onclick: () => choose(choice) }, text);
  const said = (...words) => element("p", {}, ...words);
  const name = element("strong", {}, kept.name || kept.title || "your table's rules");
  if (kept.format !== FORMAT) {
    return [said("Your table's rules are from a newer edition, so these are the published ones.")];
  }
  if (kept.off) {
    const again = button("Play with them", { off: false });
    return [said("These are the published rules, and not ", name, "."), again, button("Hide this", { hidden: true })];
  }
  const changes = kept.changes.length ? kept.changes : ["None: these are the rules as written."];
  const list = element("ul", {}, ...changes.map((change) => element("li", {}, change)));
  const share = element("a", { href: new URL("reference/edition.html", SITE) }, "Share these rules");
  const summary = element("summary", {}, "Playing with ", name);
  const warnings = [
    trouble && `They could not be applied: ${trouble}. What is faded follows the published rules.`,
    keptOnlyHere && "This browser's storage is off or full, so they last only until a reload.",
  ];
  return [
    element("details", {}, summary, said("Differences from the rules as written:"), list, said(share)),
    button("Switch back", { off: true }),
    ...warnings.filter(Boolean).map((warning) => element("p", { className: "refusal" }, warning)),
  ];
}

function drawNotice() {
  const hadFocus = notice.contains(document.activeElement);
  notice.hidden = !kept || Boolean(kept.hidden) || kept.id === page.dataset.rules;
  notice.replaceChildren(...(notice.hidden ? [] : noticeParts()));
  if (hadFocus) notice.querySelector("button")?.focus();
}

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
document.addEventListener("book:arrive", arrive);
drawNotice();
arrive();
