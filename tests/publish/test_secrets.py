"""What is cut from an author's Markdown and Python, before any build."""

import json

import nbformat
import pytest

from aeious_publish.errors import PublishError
from aeious_publish.secrets.code import files_needed
from aeious_publish.secrets.marks import is_gm_markdown, is_gm_notebook, is_removed
from aeious_publish.secrets.prose import public_markdown
from aeious_publish.secrets.steps import public_steps
from support.editions import PAGES, ROOT

GM = "{admonition} For the GM\n:class: gm-only"


@pytest.mark.parametrize(
    "hidden",
    [
        "a %% SECRET %% b",
        "%%\nSECRET\n\n# SECRET\n```\nSECRET\n%%",
        "a <!-- SECRET\n\nSECRET --> b",
        "| a |\n|---|\n| %%SECRET%% |",
        "```{note}\n%% SECRET `x` %%\n```",
        "- a\n\n    %% SECRET %%",
        "`%%` %% SECRET %%",
        f":::{GM}\n## SECRET\n![x](SECRET.png)\n:::",
        f"::::{GM}\n:::{{note}}\nSECRET\n:::\nSECRET\n::::",
        f"::::{{note}}\nHello\n:::{GM}\nSECRET\n:::\n::::",
        "- a\n\n  ```{note}\n  :class: gm-only\n  SECRET\n  ```",
        ":::{note}\n:class: dropdown GM_Only\nSECRET\n:::",
        ":::{note}\n---\nclass: gm-only\n---\nSECRET\n:::",
        ":::gm-only\nSECRET\n:::",
        "> [!gm] SECRET\n> SECRET\n>\n> SECRET",
        ">[!GM]-\nSECRET",
        "> [!gm]\n%% a %%\n> SECRET",
        "> [!note]\n> > [!gm-only]\n> > SECRET",
        '+++ {"tags": ["gm-only"]}\nSECRET\n+++',
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_is_hidden_is_cut_and_the_rest_stays(hidden, line_end):
    public = public_markdown(f"Before\n\n{hidden}\n\nAfter".replace("\n", line_end))
    assert "SECRET" not in public
    assert public.startswith("Before\n")
    assert public.endswith("\nAfter")


@pytest.mark.parametrize(
    "text",
    [
        "`%% a %%` and ``<!-- b -->``",
        "```mermaid\n%% a\n```",
        "```{code-cell}\n%%time\n```",
        "    <!-- a",
        f"````md\n:::{GM}\nx\n:::\n> [!gm]\n````",
        r"50% or 100\%%",
        "The GM only rolls [GM](gm.md)-only dice.\n\n> [GM](gm.md) says",
        ":::{admonition} For the GM\n:class: note\nAdvice\n:::",
    ],
)
def test_code_and_plain_prose_stay_as_typed(text):
    assert public_markdown(text) == text


@pytest.mark.parametrize(
    "slip",
    [
        "a %% b",
        "a <!-- b ->",
        ":::{admonition} For the GM\nx\n:::",
        ":::{note}\n:class: gm-olny\nx\n:::",
        ":::{note}\n:class gm-only\nx\n:::",
        ":::{note}\n:clas: gm-only\nx\n:::",
        ":::{note}\n\n:class: gm-only\nx\n:::",
        f"::{GM}\nx\n::",
        f":::{GM}\nx",
        f":::{GM}\n:::{{note}}\nx\n:::\ny\n:::",
        '<div class="gm-only">x</div>',
        "[!gm] x",
        "> [gm] x",
        "> ![gm] x",
        "> [!gm x",
        "> [!gm notes]",
        "> a\n> [!gm]\n> x",
    ],
)
def test_a_mistyped_mark_is_refused(slip):
    with pytest.raises(PublishError, match="“"):
        public_markdown(slip)


@pytest.mark.parametrize("tag", ["gm-onyl", "remove-cel", "Remove-Input", "remove output"])
def test_a_mistyped_tag_is_refused(tag):
    with pytest.raises(PublishError, match=tag):
        is_removed({"tags": [tag]})


def test_a_whole_page_says_that_it_is_gm_only():
    for line in ("gm-only: true", "GM_only: yes", "gm-only:true", "tags: [gm-only]", "publish: no"):
        assert is_gm_markdown(f"---\n{line}\n---\n# A")
    for line in ("made: {{date}} {{time}}", "played: 1372-13-30", "days:\r\n  - {{date}}"):
        assert is_gm_markdown(f"---\r\n{line}\r\npublish: false\r\n---\r\n# A")
        assert not is_gm_markdown(f"---\n{line}\n---\n# A")
    for line in ("gm-only: false", "gm: Ada", "publish: true"):
        assert not is_gm_markdown(f"---\n{line}\n---\n# A")
    plain, tagged = ({"source": "", "metadata": {"tags": tags}} for tags in ([], ["gm-only"]))
    assert is_gm_notebook(json.dumps({"cells": [tagged, plain]}))
    assert not is_gm_notebook(json.dumps({"cells": [plain, tagged]}))


def steps_of(*cells, removed=()):
    return public_steps([{"code": cell} for cell in cells], removed)


@pytest.mark.parametrize(
    ("before", "removed", "after"),
    [
        ("", "x = 2", "x"),
        ("x = 1", "x += 1", "x"),
        ("x = []", "x.append(2)", "x"),
        ("x = []; y = x", "y.append(2)", "x"),
        ("x = []; y = x", "x.append(2)", "y"),
        ("x = 1\ndef f(): return x", "x = 2", "f()"),
        ("x = []\ndef f(): x.append(2)", "f()", "x"),
        ("x = 1\ndef f():\n  global x\n  x = 2", "f()", "x"),
        ("x = {}; y = []; x['a'] = y", "y.append(2)", "x"),
        ("import random", "random.seed(2)", "random.random()"),
    ],
)
def test_a_result_that_a_removed_cell_may_change_stays_as_built(before, removed, after):
    _, *withheld = steps_of(before, removed, after, removed=[1])
    assert withheld == [{"code": "", "needs": 1}] * 2


def test_a_result_that_needs_only_the_rules_still_follows_them():
    setup = "from aeious_widgets import edition_rules\nrules = edition_rules()"
    steps = steps_of(f"{setup}\nkiller = 'Bob'", "print(rules)", "rules.title", removed=[0, 1])
    assert [step["code"] for step in steps] == [setup, "", "rules.title"]
    assert "needs" not in steps[2]


def test_a_cell_loses_its_comments_and_unused_values_but_shows_the_same():
    cells = (
        'x = 1  # a\nunused = "b"\ndef f():\n  "c"\n  return x',
        "f();  # d",
        "'é'  # ;",
        "%ls",
    )
    first, silenced, text, magic = steps_of(*cells)
    assert first["code"] == "x = 1\ndef f():\n    pass\n    return x\npass"
    assert (silenced["code"], text["code"], magic["needs"]) == ("f()\npass", "'é'", 3)


def test_only_the_modules_that_are_reached_are_published():
    files = {
        "calculators/__init__.py": b'"""Ours."""',
        "calculators/a.py": b"def f():\n    from . import b  # why",
        "calculators/b/__init__.py": b"from ..c import x",
        "calculators/b/unused.py": b"not Python",
        "calculators/c.py": b"x = 1",
    }
    needed = files_needed(["calculators.a.f"], files)
    assert files.keys() - needed.keys() == {"calculators/b/unused.py"}
    assert needed["calculators/a.py"] == b"def f():\n    from . import b"


def test_an_import_that_only_a_removed_cell_uses_is_left_out():
    first, *_ = steps_of("from calculators import plot, sneak", "plot.KILLER", "sneak", removed=[1])
    assert first["code"] == "from calculators import sneak\npass"


def test_nothing_of_the_stock_book_is_cut_or_withheld():
    for page in PAGES:
        cells = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells
        prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
        assert list(map(public_markdown, prose)) == prose
        steps = steps_of(*(cell.source for cell in cells if cell.cell_type == "code"))
        assert not any("needs" in step for step in steps)
