// What the build tells search beside Pagefind's index, and how two texts' words are compared.
export const { spellings, definitions, houseRules, differences, games } = await (await fetch(new URL("search/words.json", import.meta.url))).json();

export const respelled = (text) => Object.entries(spellings).reduce((so, [from, to]) => so.replaceAll(from, to), text.toLowerCase());

/** With a space at each end, no accents, and no commas within a number. */
export const wordsOf = (text) =>
  ` ${text.normalize("NFD").replace(/\p{M}|(?<=\d),(?=\d{3})/gu, "").match(/[\p{L}\p{N}]+#?/gu)?.join(" ") ?? ""} `;

export const folded = (text) => respelled(wordsOf(text));
