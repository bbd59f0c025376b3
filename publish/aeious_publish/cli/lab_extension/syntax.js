// Teaches jupyterlab-myst's parser to read Markdown as the site does.
import { NODES, makeCallouts, obsidian } from "./obsidian.js";

/** The myst-parser module, with our syntax in it. */
export function withBookSyntax(parser) {
  // It makes a markdown-it for each text and takes no plugins, so each gets ours as it starts.
  const markdownIt = Object.getPrototypeOf(parser.createTokenizer());
  const [{ parse }, taught] = [markdownIt, new WeakSet()];
  markdownIt.parse = function (...given) {
    if (!taught.has(this)) taught.add(this.use(asSphinxReads).use(obsidian));
    return parse.apply(this, given);
  };
  const ours = { extensions: { citations: false, strikethrough: true }, mdast: { handlers: NODES } };
  return { ...parser, mystParse: (text, options) => makeCallouts(parser.mystParse(text, { ...options, ...ours })) };
}

function asSphinxReads(md) {
  md.linkify.set({ fuzzyLink: false }); // "rules.py" is a file
  md.inline.ruler.before("math_inline", "money", money);
  md.core.ruler.after("block", "respell", ({ tokens }) => tokens.filter(({ type }) => type === "fence").forEach(respell));
}

/** A dollar sign opens no formula if a digit comes before it, or after the one that would close. */
function money(state, silent) {
  const { src, pos } = state;
  if (src[pos] !== "$" || src[pos + 1] === "$") return false;
  if (!/\d/.test(src[pos - 1]) && !/^(\\.|[^\\$])*\$\d/s.test(src.slice(pos + 1))) return false;
  if (!silent) state.pending += "$";
  state.pos++;
  return true;
}

/** Gives each of Sphinx's directives the spelling that the lab knows. */
function respell(fence) {
  const [name, ...title] = fence.info.trim().split(" ");
  if (name === "mermaid") fence.info = "{mermaid}";
  if (name === "{glossary}") fence.content = definitionList(fence.content);
  if (name === "{toggle}") {
    fence.info = `{dropdown} ${title.join(" ") || "Click to show"}`;
    fence.content = fence.content.replace(/^:show:/, ":open:");
  }
  if (name === "{bibliography}") {
    fence.info = "{admonition} Bibliography";
    fence.content = "The built site lists the sources here.";
  }
}

/** Sphinx's glossary has an entry's terms on a line each, and then its indented definition. */
function definitionList(glossary) {
  return glossary
    .replace(/^:\w+:.*\n/gm, "")
    .replace(/((?:^\S.*\n)+)[ \t]+/gm, (_, terms) => `\n${terms.trim().replaceAll("\n", ", ")}\n: `);
}
