"""Which pages of an edition are its author's, and what those and the calculators need."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from pathlib import PurePosixPath
from typing import Any

from aeious_publish.edition.upgrading.changes import BACKUPS, Plan
from aeious_publish.edition.upgrading.imports import mend_code, mend_markdown
from aeious_publish.edition.upgrading.records import Release, page_mark
from aeious_publish.errors import PublishError

# JupyterLab stored what these showed, which was the table's own characters and fights.
_TABLE_TOOLS = ("tracker", "sheet", "library", "forecast")


def drop_stock_pages(plan: Plan, names: Sequence[str], released: Sequence[Release]) -> list[str]:
    """Returns the files that stay."""
    dropped = [
        name
        for name in names
        if name in released[-1].pages
        and page_mark(_notebook(plan, name)) in (release.pages.get(name) for release in released)
    ]
    deed = (
        f"Drop the pages that you never changed ({len(dropped)}). The site will use the new ones."
    )
    plan.add(deed, dict.fromkeys(dropped))
    return [name for name in names if name not in dropped]


def mend(plan: Plan, name: str, *, is_stock: bool) -> None:
    if name.endswith(".ipynb"):
        faults = _mend_notebook(plan, name, is_stock=is_stock)
    else:
        try:
            text = (plan.read(name) or b"").decode()
        except UnicodeDecodeError:
            plan.notes.append(f"{name} is not UTF-8 text, so look over its imports yourself.")
            return
        code = text.removeprefix("\ufeff")
        mended, faults = (mend_code if name.endswith(".py") else mend_markdown)(code)
        plan.add(
            f"Mend the imports in {name}.", {name: (text.removesuffix(code) + mended).encode()}
        )
    plan.notes += [f"Mend {name} yourself: {fault}." for fault in faults]


def show_what_moved_on(
    plan: Plan, names: Sequence[str], was: dict[str, bytes], now: dict[str, bytes], version: str
) -> None:
    """`was` and `now` are the stock pages. With no old wheel, the author's page stands in."""
    report, differences = f"{BACKUPS}/new-in-{version}.diff", list[str]()
    for name in names:
        old, new = _lines(was.get(name) or plan.read(name) or b""), _lines(now[name])
        sections = ", ".join(dict.fromkeys(_changed_sections(old, new))) or "its cells' settings"
        differs = "has moved on" if name in was else "differs"
        plan.notes.append(f"Your {name} stays, but our page of that name {differs} in: {sections}.")
        labels = (
            f"{name}, {'as we released it' if name in was else 'yours'}",
            f"{name}, {version}",
        )
        differences += unified_diff(old, new, *labels, lineterm="")
    if differences:
        deed = f"Write what is new in the pages that you changed to {report}."
        plan.add(deed, {report: "\n".join([*differences, ""]).encode()})


def _mend_notebook(plan: Plan, name: str, *, is_stock: bool) -> list[str]:
    notebook, faults, deeds = _notebook(plan, name), [], set()
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        code, found = mend_code(typed := "".join(cell["source"]))
        faults += found
        if code != typed:
            cell["source"] = code.splitlines(keepends=True)
            deeds.add("mend the imports")
        if is_stock and PurePosixPath(name).stem in _TABLE_TOOLS and cell.get("outputs"):
            cell["outputs"], cell["execution_count"] = [], None
            deeds.add("clear the stored outputs, which may name your characters,")
    if deeds:
        deed = f"{' and '.join(sorted(deeds)).capitalize()} in {name}."
        plan.add(deed, {name: (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()})
    return faults


def _notebook(plan: Plan, name: str) -> dict[str, Any]:
    try:
        notebook: dict[str, Any] = json.loads(plan.read(name) or b"")
        page_mark(notebook)  # reads every cell
    except (ValueError, KeyError, TypeError) as error:
        raise PublishError(f"{name} is not a notebook ({error}). Mend or move it first.") from error
    return notebook


def _lines(page: bytes) -> list[str]:
    """Code is set in, so that a comment does not look like a heading."""
    lines = []
    for cell in json.loads(page)["cells"]:
        indent = "    " if cell["cell_type"] == "code" else ""
        lines += [*(indent + line for line in "".join(cell["source"]).splitlines()), ""]
    return lines


def _changed_sections(old: list[str], new: list[str]) -> Iterator[str]:
    changed: set[int] = set()
    for kind, _, _, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            changed.update(range(start, end) or [max(start - 1, 0)])
    section = "the opening"
    for number, line in enumerate(new):
        if line.startswith("##"):
            section = f"“{line.lstrip('# ')}”"
        if number in changed:
            yield section
