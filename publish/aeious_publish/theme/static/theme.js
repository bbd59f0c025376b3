// The frame around a page: the light and dark switch, the search boxes and the menu.
const page = document.documentElement;

document.querySelector(".theme-switch").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  page.dataset.theme = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.theme = page.dataset.theme;
  } catch {} // with storage blocked, the choice lasts for this page
});

// Sphinx's search script fills only the first search box on its page.
const query = new URLSearchParams(location.search).get("q");
for (const box of document.querySelectorAll("[name=q]")) box.value = query ?? "";

// The menu is longer than a screen, so bring this page's place in it into view.
const menu = document.querySelector("#menu");
const centre = () => (menu.scrollTop = menu.querySelector("a.current")?.offsetTop - innerHeight / 2);
menu.addEventListener("toggle", centre);
centre();
