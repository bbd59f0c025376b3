// The rules that this reader plays by: where they are kept, and the notice of them. The runtime
// finds them in `window.aeiousTable`, and hears of a change by book:rules.
const SITE = new URL("..", import.meta.url);
const KEY = `aeious:${SITE.pathname}:rules`;
const FORMAT = 1;

const page = document.documentElement;
const notice = document.querySelector(".rules-notice");
const publishedTitle = document.querySelector(".brand span").textContent;
let kept = read();
let keptOnlyHere = false;
let trouble = "";

const table = (window.aeiousTable = {
  /** Undefined while the published rules are in force. */
  get rules() {
    return kept?.format === FORMAT && !kept.off && kept.id !== page.dataset.rules ? kept : undefined;
  },
  get aside() {
    return Boolean(kept?.off);
  },
  report(reason) {
    if (reason === trouble) return;
    trouble = reason;
    drawNotice();
  },
});

function read() {
  try {
    const found = JSON.parse(localStorage[KEY]);
    return found.format > FORMAT || Array.isArray(found.changes) ? found : undefined;
  } catch {
    return undefined;
  }
}

function keep(rules) {
  try {
    if (rules) localStorage[KEY] = JSON.stringify(rules);
    else localStorage.removeItem(KEY);
    keptOnlyHere = false;
  } catch {
    keptOnlyHere = true;
  }
  adopt(rules);
}

function adopt(rules) {
  [kept, trouble] = [rules, ""];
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
  const button = (text, rules) => element("button", { onclick: () => keep(rules) }, text);
  const said = (...words) => element("p", {}, ...words);
  const name = element("strong", {}, kept.title || "your table's rules");
  if (kept.format !== FORMAT) {
    return [said("Your table's rules are from a newer edition, so these are the published ones.")];
  }
  if (kept.off) {
    const again = button("Play with them", { ...kept, off: false });
    return [said("These are the published rules, and not ", name, "."), again, button("Forget them")];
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
    button("Switch back", { ...kept, off: true }),
    ...warnings.filter(Boolean).map((warning) => element("p", { className: "refusal" }, warning)),
  ];
}

function drawNotice() {
  const hadFocus = notice.contains(document.activeElement);
  notice.hidden = !kept || kept.id === page.dataset.rules;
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

addEventListener("book:play", ({ detail }) => {
  keep(detail.id === page.dataset.rules ? undefined : detail);
  navigator.storage?.persist?.().catch(() => {});
});
addEventListener("storage", ({ key }) => key === KEY && adopt(read()));
addEventListener("pageshow", ({ persisted }) => persisted && !keptOnlyHere && adopt(read()));
document.addEventListener("book:arrive", arrive);
drawNotice();
arrive();
