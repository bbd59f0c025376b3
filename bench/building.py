"""A clean build beside a stock Jupyter Book of as many one-cell pages, and a one-page change."""

import tempfile
from pathlib import Path
from time import perf_counter

from aeious_publish.edition.new import copy_book
from bench.report import goal, goals
from support.editions import COMMAND, PAGES, aeious, write_page


def seconds(*arguments, command=COMMAND):
    start = perf_counter()
    aeious(*arguments, command=command).check_returncode()
    return perf_counter() - start


def run():
    with tempfile.TemporaryDirectory() as scratch:
        ours, stock = Path(scratch, "ours"), Path(scratch, "stock")
        for number in range(len(PAGES)):
            write_page(stock / f"page{number}.ipynb", f"# Page {number}", "1 + 1")
        chapters = "".join(f"- file: page{number}\n" for number in range(1, len(PAGES)))
        (stock / "_toc.yml").write_text(f"format: jb-book\nroot: page0\nchapters:\n{chapters}")
        (stock / "_config.yml").write_text("execute:\n  execute_notebooks: force\n")
        baseline = seconds("build", stock, command=COMMAND.with_name("jupyter-book"))

        copy_book(ours)
        # A new calculator's source makes the build precompile, as a first one does.
        (ours / "calculators").mkdir()
        (ours / "calculators" / "new.py").write_text(f"# {scratch}\n")
        clean = seconds("build", ours)
        page = ours / "book" / "altreal" / "action.ipynb"
        page.write_text(page.read_text().replace("## Try it", "## Test yourself"))
        changed = seconds("build", ours)
    measured = f"{clean:.0f} s, {clean / baseline:.2f} × the baseline's {baseline:.0f} s"
    goals(
        goal(f"A clean build of {len(PAGES)} pages", measured, "1.5 ×", clean <= 1.5 * baseline),
        goal("A build after one changed page", f"{changed:.1f} s", "10 s", changed <= 10),
    )
