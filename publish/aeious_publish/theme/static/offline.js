// Saves the book for use with no network, and moves the reader on when it is republished.
const workers = navigator.serviceWorker; // absent on plain http
const RETRY = { tries: 3, ms: 4000 };
let status = "";
let touched = false;

function report(news) {
  document.querySelector(".offline").textContent = status = news;
}

function onAnswer({ data: { edition, holdsPage } }) {
  if (edition === document.documentElement.dataset.edition) {
    report("The whole book is saved on this device, and works offline.");
  } else if (holdsPage && !touched) {
    location.reload();
  } else if (holdsPage) {
    document.querySelector(".republished").hidden = false;
  }
}

function onFailure() {
  report(status || "The book could not be saved for offline use. Reload to try again.");
}

/** While a site is being republished, the worker's own script may be missing, or any file. */
async function install(tries) {
  const failed = () => {
    onFailure();
    if (tries > 1) setTimeout(() => install(tries - 1), RETRY.ms);
  };
  const registration = await workers.register(new URL("../sw.js", import.meta.url)).catch(failed);
  // Registering succeeds before the files are fetched. A worker that misses one is discarded.
  registration?.installing?.addEventListener("statechange", ({ target }) => {
    if (target.state === "redundant") failed();
  });
}

/** Waits for the calculators, whose downloads come first and are then not made twice. */
async function register() {
  const loading = () => document.querySelector("[data-state=static], [data-state=loading]");
  do await new Promise((resolve) => setTimeout(resolve, 500));
  while (loading());
  await install(RETRY.tries);
  // A book on a home screen may stay open for weeks, and following a link loads no new document.
  for (const kind of ["visibilitychange", "book:arrive"]) {
    document.addEventListener(kind, () => workers.getRegistration().then((found) => found?.update()).catch(() => {}));
  }
}

if (workers) {
  for (const kind of ["pointerdown", "keydown", "input"]) {
    addEventListener(kind, () => (touched = true), { capture: true });
  }
  document.addEventListener("book:arrive", () => {
    touched = false;
    report(status);
  });
  const ask = () => workers.controller?.postMessage("edition");
  workers.onmessage = onAnswer;
  workers.oncontrollerchange = ask;
  document.querySelector(".republished button").onclick = () => location.reload();
  ask();
  register().catch(onFailure);
}
