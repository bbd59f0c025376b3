// What counts as a press of a calculator's button: not half of a double tap, but a shortcut key.
const DOUBLE_TAP_MS = 350;

/** Makes a test for the second half of a double tap on buttons that must act `once`. */
export function doubleTaps(root) {
  let lastAt = -Infinity;
  let byFinger = false; // not every browser counts a finger's taps
  root.addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"));
  return ({ target, detail, timeStamp }) => {
    if (!target.closest(".once")) return false;
    if ((detail > 1 || (detail && byFinger)) && timeStamp - lastAt < DOUBLE_TAP_MS) return true;
    lastAt = timeStamp;
    return false;
  };
}

/** On the site the keys work anywhere on the page. A notebook has keys of its own. */
export function attendToShortcuts(root, signal) {
  const press = (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey, isComposing } = event;
    const typing = target.closest?.("input:not([type=radio], [type=checkbox], [type=range]), select, textarea");
    if (typing || repeat || ctrlKey || metaKey || altKey || isComposing) return;
    const controls = [...root.querySelectorAll("[aria-keyshortcuts]:enabled")];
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
