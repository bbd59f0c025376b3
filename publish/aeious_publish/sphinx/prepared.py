"""Puts calculators' prepared answers into the site, each in a file named by its hash."""

import gzip
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from aeious_publish.cache import cached, digest
from aeious_publish.comms import opened_on_demand
from aeious_publish.sphinx import outputs
from aeious_widgets.live.prepared import Link, prepare
from aeious_widgets.live.spec import Spec

FOLDER = "prepared"


def keep(app: Sphinx, content: bytes, suffix: str) -> str:
    """The files stay with the executed pages, so an unchanged page is not prepared again."""
    name = digest({"": content}) + suffix
    Path(app.doctreedir, FOLDER).mkdir(exist_ok=True)
    Path(app.doctreedir, FOLDER, name).write_bytes(content)
    return name


def prepare_page(app: Sphinx, doctree: nodes.document) -> None:
    names = []
    for node, spec in outputs.calculators(doctree):
        examples = outputs.example_links(doctree, spec.id)
        if spec.module and (files := _files(spec, examples, app.config.aeious_pages_hash)):
            own = [keep(app, file, ".bin") for file in files]
            names += own
            form = f'<form data-prepared="{" ".join(own)}" '
            node[:] = [nodes.Text(node.astext().replace("<form ", form, 1))]
    app.env.metadata[app.env.docname][FOLDER] = names


def publish_prepared(app: Sphinx) -> None:
    wanted = {name for page in app.env.metadata.values() for name in page.get(FOLDER, ())}
    wanted |= {page.get("program") for page in app.env.metadata.values()}
    Path(app.doctreedir, FOLDER).mkdir(exist_ok=True)
    for file in Path(app.doctreedir, FOLDER).iterdir():
        if file.name not in wanted and not app.config.aeious_draft:  # print.html may need it
            file.unlink()
    published = Path(app.outdir, "_static", FOLDER)
    shutil.rmtree(published, ignore_errors=True)
    shutil.copytree(Path(app.doctreedir, FOLDER), published)


def _files(spec: Spec, examples: Sequence[Link], code_hash: str) -> list[bytes]:
    """The tables, gzipped here so that the offline copy is as small as the download."""

    @opened_on_demand()
    def make(folder: Path) -> None:
        for place, table in enumerate(prepare(spec, examples)):
            text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
            (folder / f"{place:03}").write_bytes(gzip.compress(text.encode(), 6, mtime=0))

    made_from = json.dumps([code_hash, spec.to_json(), examples]).encode()
    folder = cached(
        f"{FOLDER}-{digest({__name__: Path(__file__).read_bytes(), '': made_from})}", make
    )
    return [file.read_bytes() for file in sorted(folder.iterdir())]
