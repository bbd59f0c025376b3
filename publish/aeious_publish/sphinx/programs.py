"""Records each page's cells and `{eval}` expressions, and marks where their results stand.

The browser runs this program again under a reader's rules, and to bring a cell's widgets to life.
"""

import json
import re
from ast import literal_eval
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docutils import nodes
from myst_nb.core.execute import inline
from myst_nb.ext.eval import EvalDirectiveAny, EvalRoleAny
from sphinx.application import Sphinx
from sphinx.util import logging

from aeious import Ruleset
from aeious.settings.house_rules import write_rules
from aeious_publish.runtime.bundle import Runtime, bytecode_cache
from aeious_publish.runtime.npm import NODE_FILES, node_modules, run
from aeious_publish.secrets.code import modules_imported_by, modules_named_in
from aeious_publish.secrets.steps import public_steps
from aeious_publish.sphinx import outputs, prepared
from aeious_publish.sphinx.kernels import PageClient

logger = logging.getLogger(__name__)

_MAY_FOLLOW_RULES = re.compile(r"\b(edition_rules|calculators)\b")
MODULES = "modules"
"""In a page's metadata, those that its calculators and its program may import."""
_TWIN = "__import__('aeious_widgets.cells.as_written', fromlist=['_']).KERNELS"


class _Page:
    """The page that this process is reading."""

    steps: list[dict[str, str]]
    step_of_cell: dict[int, int]
    client: "RecordingClient"
    rules: Ruleset

    def begin(self, app: Sphinx, page: str, source: list[str]) -> None:
        self.steps, self.step_of_cell = [], {}

    @property
    def cells(self) -> list[str]:
        return [step["code"] for step in self.steps if "code" in step]

    @property
    def follows_rules(self) -> bool:
        return any(map(_MAY_FOLLOW_RULES.search, self.cells))


PAGE = _Page()


class RecordingClient(PageClient):
    def execute_cell(self, cell: Any, cell_index: int, **options: Any) -> Any:
        PAGE.client = self
        if cell.cell_type == "code":
            PAGE.step_of_cell[cell_index] = len(PAGE.steps)
            PAGE.steps.append({"code": cell.source})
        return super().execute_cell(cell, cell_index, **options)


class _MarkedEvalRole(EvalRoleAny):  # type: ignore[misc]
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        shown, messages = super().run()
        # The browser would not curl its quotation marks either.
        marked = nodes.inline("", "", *shown, classes=_record(self.text), support_smartquotes=False)
        written = _as_written(self.text)
        if written is not None and written != _plain_text(marked):
            marked["classes"].append("changed")
        return [marked], messages


class _MarkedEvalDirective(EvalDirectiveAny):  # type: ignore[misc]
    def run(self) -> list[nodes.Node]:
        return [nodes.container("", *super().run(), classes=_record(self.arguments[0]))]


def _record(expression: str) -> list[str]:
    PAGE.steps.append({"eval": expression})
    return ["computed", f"step-{len(PAGE.steps) - 1}"]


def _plain_text(shown: nodes.Element) -> str:
    forms = shown.findall(nodes.container)
    return "".join(form.astext() for form in forms if form.get("mime_type") == "text/plain")


def _as_written(expression: str) -> str | None:
    if not (PAGE.follows_rules and PAGE.rules.differences()):
        return None
    said = PAGE.client.eval_expression(f"({_TWIN}.text_of({PAGE.cells!r}, {expression!r}),)")
    written: str | None = literal_eval(said[-1].data["text/plain"])[0]
    return written


