// The whole book's page: the choice of game, which the address keeps, and the cover's title.
const book = () => document.querySelector("main.whole-book");

function draw() {
  const main = book();
  if (!main) return;
  const menu = main.querySelector("select[name=game]");
  const wanted = new URLSearchParams(location.search).get("game");
  const game = [...(menu?.options ?? [])].some(({ value }) => value === wanted) ? wanted : "";
  if (menu) menu.value = game;
  for (const one of main.querySelectorAll("[data-game], [class*=tag_needs-]")) {
    const needs = one.dataset.game ?? one.className.match(/tag_needs-(\w+)/)[1];
    one.hidden = Boolean(game) && needs !== game;
  }
  main.querySelector(".cover h1").textContent = document.querySelector(".brand span").textContent;
  // What Python has drawn again under a reader's rules was written for a page of its own.
  for (const fold of main.querySelectorAll("details")) fold.open = true;
  for (const link of main.querySelectorAll(".part a:is([href], [data-href])")) {
    const address = (link.dataset.href ??= link.getAttribute("href"));
    const target = address.startsWith("#") && document.getElementById(address.slice(1));
    if (/^\w+:/.test(address) || (target && !target.closest("[hidden]"))) link.href = address;
    else link.removeAttribute("href");
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".print-choice select")) return;
  history.replaceState(history.state, "", location.pathname + (target.value && `?game=${target.value}`));
  draw();
});
document.addEventListener("click", ({ target }) => target.matches(".print-choice button") && print());
for (const kind of ["book:arrive", "book:rules", "book:followed"]) document.addEventListener(kind, draw);
draw();
