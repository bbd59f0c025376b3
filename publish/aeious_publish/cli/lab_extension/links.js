// Makes a page's links and pictures lead where they do on the site.
const ENDINGS = ["", ".md", ".ipynb"];
const MEDIA = ".aeious-page .myst :is(img, audio, video, source)[src]";
const BY_NAME = ".aeious-by-name"; // Obsidian names a file, and not its folder

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function followLinks(app, whenRun) {
  const { contents, serverSettings } = app.serviceManager;
  const files = new URL("files/", new URL(serverSettings.baseUrl, location)).href;
  const pathOf = (url) => url.startsWith(files) && decodeURIComponent(url.slice(files.length).split(/[?#]/)[0]);
  const panelOf = (element) => [...app.shell.widgets("main")].find(({ node }) => node.contains(element));
  let listing; // one in flight serves all of a page's pictures

  /** jupyterlab-myst leaves an address in HTML as it is, so the browser asks the wrong folder. */
  function addressOf(element, attribute) {
    const page = panelOf(element).context.path.split("/").map(encodeURIComponent).join("/");
    return new URL(element.getAttribute(attribute), files + page).href;
  }

  async function filesUnder(folder) {
    const { content } = await contents.get(folder);
    const found = content.map(({ type, path }) => (type === "directory" ? filesUnder(path) : path));
    return (await Promise.all(found)).flat();
  }

  /** The file at a path, whose ending may be left out. Or else the one that a [[name]] means. */
  async function find(path, element) {
    const page = panelOf(element).context.path;
    if (path.endsWith("/")) return page; // [[#A heading]]
    const all = await (listing ??= filesUnder("book").finally(() => (listing = undefined)));
    const exact = ENDINGS.map((ending) => path + ending).find((file) => all.includes(file));
    if (exact || !element.closest(BY_NAME)) return exact ?? path;
    const folder = page.slice(0, page.lastIndexOf("/"));
    const name = path.slice(folder.length).toLowerCase();
    const named = all.filter((file) => ENDINGS.some((ending) => file.toLowerCase().endsWith(name + ending)));
    return named.find((file) => file.startsWith(`${folder}/`)) ?? named[0] ?? path;
  }

  async function go(path, section) {
    const panel = await app.commands.execute("docmanager:open", { path });
    if (!panel || !section) return;
    await panel.revealed;
    await whenRun(panel); // or its calculators would push the heading away as they appear
    await showSection(panel.content, letters(decodeURIComponent(section)));
  }

  function onClick(event) {
    const link = event.target.closest?.(".aeious-page a[href]:not([download])");
    const isPlace = link?.getAttribute("href").startsWith("#"); // the lab's own to follow
    const path = link && !isPlace && pathOf(addressOf(link, "href"));
    if (!path) return;
    event.preventDefault();
    event.stopPropagation();
    find(path, link).then((found) => go(found, link.hash));
  }

  async function findMedia(target) {
    if (!target.matches?.(MEDIA)) return;
    const path = pathOf(addressOf(target, "src"));
    const address = path && (await contents.getDownloadUrl(await find(path, target)));
    if (!address || address === target.src) return;
    target.src = address;
    target.closest("audio, video")?.load();
  }

  addEventListener("book:go", ({ detail }) => {
    const [page, section] = detail.split("#");
    go(`book/${page}.ipynb`, section);
  });
  addEventListener("click", onClick, { capture: true });
  addEventListener("error", ({ target }) => findMedia(target), { capture: true });
  // A cell is drawn before it joins the page, so its pictures may have failed unheard.
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    const media = added.flatMap((node) => [...(node.querySelectorAll?.(MEDIA) ?? [])]);
    media.filter(({ naturalWidth }) => !naturalWidth).forEach(findMedia);
  }).observe(app.shell.node, { childList: true, subtree: true });
}

/** The site and the lab make different ids from a heading, so only its letters are compared. */
async function showSection(content, wanted) {
  const namesIt = (line) => /^(#+ |\(.+\)=)/.test(line) && letters(line) === wanted;
  const cell = content.widgets?.find(({ model }) => model.type === "markdown" && model.sharedModel.getSource().split("\n").some(namesIt));
  if (cell) {
    content.activeCellIndex = content.widgets.indexOf(cell);
    await content.scrollToCell(cell, "start");
  }
  const headings = (cell ?? content).node.querySelectorAll("h1, h2, h3, h4, h5, h6");
  [...headings].find(({ textContent }) => letters(textContent) === wanted)?.scrollIntoView();
}
