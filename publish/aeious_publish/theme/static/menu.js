// The menu as a drawer on a narrow screen. Its scrim takes the tap that closes it.
const menu = () => document.querySelector("#menu");
const opener = () => document.querySelector(".masthead .menu-button");
let lastTop = 0;

/** The menu may be longer than a screen, so keep this page's place in it in view. */
function showPlace() {
  menu().querySelector("a.current")?.closest("details")?.setAttribute("open", "");
  menu().scrollTop = lastTop;
  const place = menu().querySelector("a.current")?.offsetTop;
  const inView = place > lastTop && place < lastTop + menu().clientHeight - 44;
  if (place && !inView) menu().scrollTop = place - innerHeight / 2;
}

function setOpen(open) {
  if (menu().classList.contains("open") === open) return;
  if (open) document.dispatchEvent(new Event("book:menu"));
  menu().classList.toggle("open", open);
  opener().setAttribute("aria-expanded", open);
  for (const behind of document.querySelectorAll(".skip, .masthead, .rules-notice, main, footer")) behind.inert = open;
  (open ? menu().querySelector(".menu-button") : opener()).focus({ preventScroll: true });
  showPlace();
}

function press(event) {
  const control = event.target.closest(".menu-button, .scrim");
  if (!control) return;
  event.preventDefault();
  setOpen(control === opener());
}

function arrive() {
  opener().setAttribute("aria-expanded", false);
  showPlace();
}

document.addEventListener("click", press);
document.addEventListener("keydown", (event) => {
  if (event.key === " ") press(event);
  if (event.key === "Escape") setOpen(false);
});
document.addEventListener("book:arrive", arrive);
document.addEventListener("book:jump", () => setOpen(false));
document.addEventListener("book:leave", () => {
  lastTop = menu().scrollTop;
  setOpen(false);
});
addEventListener("pagehide", () => setOpen(false));
addEventListener("resize", () => opener().offsetWidth || setOpen(false));
arrive();
