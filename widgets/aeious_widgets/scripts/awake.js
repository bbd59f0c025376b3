// Keeps the screen on, in a browser that can. Plain HTTP has no such lock.

/**
 * Gives a function that is told whether the screen should stay on. A notebook copies this source
 * into the player view, so it uses nothing outside itself.
 */
export function screenKeeper(signal) {
  let [isWanted, lock, settled] = [false, undefined, Promise.resolve()];

  async function settle() {
    const isHeld = lock?.released === false;
    if (isHeld && !isWanted) await lock.release();
    if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock?.request("screen");
  }

  function keepAwake(wanted) {
    isWanted = wanted && !signal?.aborted;
    settled = settled.then(settle).catch(() => {}); // a low battery may refuse, and play goes on
  }

  // A hidden page loses its lock, and Safari gives one only after a tap.
  for (const kind of ["visibilitychange", "click"]) document.addEventListener(kind, () => keepAwake(isWanted), { signal });
  signal?.addEventListener("abort", () => keepAwake(false));
  return keepAwake;
}
