// Obsidian's and GitHub's Markdown: [[links]], ![[pictures]], ==marks==, %% comments %% and callouts.
const PICTURE = /\.(avif|bmp|gif|jpe?g|png|svg|webp)$/i;
const CALLOUT = /^\[!([\w-]+)\]([+-]?)[ \t]*/;
const KINDS = ["attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"];

const span = (name) => ({ type: "span", getAttrs: () => ({ class: name }) });

/** The node that each of our tokens becomes. */
export const NODES = { mark: span("aeious-mark"), by_name: span("aeious-by-name") };

export function obsidian(md) {
  md.block.ruler.before("fence", "comment_block", commentBlock, { alt: ["paragraph"] });
  inline(md, "comment", /%%.*?%%/sy, () => {});
  inline(md, "block_id", /(?<=\s)\^[\w-]+$/y, () => {});
  md.core.ruler.after("inline", "picture_sizes", ({ tokens }) => {
    tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === "image").forEach(takeSize);
  });
  inline(md, "mark", /==(?=[^\s=])(.*?[^\s=])==/sy, mark);
  inline(md, "wikilink", /(!?)\[\[([^[\]|\n]+?)(?:\\?\|([^[\]\n]*))?\]\](?!\()/y, wikilink);
}

function inline(md, name, pattern, push) {
  md.inline.ruler.before("link", name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    const end = pattern.lastIndex;
    if (!match || end > state.posMax) return false;
    if (!silent) push(state, match);
    state.pos = end;
    return true;
  });
}

function mark(state, [, words]) {
  const { pos, posMax } = state;
  state.push("mark_open", "mark", 1);
  [state.pos, state.posMax] = [pos + 2, pos + 2 + words.length];
  state.md.inline.tokenize(state);
  state.posMax = posMax;
  state.push("mark_close", "mark", -1);
}

function wikilink(state, [, embeds, target, words]) {
  const [file, section] = target.split("#").map((part) => part.trim());
  const address = `./${encodeURI(file)}${section ? `#${encodeURIComponent(section)}` : ""}`;
  state.push("by_name_open", "span", 1);
  if (embeds && PICTURE.test(file)) {
    Object.assign(state.push("image", "img", 0), { attrs: [["src", address], ["alt", words ?? file]], content: words ?? "", children: [] });
  } else {
    state.push("link_open", "a", 1).attrs = [["href", address]];
    state.push("text", "", 0).content = words ?? [file, section].filter(Boolean).join(" > ");
    state.push("link_close", "a", -1);
  }
  state.push("by_name_close", "span", -1);
}

/** A picture's words may end in its width: ![map|300](map.png), or ![[map.png|300x200]]. */
function takeSize(image) {
  const width = image.content.match(/(?:^|\|)(\d+)(?:x\d+)?$/)?.[1];
  if (width) image.attrSet("width", `${width}px`);
}

/** A comment that opens a line may go on over several paragraphs. */
function commentBlock(state, first, end, silent) {
  const line = (number) => state.src.slice(state.bMarks[number] + state.tShift[number], state.eMarks[number]);
  if (!line(first).startsWith("%%") || line(first).includes("%%", 2)) return false;
  let last = first + 1;
  while (last < end && !line(last).includes("%%")) last++;
  if (!silent) state.line = Math.min(last + 1, end);
  return true;
}

/** Turns each quotation that opens with [!kind] into an admonition. */
export function makeCallouts(node) {
  node.children?.forEach(makeCallouts);
  const paragraph = node.type === "blockquote" && node.children[0];
  const opening = paragraph?.children?.[0];
  const match = opening?.type === "text" && opening.value.match(CALLOUT);
  if (!match) return node;
  const [kind, fold] = [match[1].toLowerCase(), match[2]];
  opening.value = opening.value.slice(match[0].length);
  const title = takeFirstLine(paragraph.children);
  const usual = kind === "gm" ? "For the GM" : kind[0].toUpperCase() + kind.slice(1);
  const heading = { type: "admonitionTitle", children: title.length ? title : [{ type: "text", value: usual }] };
  return Object.assign(node, {
    type: "admonition",
    kind: KINDS.includes(kind) ? kind : "note",
    class: [kind === "gm" && "gm-only", fold && "dropdown"].filter(Boolean).join(" "),
    open: fold === "+",
    children: [heading, ...node.children.slice(paragraph.children.length ? 0 : 1)],
  });
}

function takeFirstLine(words) {
  const line = [];
  while (words.length) {
    const word = words.shift();
    if (word.type === "break") break;
    if (word.type === "text" && word.value.includes("\n")) {
      const [before, ...after] = word.value.split("\n");
      line.push({ type: "text", value: before });
      words.unshift({ type: "text", value: after.join("\n") });
      break;
    }
    line.push(word);
  }
  return line.filter(({ value }) => value !== "");
}
