// Keeps each fold as the reader left it, over Back and reload, in prose and in calculators alike.
const NOT_YET_LIVE = "[data-state=static], [data-state=loading]";

let shelf; // where this visit's folds are stored
let owed = new Map(); // whether each was open, until it has been put back for good
const redraws = new MutationObserver(putBack);

/** The page's folds by name. One with no id goes by its words, and its place among any namesakes. */
function folds() {
  const named = new Map();
  for (const fold of document.querySelectorAll("main details")) {
    let name = fold.id || fold.querySelector("summary")?.textContent;
    while (named.has(name)) name += "+";
    named.set(name, fold);
  }
  return named;
}

/** A calculator may draw a fold, or open one, until it is live. */
function putBack() {
  for (const [name, fold] of folds()) {
    if (!owed.has(name)) continue;
    if (fold.open !== owed.get(name)) fold.open = owed.get(name); // or the observer would hear it, without end
    if (!fold.closest(NOT_YET_LIVE)) owed.delete(name);
  }
  if (!owed.size) redraws.disconnect();
}

function yieldToReader({ target }) {
  const touched = owed.size && target.closest("summary")?.parentElement;
  if (touched) folds().forEach((fold, name) => fold === touched && owed.delete(name));
}

function arrive() {
  shelf = `folds:${history.state?.visit ?? location.pathname}`; // navigation.js names the visit
  try {
    owed = new Map(JSON.parse(sessionStorage[shelf] ?? "[]"));
  } catch {} // with storage blocked, folds start as they were built
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["open", "data-state"] };
  redraws.observe(document.querySelector("main"), changes);
  putBack();
}

function leave() {
  const onShow = [...folds()].map(([name, fold]) => [name, fold.open]);
  try {
    sessionStorage[shelf] = JSON.stringify([...new Map([...owed, ...onShow])]);
  } catch {} // the same
  redraws.disconnect();
  owed = new Map();
}

document.addEventListener("click", yieldToReader, true);
document.addEventListener("book:arrive", arrive);
document.addEventListener("book:leave", leave);
addEventListener("pagehide", leave);
arrive();
