"""Puts calculators' prepared answers into the site, each in a file named by its hash."""

import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from aeious_publish import outputs
from aeious_publish.cache import digest
from aeious_widgets.live.prepared import prepare

FOLDER = "prepared"


def prepare_page(app: Sphinx, doctree: nodes.document) -> None:
    """The files stay with the executed pages, so an unchanged page is not prepared again."""
    kept, names = Path(app.doctreedir, FOLDER), []
    kept.mkdir(exist_ok=True)
    for node, spec in outputs.calculators(doctree):
        if answers := prepare(spec):
            names.append(name := f"{digest({'': answers.encode()})}.json")
            (kept / name).write_bytes(answers.encode())
            node[:] = [
                nodes.Text(node.astext().replace("<form ", f'<form data-prepared="{name}" ', 1))
            ]
    app.env.metadata[app.env.docname][FOLDER] = names


def publish_prepared(app: Sphinx) -> None:
    wanted = {name for page in app.env.metadata.values() for name in page.get(FOLDER, ())}
    for file in Path(app.doctreedir, FOLDER).glob("*.json"):
        if file.name not in wanted:
            file.unlink()
    published = Path(app.outdir, "_static", FOLDER)
    shutil.rmtree(published, ignore_errors=True)
    shutil.copytree(Path(app.doctreedir, FOLDER), published)
