// One game at a time. On <html>, data-game is the game that the reader chose, and data-shown-game
// is the one in the menu: this page's own, or else the chosen one, or else the last that was read.
const KEY = `aeious:${new URL("..", import.meta.url).pathname}:game`; // layout.html reads it
const DOUBLE_TAP_MS = 400; // nothing moves under a finger before this
const { dataset } = document.documentElement;
const pagesGame = () => document.querySelector("#menu").dataset.pagesGame;

function show(game) {
  if (game) dataset.shownGame = game;
  for (const button of document.querySelectorAll("[data-choose]")) {
    const inMenu = button.closest("#menu");
    button.setAttribute("role", "button"); // with no script, it is a link to the game
    button.setAttribute("aria-pressed", button.dataset.choose === (inMenu ? dataset.shownGame : dataset.game));
  }
}

const showForPage = () => show(pagesGame() || dataset.game);

function choose(game) {
  dataset.game = game;
  try {
    localStorage[KEY] = game;
  } catch {} // with storage blocked, the choice lasts until a reload
  show(game);
  document.dispatchEvent(new Event("book:game"));
}

function readChoice() {
  try {
    if (dataset.games.split(" ").includes(localStorage[KEY])) dataset.game = localStorage[KEY];
  } catch {}
  showForPage();
}

function press(event) {
  const button = event.target.closest("[data-choose]");
  if (!button || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  choose(button.dataset.choose);
  const cover = button.closest(".game-choice");
  if (cover) setTimeout(() => showWaysIn(cover), DOUBLE_TAP_MS);
}

/** On a phone, what the choice leads to may be below the screen. */
function showWaysIn(cover) {
  const ways = document.querySelector(`.ways-in[data-game="${dataset.game}"]`);
  if (!cover.isConnected || !(ways?.getBoundingClientRect().bottom > innerHeight)) return;
  cover.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
}

document.addEventListener("click", (event) => {
  const game = event.target.closest(".ways-in a")?.closest("[data-game]").dataset.game;
  if (game) choose(game);
  else press(event);
});
document.addEventListener("keydown", (event) => event.key === " " && press(event));
for (const kind of ["book:arrive", "book:menu"]) document.addEventListener(kind, showForPage);
addEventListener("storage", ({ key }) => key === KEY && readChoice());
addEventListener("pageshow", ({ persisted }) => persisted && readChoice());
showForPage();
