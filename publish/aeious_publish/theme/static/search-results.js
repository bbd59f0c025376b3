// Asks Pagefind for sections, puts those that teach the words first, and lists them under a box.
import * as pagefind from "./search/pagefind.js";
import { findHouseRules } from "./search-house-rules.js";
import { definitions, differences, folded, games, respelled, wordsOf } from "./search-words.js";

const SITE = new URL("..", import.meta.url);
const LONGEST_QUERY = 200;
const SHOWN = { underBox: 8, onPage: 50 };
const WEIGHTS = { chapter: 1, tool: 0.4, summary: 0.05 }; // the last two use a rule that the first teaches
const OWN_RULES = "The chapters are quoted as published, so a number there may differ under your rules.";

await pagefind.options({
  basePath: new URL("search/", import.meta.url).pathname,
  baseUrl: "/",
  noWorker: true,
  excerptLength: 24,
  ranking: { metaWeights: { title: 3, stressed: 1, place: 0.2, written: 0 } },
});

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
  if (!asked.trim()) return { defined: [], own: [], sections: [] };
  const defined = definitions.filter(({ names }) =>
    names.some((name) => [name, name.replace(/ \(.*/, ""), `${name}s`].map(folded).includes(asked)));
  const { results } = await pagefind.search(respelled(query).replaceAll("/", " "));
  const all = await Promise.all(results.map(async ({ data, score }) => ({ ...(await data()), score })));
  const sections = all
    .filter((section) => isNear(section, query) && !defined.some(({ url }) => url === section.raw_url))
    .filter(({ raw_url: url }) => !(url === differences && url.includes("#"))) // it lists the published house rules
    .map((section) => ({ ...section, game: section.filters.game[0], worth: worth(section, query) }));
  const own = findHouseRules(query);
  // The chapters may know a term only by another of its names.
  const otherName = defined[0]?.names.find((name) => folded(name) !== asked);
  if (!sections.length && otherName && !again) return { defined, own, sections: (await find(otherName, true)).sections };
  return { defined, own, sections: sections.sort((a, b) => b.worth - a.worth) };
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function entry(url, title, place, ...text) {
  // With a place in it, a link to the page that is open moves there and resets no calculator.
  const href = new URL(url, SITE);
  if (!href.hash && location.pathname.replace(/\.html$/, "") === href.pathname.replace(/\.html$/, "")) href.hash = "content";
  const link = element("a", { href }, element("strong", {}, title), " ", element("small", {}, place));
  return [link, element("p", {}, ...text)];
}

const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
const placeIn = (game, place) => (game in games ? `${games[game]} · ${place}` : place);

function sectionEntry({ raw_url: url, meta, excerpt, content }) {
  const written = new Map([...(meta.written ?? "").matchAll(/(\S+) (\S+)/g)].map((pair) => pair.slice(1)));
  const asWritten = (text = "") => text.replace(/[A-Za-z]+/g, (word) => written.get(word) ?? word);
  // Only the marks are markup. The rest is the author's text, whatever it looks like.
  const pieces = excerpt.split(/<\/?mark>/).map((piece) => piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">"));
  const plain = pieces.join("");
  const [before, after] = [content.startsWith(plain), content.endsWith(plain)].map((whole) => (whole ? "" : "…"));
  return element("li", {}, ...entry(url, asWritten(meta.title), asWritten(meta.place), before, ...marked(pieces.map(asWritten)), after));
}

const definitionEntry = ({ url, names, game, meaning }) =>
  element("div", { className: "definition" }, ...entry(url, names.join(", "), placeIn(game, "Glossary"), meaning));

const houseRuleEntry = ({ url, game, title, pieces }) =>
  element("li", { className: "own-rule" }, ...entry(url, title, placeIn(game, "House rule"), ...marked(pieces)));

/** The reader's game, unless only the other has a good answer. With no game yet, both are shown. */
function leadingGame({ defined, own, sections }) {
  const { dataset } = document.documentElement;
  const wanted = dataset.game ?? dataset.shownGame;
  for (const results of [[...defined, ...own, ...sections.filter(({ worth }) => worth > 1)], sections]) {
    const answering = results.map(({ game }) => game).filter((one) => one in games);
    if (wanted && answering.length) return answering.includes(wanted) ? wanted : answering[0];
  }
  return undefined;
}

const isFor = (game) => (result) => !game || result.game === game || !(result.game in games);

/** A button for each game, if each has results of its own. */
function gameButtons(results, shown) {
  if (!shown || !Object.keys(games).every((game) => results.some((result) => result.game === game))) return [];
  const buttons = Object.entries(games).map(([game, name]) => {
    const button = element("button", { type: "button", value: game }, `${results.filter(isFor(game)).length} in ${name}`);
    button.dataset.part = game;
    button.setAttribute("aria-pressed", game === shown);
    return button;
  });
  return [element("div", { className: "found-games" }, ...buttons)];
}

/** Answers what is in the form's box, unless the reader has typed on meanwhile. */
export async function show(form, everyResult) {
  const typed = form.q.value;
  const query = typed.trim().slice(0, LONGEST_QUERY);
  const list = form.querySelector(".found");
  form.classList.toggle("asked", Boolean(query));
  const found = await find(query);
  if (form.q.value !== typed) return;
  const all = Object.values(found).flat();
  const asked = everyResult.searchParams.get("game");
  const game = asked && all.some((result) => result.game === asked) ? asked : leadingGame(found);
  const [defined, own, sections] = [found.defined, found.own, found.sections].map((some) => some.filter(isFor(game)));
  const onPage = form.closest("main");
  const most = onPage ? SHOWN.onPage : SHOWN.underBox;
  const shown = [...own.slice(0, most).map(houseRuleEntry), ...sections.slice(0, most).map(sectionEntry)].slice(0, most);
  const isCut = shown.length < own.length + sections.length;
  const hadFocus = list.querySelector("button:focus");
  list.replaceChildren(
    ...gameButtons(all, game),
    ...defined.map(definitionEntry),
    ...(shown.length ? [element("ol", {}, ...shown)] : []),
    ...(isCut && !onPage ? [element("a", { className: "more", href: everyResult }, "More results")] : []),
  );
  if (hadFocus) list.querySelector("[aria-pressed=true]")?.focus();
  list.dataset.query = query;
  const total = defined.length + own.length + sections.length;
  const cut = isCut && onPage ? ` These are the best ${defined.length + shown.length}.` : "";
  const said = total ? `${total} ${total === 1 ? "result" : "results"} for “${query}”.${cut}` : `Nothing matches “${query}”. Try fewer or other words.`;
  const caution = sections.length && window.aeiousTable?.rules ? ` ${OWN_RULES}` : "";
  form.querySelector("[aria-live]").textContent = query ? said + caution : "";
}
