// Tells Paged.js where a page of columns is full. It would find out by nesting them in columns of its
// own, which only Chromium can do. Here they are given the page's height, and spill over to its right.
const LEAST_UNDER_AN_OPENING = 130; // pixels, about seven lines
const CHARACTERS_BETWEEN_LOOKS = 1500;
const BOXES = ".kept, .on-page, .callout, .stated, .ready-made, table, p, li";
const TALLEST_BOX = 0.7; // of a page: a taller one may break, or it would leave too big a gap

/** Its `onOverflow` hook: gives the range for later pages, null if all fits, or nothing to leave it to Paged.js. */
export function overflowOfColumns(_, rendered, bounds, layout) {
  const bodies = rendered.querySelectorAll(".in-columns");
  if (!bodies.length) return undefined;
  rendered.parentElement.style.setProperty("columns", "auto", "important");
  for (const body of bodies) {
    const room = bounds.bottom - body.getBoundingClientRect().top;
    const part = body.closest(".part");
    const canWait = Boolean(part.previousElementSibling);
    if (canWait && room < LEAST_UNDER_AN_OPENING) return restFrom(part, rendered);
    body.style.maxHeight = `${room}px`;
    if (body.getBoundingClientRect().height < room - 1) continue;
    const pieces = piecesOf(body);
    const boxes = [...body.querySelectorAll(BOXES)];
    for (const box of boxes) if (heightOf(box) > TALLEST_BOX * bounds.height) box.style.setProperty("break-inside", "auto", "important");
    const torn = boxes.find((box) => isTorn(box) && (canWait || !box.contains(pieces[0])));
    const isOutside = ({ left, bottom }) => left > bounds.right || bottom > bounds.bottom + 2;
    const spilt = pieces.find((piece) => torn?.contains(piece) || boxesOf(piece).some(isOutside));
    if (!spilt) continue;
    const around = ancestry(spilt, body);
    const whole = around.find((one) => isUnbreakable(one) && (canWait || !one.contains(pieces[0])));
    if (whole?.contains(pieces[0])) return restFrom(part, rendered);
    const before = pieces[pieces.findIndex((piece) => (whole ?? spilt).contains(piece)) - 1];
    const rest = restFrom(around.find((one) => !one.contains(before ?? spilt)) ?? spilt, rendered);
    // A very long paragraph breaks between its lines.
    const offset = !whole && spilt.data && layout.textBreak(spilt, bounds.left, bounds.right + 1, bounds.top, Infinity);
    if (offset) rest.setStart(spilt, offset);
    return rest;
  }
  layout.maxChars += CHARACTERS_BETWEEN_LOOKS; // or it would ask again after every element
  return null;
}

const isUnbreakable = (node) => node.nodeType === Node.ELEMENT_NODE && getComputedStyle(node).breakInside === "avoid";

/** A browser breaks even an unbreakable box if it is taller than the columns. */
function isTorn(box) {
  const lefts = piecesOf(box).flatMap(boxesOf).map(({ left }) => left);
  return isUnbreakable(box) && Math.max(...lefts) - Math.min(...lefts) > box.clientWidth;
}

/** By its text in each column, since browsers disagree about the box itself. */
function heightOf(box) {
  const lines = piecesOf(box).flatMap(boxesOf);
  const start = Math.min(...lines.map(({ left }) => left));
  const columns = [lines.filter(({ left }) => left - start <= box.clientWidth), lines.filter(({ left }) => left - start > box.clientWidth)];
  const span = (column) => Math.max(...column.map(({ bottom }) => bottom)) - Math.min(...column.map(({ top }) => top));
  return columns.filter(({ length }) => length).reduce((sum, column) => sum + span(column), 0);
}

/** The runs of text and the pictures, in order. */
function piecesOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? [node] : [];
  return ["svg", "img"].includes(node.localName) ? [node] : [...node.childNodes].flatMap(piecesOf);
}

function boxesOf(node) {
  const range = node.ownerDocument.createRange();
  range.selectNode(node);
  return [...range.getClientRects()];
}

/** From just inside `outer` down to the node itself. */
const ancestry = (node, outer) => (node === outer ? [] : [...ancestry(node.parentNode, outer), node]);

function restFrom(node, rendered) {
  const range = node.ownerDocument.createRange();
  range.setStartBefore(node);
  range.setEndAfter(rendered.lastChild);
  return range;
}
