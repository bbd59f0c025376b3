// The frame around a page: the light and dark switch and the search boxes.
const page = document.documentElement;

addEventListener("click", ({ target }) => {
  if (!target.closest(".theme-switch")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  page.dataset.theme = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.theme = page.dataset.theme;
  } catch {} // with storage blocked, the choice lasts for this tab
});

// Sphinx's search script fills only the first search box on its page.
const query = new URLSearchParams(location.search).get("q");
for (const box of document.querySelectorAll("[name=q]")) box.value = query ?? "";
