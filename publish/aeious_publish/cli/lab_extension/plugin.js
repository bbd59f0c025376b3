// A prebuilt JupyterLab extension that needs no bundler. It runs the edition's own pages when they
// are opened, and again when they come to the front under a rules file that has changed.
(() => {
  const NAME = "aeious-lab";
  const stylesheet = new URL("pages.css", document.currentScript.src);
  const { pages, rulesFile } = JSON.parse(document.querySelector("#jupyter-config-data").text).aeious;
  const rulesAtLastRun = new WeakMap();
  let shared;

  async function library(name) {
    const [offer] = Object.values(shared[name]);
    return (await offer.get())();
  }

  async function run(app, panel) {
    const file = await app.serviceManager.contents.get(rulesFile, { content: false }).catch(() => ({}));
    const rules = file.last_modified ?? "none";
    if (rulesAtLastRun.get(panel) === rules) return;
    rulesAtLastRun.set(panel, rules);
    panel.node.setAttribute("aria-busy", true);
    await Promise.all([panel.context.ready, panel.sessionContext.ready, panel.revealed]);
    const { content: notebook, model, sessionContext } = panel;
    const sources = () => notebook.widgets.map((cell) => cell.model.sharedModel.getSource()).join("\0");
    const saved = !model.dirty && sources();
    panel.addClass("aeious-page");
    for (const cell of notebook.widgets) {
      if (cell.model.getMetadata("tags")?.includes("how-to-run")) cell.addClass("aeious-hint");
    }
    // Unlike Run All, this leaves the reader at the top of the page.
    const { NotebookActions } = await library("@jupyterlab/notebook");
    await NotebookActions.runCells(notebook, notebook.widgets, sessionContext);
    await sessionContext.session?.kernel?.requestKernelInfo(); // the last {eval} is answered by now
    if (saved === sources()) model.dirty = false; // reading a page is no reason to save it
    panel.node.setAttribute("aria-busy", false);
  }

  function activate(app) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesheet });
    document.head.append(link);
    addEventListener("book:go", ({ detail }) => app.commands.execute("docmanager:open", { path: `book/${detail}.ipynb` }));
    const attend = (panel) => pages.includes(panel?.context?.path) && panel.content?.widgets && run(app, panel);
    app.restored.then(() => {
      app.shell.currentChanged.connect((_, { newValue }) => attend(newValue));
      attend(app.shell.currentWidget);
    });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: { id: `${NAME}:pages`, autoStart: true, activate } }),
  };
})();
