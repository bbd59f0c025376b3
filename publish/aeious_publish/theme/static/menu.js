// The menu as a drawer on a narrow screen. Its scrim takes the tap that closes it.
const menu = document.querySelector("#menu");
const opener = document.querySelector(".masthead .menu-button");
const closer = menu.querySelector(".menu-button");

// The menu is longer than a screen, so bring this page's place in it into view.
const centre = () => (menu.scrollTop = menu.querySelector("a.current")?.offsetTop - innerHeight / 2);

function setOpen(open) {
  if (menu.classList.contains("open") === open) return;
  menu.classList.toggle("open", open);
  opener.setAttribute("aria-expanded", open);
  for (const behind of document.querySelectorAll(".skip, .masthead, main, footer")) behind.inert = open;
  (open ? closer : opener).focus({ preventScroll: true });
  centre();
}

for (const control of [opener, closer, document.querySelector(".scrim")]) {
  const press = (event) => {
    event.preventDefault();
    setOpen(control === opener);
  };
  control.addEventListener("click", press);
  control.addEventListener("keydown", (event) => event.key === " " && press(event));
}
addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
addEventListener("pagehide", () => setOpen(false));
addEventListener("resize", () => opener.offsetWidth || setOpen(false));
opener.setAttribute("aria-expanded", false);
centre();
