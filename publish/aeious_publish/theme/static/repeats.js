// Pages of a site each stand alone, and so repeat one another. A book says a thing once.
const HOUSE_RULES = ".callout.house-rule, table:is(.own-gear, .own-rolls, .own-conditions):not(.screen *)";
const FIGURES = ".on-page, .on-page .working:has(li:nth-child(3)):not(.beat *)";
let named = 0;

/** Gives the class `said-elsewhere` to what the book can do without, as it now stands. */
export function markRepeats(main) {
  for (const one of main.querySelectorAll(".see-above")) one.remove();
  for (const one of main.querySelectorAll(".said-elsewhere")) one.classList.remove("said-elsewhere");
  const shown = (selector) => [...main.querySelectorAll(`:is(${selector}):not([hidden] *)`)];

  for (const [again] of repeats(shown(FIGURES))) leaveOut(again);
  for (const [again, first] of repeats(shown(HOUSE_RULES))) {
    const [title, ...body] = again.children;
    body.forEach(leaveOut);
    first.id ||= `house-rule-${named++}`;
    title.append(Object.assign(document.createElement("a"), { className: "see-above", href: `#${first.id}`, text: ": see above" }));
  }
  // A chapter gives a ruling, and the list of rulings argues for it.
  const listed = new Set(shown(".callout .why").map((why) => why.textContent));
  shown(".stated .why").filter((why) => listed.has(why.textContent)).forEach(leaveOut);
}

const leaveOut = (element) => element.classList.add("said-elsewhere");

/** Each element that has the words of an earlier one, with that one. */
function repeats(elements) {
  const texts = elements.map((one) => one.textContent.trim());
  const pairs = elements.map((one, at) => [one, texts[at] ? elements[texts.indexOf(texts[at])] : one]);
  return pairs.filter(([one, first]) => one !== first);
}
