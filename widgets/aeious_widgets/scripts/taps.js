// What counts as a press of a calculator's button (not half of a double tap, but a shortcut key), and what a drag does.
const DOUBLE_TAP_MS = 400;
const FINGER_PIXELS = 32; // how far apart the halves of a double tap may land

let lastPress;
let byFinger = false; // not every browser counts a finger's taps

/**
 * The second half of a double tap on a button does nothing, whatever has come under the finger by
 * then: another button, a box, a link or the next page. Only a button that `repeats` takes it.
 */
export function attendToDoubleTaps(root) {
  root.addEventListener("click", notePress, true);
  // These outlive the calculator, and adding them again does nothing.
  addEventListener("pointerdown", notePointer, true);
  for (const kind of ["mousedown", "click"]) addEventListener(kind, dropSecondHalf, true);
}

function notePointer({ pointerType }) {
  byFinger = pointerType !== "mouse";
}

function notePress({ target, detail, timeStamp, clientX, clientY }) {
  const button = target.closest("button");
  if (button && detail) lastPress = { button, timeStamp, clientX, clientY }; // a key has no detail
}

function dropSecondHalf(event) {
  if (!lastPress || !event.detail || event.timeStamp - lastPress.timeStamp > DOUBLE_TAP_MS) return;
  const isSameButton = event.composedPath().includes(lastPress.button);
  if (isSameButton && lastPress.button.matches(".repeats")) return;
  const apart = Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY);
  if (byFinger ? isSameButton || apart < FINGER_PIXELS : event.detail > 1) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** On the site the keys work anywhere on the page. A notebook has keys of its own. */
export function attendToShortcuts(root, signal) {
  const press = (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey, isComposing } = event;
    const typing = target.closest?.("input:not([type=radio], [type=checkbox], [type=range]), select, textarea");
    if (typing || repeat || ctrlKey || metaKey || altKey || isComposing) return;
    const inFront = root.querySelector(".takes-keys") ?? root; // such as a panel over the fight
    const controls = [...inFront.querySelectorAll("[aria-keyshortcuts]:enabled")];
    const control = controls.find((one) => one.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase());
    if (!control || control.closest("[inert]")) return;
    event.preventDefault();
    if (control.matches("button, [type=checkbox]")) control.click();
    else control.focus();
  };
  root.getRootNode().addEventListener("keydown", press, { signal });
}

const PIXELS_A_STEP = 6;

/** A number in a sentence can be dragged sideways. A tap with no drag is for typing. */
export function attendToDrags(root, step) {
  root.addEventListener("pointerdown", ({ target: box, clientX, pointerId }) => {
    if (!box.matches(".sentence [data-number]") || box.matches(":focus") || box.matches(":disabled")) return;
    const drag = new AbortController();
    const options = { signal: drag.signal };
    let [from, moved] = [clientX, false];
    const onMove = ({ clientX: now }) => {
      const steps = Math.trunc((now - from) / PIXELS_A_STEP);
      if (!steps) return;
      [from, moved] = [from + steps * PIXELS_A_STEP, true];
      step(box, steps);
    };
    const onEnd = ({ type }) => {
      drag.abort();
      if (moved || type !== "pointerup") return;
      box.focus();
      box.select();
    };
    box.setPointerCapture(pointerId);
    box.addEventListener("mousedown", (event) => event.preventDefault(), options); // no text is selected
    box.addEventListener("pointermove", onMove, options);
    for (const kind of ["pointerup", "pointercancel"]) box.addEventListener(kind, onEnd, options);
  });
}

/** While a slider is held, the calculator may grow but not shrink, so the page below it stays still. */
export function holdHeightInDrags(root) {
  root.addEventListener("input", ({ target }) => {
    if (target.type === "range") root.style.minHeight = getComputedStyle(root).height;
  });
  // A slider that is let go where it began fires no change.
  for (const kind of ["change", "pointerup", "pointercancel"]) {
    root.addEventListener(kind, () => (root.style.minHeight = ""));
  }
}
