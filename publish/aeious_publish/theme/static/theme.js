// The switch between light and dark, and the Print buttons.
const KEY = `aeious:${new URL("..", import.meta.url).pathname}:theme`; // layout.html reads it
const page = document.documentElement;

addEventListener("click", ({ target }) => {
  if (!target.closest(".theme-switch")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  page.dataset.theme = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage[KEY] = page.dataset.theme;
  } catch {} // with storage blocked, the choice lasts for this tab
});

// A home-screen app has no browser menu to print from.
addEventListener("click", ({ target }) => target.closest(".print-button") && print());
