// Runs the edition's own pages when they are opened, and again under new rules or a new kernel.
const { pages } = JSON.parse(document.querySelector("#jupyter-config-data").text).aeious;

/** Gives a function that brings a document up to date, and waits until it is. */
export function runPages(app, library) {
  const rulesAtLastRun = new WeakMap();
  const lastTurn = new WeakMap();

  async function rulesVersion() {
    const { ServerConnection } = await library("@jupyterlab/services");
    const settings = app.serviceManager.serverSettings;
    const reply = await ServerConnection.makeRequest(`${settings.baseUrl}aeious/rules`, { cache: "no-store" }, settings);
    return (await reply.json()).version;
  }

  async function runIfOutdated(panel) {
    const rules = await rulesVersion();
    if (rulesAtLastRun.get(panel) === rules || panel.isDisposed) return;
    rulesAtLastRun.set(panel, rules);
    panel.node.setAttribute("aria-busy", true);
    try {
      await run(panel, await library("@jupyterlab/notebook"));
    } finally {
      panel.node.setAttribute("aria-busy", false);
    }
  }

  function reviveWithKernel(panel) {
    let isDead = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      // A page whose own run killed the kernel would kill the next one too.
      if (status === "autorestarting") isDead ||= panel.node.getAttribute("aria-busy") !== "true";
      if (status === "restarting") isDead = true;
      if (status !== "idle" || !isDead) return;
      isDead = false;
      rulesAtLastRun.delete(panel);
      if (panel.isVisible) attend(panel);
    });
    panel.sessionContext.kernelChanged.connect((_, { oldValue }) => (isDead ||= Boolean(oldValue)));
  }

  function attend(panel) {
    if (!pages.includes(panel?.context?.path) || !panel.content?.widgets) return undefined;
    if (!lastTurn.has(panel)) reviveWithKernel(panel);
    const turn = Promise.resolve(lastTurn.get(panel)).then(() => runIfOutdated(panel)).catch(console.error);
    lastTurn.set(panel, turn);
    return turn;
  }

  /** The one in use is left alone: it made the change, and shows it. */
  function attendOthersInSight() {
    for (const panel of app.shell.widgets("main")) {
      if (panel.isVisible && panel !== app.shell.currentWidget) attend(panel);
    }
  }

  app.restored.then(() => {
    app.shell.currentChanged.connect((_, { newValue }) => attend(newValue));
    app.serviceManager.contents.fileChanged.connect(attendOthersInSight);
    new BroadcastChannel("aeious-table").addEventListener("message", attendOthersInSight);
    attend(app.shell.currentWidget);
    attendOthersInSight();
  });
  return attend;
}

async function run(panel, { NotebookActions }) {
  await Promise.all([panel.context.ready, panel.sessionContext.ready, panel.revealed]);
  const { content: notebook, model, sessionContext } = panel;
  const sources = () => notebook.widgets.map((cell) => cell.model.sharedModel.getSource()).join("\0");
  const saved = !model.dirty && sources();
  panel.addClass("aeious-running");
  // Unlike Run All, this leaves the reader where they are.
  await NotebookActions.runCells(notebook, notebook.widgets, sessionContext);
  await sessionContext.session?.kernel?.requestKernelInfo(); // the last {eval} is answered by now
  if (saved === sources()) model.dirty = false; // reading a page is no reason to save it
}
