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
