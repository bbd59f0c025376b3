// Finds the house rules in force. No index can hold a reader's own, so these are read one by one.
import { differences, folded, houseRules } from "./search-words.js";

const EXCERPT = { before: 8, words: 24 };

/** Each is its game, its title and its text. */
function inForce() {
  const own = window.aeiousTable?.rules;
  if (!own) return houseRules;
  // Rules that release 0.2 stored have only their list of changes.
  return own.findable ?? own.changes.map((change) => ["", change, ""]);
}

/** Each has an excerpt in pieces, of which every second one is a match. */
export function findHouseRules(query) {
  const asked = folded(query).trim().split(" ");
  const starts = (text, word) => folded(text).includes(` ${word}`);
  const isMatch = (token) => asked.some((word) => starts(token, word));
  return inForce()
    .filter(([, title, text]) => asked.every((word) => starts(`${title} ${text} house rules`, word)))
    .map(([game, title, text]) => ({ url: differences, game, title, pieces: excerpt(text.split(/\s+/), isMatch) }))
    .sort((a, b) => isMatch(b.title) - isMatch(a.title));
}

function excerpt(tokens, isMatch) {
  const first = tokens.length > EXCERPT.words ? Math.max(0, tokens.findIndex(isMatch) - EXCERPT.before) : 0;
  const pieces = [first ? "…" : ""];
  for (const token of tokens.slice(first, first + EXCERPT.words)) {
    if (isMatch(token)) pieces.push(token, " ");
    else pieces[pieces.length - 1] += `${token} `;
  }
  if (first + EXCERPT.words < tokens.length) pieces[pieces.length - 1] += "…";
  return pieces;
}
