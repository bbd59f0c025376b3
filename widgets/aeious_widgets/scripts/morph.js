// Puts Python's HTML into the page without disturbing what the reader is doing. It is our own
// because JupyterLab runs it too, where nothing is fetched with npm.

const CALLING = ".comes-into-view"; // such as a question, which may appear off the screen
const TYPING = "input, textarea, [contenteditable]";
const ASKING = ".takes-focus input"; // a box that must be answered before anything else

/**
 * `edited` holds controls whose value may differ from their HTML. Those that `isHeld` keep the
 * reader's value. Folds keep their state unless `unfold` is set. `menus` is a LongMenus.
 */
export function morph(body, html, { edited = new Set(), isHeld = () => false, unfold, menus } = {}) {
  const held = [...edited].filter(isHeld);
  const holds = (control) => held.some((one) => one === control || (one.name && one.name === control.name));

  function update(old, fresh) {
    if (old.isEqualNode(fresh) && ![...edited].some((control) => old.contains(control))) return;
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
    const isControl = old.matches("input, select, textarea");
    if (isControl && holds(old)) return copyAttributes(old, fresh, ["value", "checked", "data-options"]);
    const hasOptions = old.dataset?.options && old.dataset.options === fresh.dataset.options;
    const { value, checked } = fresh.dataset?.options ? fresh.dataset : fresh;
    const keepsFold = old.localName === "details" && !(unfold && fresh.open);
    copyAttributes(old, fresh, keepsFold ? ["open"] : []);
    if (!hasOptions) updateChildren(old, fresh, update);
    if (!isControl || old.type === "file") return;
    if (old.value !== value) old.value = value; // or the caret would jump
    if (checked !== undefined) old.checked = checked;
  }

  const parsed = Object.assign(document.createElement("template"), { innerHTML: html });
  const page = body.getRootNode();
  const focused = page.activeElement;
  const seen = [...body.querySelectorAll(CALLING)];
  const asked = body.querySelector(ASKING);
  menus?.learn(parsed.content);
  updateChildren(body, parsed.content, update);
  menus?.fill(body);
  const calling = [...body.querySelectorAll(CALLING)].find((one) => !seen.includes(one));
  if (calling) bringIntoView(calling);
  if (focused?.id && page.activeElement !== focused) {
    page.getElementById(focused.id)?.focus({ preventScroll: true });
  }
  // A question that another tab has raised must not take the keys from someone who is typing elsewhere.
  const isTypingElsewhere = (focused ?? document.activeElement)?.matches(TYPING) && !body.contains(focused);
  if (!asked && !isTypingElsewhere) body.querySelector(ASKING)?.focus();
  if (asked && focused === asked && !asked.isConnected) body.querySelector(".returns-focus")?.focus({ preventScroll: true });
  for (const control of edited) {
    if (!held.includes(control) || !control.isConnected) edited.delete(control);
  }
}

function bringIntoView(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: "nearest" });
}

function copyAttributes(old, fresh, kept) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) old.setAttribute(name, value);
  }
}

/** A wrapper with no id goes by the first one inside it. */
function identity(node) {
  const id = node.id || node.querySelector?.("[id]")?.id;
  return id && `${node.nodeName} ${node.id ? "is" : "holds"} ${id}`;
}

/** Pairs the children by identity, and then the nameless ones in order. */
function updateChildren(parent, freshParent, update) {
  const spare = new Set(parent.childNodes);
  const claim = (old) => (spare.delete(old) ? old : undefined);
  const known = new Map([...spare].map((old) => [identity(old), old]));
  const pairs = [...freshParent.childNodes].map((fresh) => {
    const name = identity(fresh);
    return { fresh, old: name && claim(known.get(name)) };
  });
  for (const pair of pairs.filter(({ fresh, old }) => !old && !fresh.id)) {
    for (const old of spare) {
      if (old.nodeName === pair.fresh.nodeName && !old.id && (pair.old = claim(old))) break;
    }
  }
  spare.forEach((old) => old.remove());
  let next = parent.firstChild;
  for (const { fresh, old } of pairs) {
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old || fresh, next);
    if (old) update(old, fresh);
  }
}
