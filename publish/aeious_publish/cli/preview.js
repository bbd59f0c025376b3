// `aeious serve` adds this to each page that it sends. It shows how the build is going, and loads
// the new one. It is no part of a built site, and brings its own styles in case there is none yet.
(() => {
  const { status, build: shown } = document.currentScript.dataset;
  const panel = document.createElement("details");
  const headline = panel.appendChild(document.createElement("summary"));
  const log = panel.appendChild(document.createElement("pre"));
  panel.id = "build-status";
  panel.hidden = true;
  panel.setAttribute("aria-live", "polite");
  panel.style.cssText = `position: fixed; z-index: 99; inset: auto .75rem .75rem; max-width: 60rem;
    margin: 0 auto; padding: .6rem 1rem; border: 2px solid var(--accent, firebrick);
    border-radius: 12px; background: var(--card, Canvas); box-shadow: 0 4px 18px #0004;
    font: 600 1rem / 1.4 system-ui, sans-serif`;
  log.style.cssText = `max-height: 50vh; margin: .5rem 0 0; overflow: auto; white-space: pre-wrap;
    overflow-wrap: anywhere; font: .8rem / 1.4 ui-monospace, monospace`;
  document.body.append(panel);

  function show({ building, error }) {
    const failed = `The build failed.${shown ? " This is the last good one." : ""}`;
    // With saves waiting, the next build starts at once, so the last one's error stays on show.
    const news = building ? `Building...${error && " The build before it failed."}` : error && failed;
    if (headline.textContent === news && log.textContent === error) return;
    headline.textContent = news;
    log.textContent = error;
    panel.hidden = !news;
    panel.open = Boolean(error);
  }

  // The service worker would answer with the build that it has saved. The new page starts another.
  async function loadNewBuild() {
    await (await navigator.serviceWorker?.getRegistration())?.unregister();
    location.reload();
  }

  // A draft's page need not load again when search and the printed book follow.
  function isAsDrafted({ drafted }) {
    const page = decodeURIComponent(location.pathname).slice(1) || "index.html";
    return drafted[shown]?.includes(page);
  }

  async function ask() {
    const now = await fetch(status)
      .then((response) => response.json())
      .catch(() => ({ building: false, error: "", build: shown })); // the command has stopped
    if (now.build !== shown && !isAsDrafted(now)) return loadNewBuild();
    show(now);
    setTimeout(ask, now.building ? 50 : 200);
  }
  ask();
})();
