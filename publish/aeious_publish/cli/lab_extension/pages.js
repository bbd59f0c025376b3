// How a page under book/ opens: in the book's type, with Markdown rendered and tagged cells marked.
const PREVIEW = "Markdown Preview";
const MARKED_TAGS = ["how-to-run", "gm-only", "remove-cell"];
const KEPT_BACK = /^---\n(?:(?!---).*\n)*?(?:gm-only: *true|publish: *false)\b/i;

const isPage = (path) => path.startsWith("book/");

export function showPages(app, ToolbarButton) {
  const registry = app.docRegistry;
  // The setting for this is the user's own, and would hold for Markdown outside the book too.
  const usual = registry.defaultWidgetFactory.bind(registry);
  registry.defaultWidgetFactory = (path) =>
    (path && isPage(path) && path.endsWith(".md") && registry.getWidgetFactory(PREVIEW)) || usual(path);

  function extend(factory, dress) {
    registry.addWidgetExtension(factory, {
      createNew(panel, { path }) {
        if (!isPage(path)) return;
        panel.addClass("aeious-page");
        dress(panel);
      },
    });
  }

  extend("Notebook", ({ content }) => {
    markCells(content);
    content.modelContentChanged.connect(markCells);
  });
  extend(PREVIEW, (panel) => {
    const options = { mode: "split-right", ref: panel.id };
    const edit = () => app.commands.execute("docmanager:open", { path: panel.context.path, factory: "Editor", options });
    panel.toolbar.addItem("edit", new ToolbarButton({ label: "Edit this page", onClick: edit }));
    panel.content.node.addEventListener("dblclick", edit);
    const { model } = panel.context;
    const markPage = () => panel.content.toggleClass("aeious-gm-page", KEPT_BACK.test(model.toString()));
    markPage();
    model.contentChanged.connect(markPage, panel);
  });
}

function markCells(notebook) {
  for (const cell of notebook.widgets) {
    const tags = cell.model?.getMetadata("tags") ?? [];
    for (const tag of MARKED_TAGS) cell.toggleClass(`aeious-${tag}`, tags.includes(tag));
  }
  notebook.toggleClass("aeious-gm-page", Boolean(notebook.widgets[0]?.hasClass("aeious-gm-only")));
}
