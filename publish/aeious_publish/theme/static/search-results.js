// Asks Pagefind for sections, puts those that teach the words first, and lists them under a box.
import * as pagefind from "./search/pagefind.js";

const SITE = new URL("..", import.meta.url);
const LONGEST_QUERY = 200;
const SHOWN = { underBox: 8, onPage: 50 };
const WEIGHTS = { chapter: 1, tool: 0.4, summary: 0.05 }; // the last two use a rule that the first teaches
const OWN_RULES = "Search reads the published book, so a number here may differ under your rules.";

const { spellings, definitions } = await (await fetch(new URL("search/words.json", import.meta.url))).json();
await pagefind.options({
  basePath: new URL("search/", import.meta.url).pathname,
  baseUrl: "/",
  noWorker: true,
  excerptLength: 24,
  ranking: { metaWeights: { title: 3, stressed: 1, place: 0.2, written: 0 } },
});

const respelled = (text) => Object.entries(spellings).reduce((so, [from, to]) => so.replaceAll(from, to), text.toLowerCase());
const wordsOf = (text) => ` ${text.normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+#?/gu)?.join(" ") ?? ""} `;
const folded = (text) => respelled(wordsOf(text));
const count = (words, phrase) => words.split(phrase).length + words.split(`${phrase.trimEnd()}s `).length - 2;

/** A heading that names the very words counts most, then bold type, then each use in the prose. */
function worth({ meta, content, filters, score }, query) {
  const abbreviation = /^\p{Lu}{2,}$/u.test(query);
  const uses = (text) => count(wordsOf(text ?? "").toLowerCase(), folded(query));
  const asTyped = abbreviation && count(wordsOf(`${meta.title} ${content}`), wordsOf(query));
  const named = 3 * Boolean(uses(meta.title)) + 2 * Boolean(uses(meta.stressed)) + Math.log2(1 + uses(content));
  const total = named + 4 * Boolean(asTyped) + score / (score + 5);
  return named ? 1 + total * WEIGHTS[filters.kind[0]] : total / 5;
}

/** Where nothing has a word, Pagefind offers any start of it: "ostrich" would find OST. */
function isNear({ meta, content }, query) {
  const words = wordsOf(`${meta.title} ${meta.place} ${content}`).toLowerCase();
  return folded(query).trim().split(" ").every((word) => {
    if (!/^[a-z\d#]+$/.test(word)) return true;
    return words.includes(/[\d#]/.test(word) ? ` ${word}` : word.slice(0, Math.max(3, Math.ceil(word.length * 0.6))));
  });
}

async function find(query, again = false) {
  const asked = folded(query);
  if (!asked.trim()) return { defined: [], sections: [] };
  const defined = definitions.filter(({ names }) =>
    names.some((name) => [name, name.replace(/ \(.*/, ""), `${name}s`].map(folded).includes(asked)));
  const { results } = await pagefind.search(respelled(query).replaceAll("/", " "));
  const all = await Promise.all(results.map(async ({ data, score }) => ({ ...(await data()), score })));
  const sections = all
    .filter((section) => isNear(section, query) && !defined.some(({ url }) => url === section.raw_url))
    .map((section) => ({ ...section, worth: worth(section, query) }));
  // The chapters may know a term only by another of its names.
  const otherName = defined[0]?.names.find((name) => folded(name) !== asked);
  if (!sections.length && otherName && !again) return { defined, sections: (await find(otherName, true)).sections };
  return { defined, sections: sections.sort((a, b) => b.worth - a.worth) };
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function entry(url, title, place, ...text) {
  const link = element("a", { href: new URL(url, SITE) }, element("strong", {}, title), " ", element("small", {}, place));
  return [link, element("p", {}, ...text)];
}

function sectionEntry({ raw_url: url, meta, excerpt, content }) {
  const written = new Map([...(meta.written ?? "").matchAll(/(\S+) (\S+)/g)].map((pair) => pair.slice(1)));
  const asWritten = (text = "") => text.replace(/[A-Za-z]+/g, (word) => written.get(word) ?? word);
  // Only the marks are markup. The rest is the author's text, whatever it looks like.
  const pieces = excerpt.split(/<\/?mark>/).map((piece) => piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">"));
  const plain = pieces.join("");
  const marked = pieces.map(asWritten).map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
  const [before, after] = [content.startsWith(plain), content.endsWith(plain)].map((whole) => (whole ? "" : "…"));
  return element("li", {}, ...entry(url, asWritten(meta.title), asWritten(meta.place), before, ...marked, after));
}

const definitionEntry = ({ url, names, game, meaning }) =>
  element("div", { className: "definition" }, ...entry(url, names.join(", "), `${game} Glossary`.trim().replace(" ", " · "), meaning));

/** Answers what is in the form's box, unless the reader has typed on meanwhile. */
export async function show(form, everyResult) {
  const typed = form.q.value;
  const query = typed.trim().slice(0, LONGEST_QUERY);
  const list = form.querySelector(".found");
  form.classList.toggle("asked", Boolean(query));
  const { defined, sections } = await find(query);
  if (form.q.value !== typed) return;
  const onPage = form.closest("main");
  const shown = sections.slice(0, onPage ? SHOWN.onPage : SHOWN.underBox);
  const more = element("a", { className: "more", href: everyResult }, "More results");
  list.replaceChildren(
    ...defined.map(definitionEntry),
    ...(shown.length ? [element("ol", {}, ...shown.map(sectionEntry))] : []),
    ...(!onPage && shown.length < sections.length ? [more] : []),
  );
  list.dataset.query = query;
  const total = defined.length + sections.length;
  const cut = onPage && shown.length < sections.length ? ` These are the best ${defined.length + shown.length}.` : "";
  const said = total ? `${total} ${total === 1 ? "result" : "results"} for “${query}”.${cut}` : `Nothing matches “${query}”. Try fewer or other words.`;
  const caution = total && window.aeiousTable?.rules ? ` ${OWN_RULES}` : "";
  form.querySelector("[aria-live]").textContent = query ? said + caution : "";
}