def keep_program(app: Sphinx, doctree: nodes.document, runtime: Runtime) -> None:
    cells = {
        PAGE.step_of_cell[cell["cell_index"]]: cell
        for cell in doctree.findall(nodes.container)
        if cell.get("nb_element") == "cell_code" and cell["cell_index"] in PAGE.step_of_cell
    }
    about = app.env.metadata[app.env.docname]
    specs = (spec.to_json() for _, spec in outputs.calculators(doctree))
    about[MODULES] = modules_named_in(" ".join(specs))
    with_widgets = {step: cell for step, cell in cells.items() if outputs.has_bare_widget(cell)}
    if not (with_widgets or PAGE.follows_rules):
        return
    for step, cell in cells.items():
        if not {"remove-output", "remove_output"} & {*cell["cell_metadata"].get("tags", ())}:
            cell["classes"].append(f"step-{step}")
    steps = _public_steps(cells)
    for one in steps:
        about[MODULES].update(modules_imported_by(one.get("eval") or one.get("code", "")))
    program = json.dumps({"published": write_rules(PAGE.rules), "steps": steps})
    about["program"] = prepared.keep(app, program.encode(), ".json")
    if with_widgets:
        results = _run_in_pyodide(program, runtime)
        for step, cell in with_widgets.items():
            if "needs" in steps[step]:
                _refuse_widgets(cell, steps[step]["needs"])
            else:
                _bring_to_life(cell, results[: step + 1])


def _public_steps(cells: dict[int, nodes.container]) -> list[dict[str, Any]]:
    removed = [
        step
        for step in PAGE.step_of_cell.values()
        if step not in cells or _is_input_removed(cells[step]["cell_metadata"])
    ]
    steps = public_steps(PAGE.steps, removed)
    for step, cell in cells.items():
        # Calculators are numbered as they are made, and the browser may not make them all.
        if ids := [spec.id for _, spec in outputs.calculators(cell)]:
            steps[step]["ids"] = ids
    return steps


def _is_input_removed(metadata: dict[str, Any]) -> bool:
    is_tagged = {"remove-input", "remove_input"}.intersection(metadata.get("tags", ()))
    return bool(is_tagged or metadata.get("mystnb", {}).get("remove_code_source"))


def _refuse_widgets(cell: nodes.container, needed: int) -> None:
    number = sum(step <= needed for step in PAGE.step_of_cell.values())
    opening = "".join(PAGE.steps[needed].values()).strip().partition("\n")[0]
    logger.warning(
        f"This cell's widgets need code cell {number} (“{opening}”), which is not published: "
        "it is removed, GM-only or not plain Python. Move what they need to an ordinary cell.",
        location=cell,
    )


def _run_in_pyodide(program: str, runtime: Runtime) -> list[dict[str, Any]]:
    """Only the browser's own Python can say whether a cell will work there."""
    with TemporaryDirectory() as scratch:
        exchange = Path(scratch, "exchange.json")
        exchange.write_text(f'{{"program": {program}}}', encoding="utf-8")
        files = (node_modules() / "pyodide", runtime.all_sources(), exchange, bytecode_cache())
        run("node", NODE_FILES / "run_page.mjs", *files, failure="A page's cells could not be run")
        return list(json.loads(exchange.read_bytes()))


def _bring_to_life(cell: nodes.container, results: list[dict[str, Any]]) -> None:
    own = results[-1]
    if "failed" in own or own["problems"]:
        causes = [result["failed"] for result in results if "failed" in result]
        causes += own.get("problems", ())
        logger.warning(
            f"This cell's widgets cannot work on the static site. {' Then '.join(causes)}",
            location=cell,
        )
        return
    built = {spec.id: node for node, spec in outputs.calculators(cell)}
    for output in cell.findall(nodes.container):
        if output.get("nb_element") == "cell_code_output":
            output[:] = [
                built.get(piece.get("id")) or nodes.raw("", piece["html"], format="html")
                for piece in own["outputs"]
            ]


def setup(app: Sphinx) -> None:
    # myst-nb has no setting for its client, and no event for a cell that it runs. Without this
    # patch no page has a program, and each waits about a second for a new kernel.
    inline.ModifiedNotebookClient = RecordingClient
    # The stock role and directive do not mark their results, so no number could follow the rules.
    app.add_role("eval", _MarkedEvalRole(), override=True)
    app.add_directive("eval", _MarkedEvalDirective, override=True)
    app.connect("source-read", PAGE.begin)
