"""Opening pages in a running JupyterLab."""

from playwright.sync_api import expect

_OPEN = """async (path) => {
    const { commands, serviceManager, shell } = window.jupyterapp;
    for (const open of [...shell.widgets("main")]) open.dispose();
    await serviceManager.sessions.shutdownAll();
    await commands.execute("docmanager:open", { path });
}"""
_MARK_FRONT = """() => void jupyterapp.shell.currentChanged.connect((_, { oldValue, newValue }) => {
    oldValue?.removeClass("in-front");
    newValue?.addClass("in-front");
})"""
_SHOW = """async (path) => void (await jupyterapp.commands.execute("docmanager:open", { path }))"""


class Lab:
    def __init__(self, page, origin, token, folder):
        self.page, self.origin, self.token, self.folder = page, origin, token, folder
        page.goto(f"{origin}/lab{token}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)", timeout=90_000)
        page.evaluate(_MARK_FRONT)
        self.front = page.locator(".in-front")

    def show(self, path):
        """Brings a file to the front, as a double click does, and leaves the others open."""
        self.page.evaluate(_SHOW, path)
        return self.front

    def open(self, name, *, runs=True):
        """The notebook, in a new kernel, with every other closed."""
        self.page.evaluate(_OPEN, f"book/{name}.ipynb")
        notebook = self.page.locator(".jp-NotebookPanel")
        if runs:
            expect(notebook).to_have_attribute("aria-busy", "false", timeout=60_000)
        else:
            expect(self.page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
        return notebook
