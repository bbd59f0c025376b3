"""Lays the stock book under an edition. Nothing is copied: Sphinx reads each page where it is."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.matching import patmatch

from aeious_publish.edition.contents import own_file, pages, read_toc
from aeious_publish.edition.stock import BOOK, PACKAGED, stock_pages
from aeious_publish.secrets.marks import is_gm_page
from aeious_widgets.edition import edition_folder


class Overlaid(BuildEnvironment):
    stock: dict[str, Path]
    """Every stock page's file, by the name that Sphinx has for it."""
    borrowed: set[str]
    """Those of them that this edition lists and does not hold."""
    is_abridged: bool

    def find_files(self, config: Config, builder: Builder) -> None:
        super().find_files(config, builder)
        self.found_docs.update(self.borrowed)

    def doc2path(self, docname: str, base: bool = True) -> str:
        if docname not in self.borrowed:
            return super().doc2path(docname, base)
        return str(self.stock[docname]) if base else f"{docname}.ipynb"

    def path2doc(self, filename: Any) -> str | None:
        named = (name for name, file in self.stock.items() if file == Path(filename))
        return next(named, None) or super().path2doc(filename)

    def relfn2path(self, filename: str, docname: str | None = None) -> tuple[str, str]:
        name, path = super().relfn2path(filename, docname)
        page = Path(name).as_posix().removesuffix(".ipynb")
        if name.endswith(".ipynb") and page in self.stock and not Path(path).exists():
            return str(self.stock[page]), str(self.stock[page])
        return name, path

    def may_dangle(self, page: str) -> bool:
        """An edition that leaves out some stock pages need not mend the others' links to them."""
        return self.is_abridged and page in self.stock

    def is_left_out(self, page: str, linked_from: str) -> bool:
        """On purpose, so that a link to it is no mistake."""
        if page in self.found_docs:
            return False
        file = own_file(page, Path(self.srcdir))
        is_stock_link = self.may_dangle(linked_from) and page in self.stock
        return is_stock_link or bool(file and is_gm_page(file))


class _UnlinkLeftOut(SphinxPostTransform):
    default_priority = 5  # before MyST looks for the pages

    def run(self, **_: Any) -> None:
        env = self.env
        if isinstance(env, Overlaid):
            for link in list(self.document.findall(pending_xref)):
                if link.get("refdomain") == "doc" and env.is_left_out(
                    link["reftarget"], env.docname
                ):
                    link.replace_self(nodes.inline("", link.astext() or link["reftarget"]))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _lay_under, priority=100)
    app.connect("warn-missing-reference", _excuse, priority=100)
    app.add_post_transform(_UnlinkLeftOut)


def _lay_under(app: Sphinx) -> None:
    # Sphinx has no hook for a second source folder, or for choosing its environment's class.
    env: Any = app.env
    env.__class__ = Overlaid
    edition, contents = edition_folder(Path(app.srcdir)), app.config.external_site_map
    above = "" if edition == Path(app.srcdir) else f"{BOOK}/"
    env.stock = {page.removeprefix(above): file for page, file in stock_pages().items()}
    globs = contents.globs()
    env.borrowed = {
        name
        for name in env.stock
        if name in contents or f"{name}.ipynb" in contents or any(patmatch(name, g) for g in globs)
        if not own_file(above + name, edition)
    }
    env.is_abridged = not set(pages(read_toc(PACKAGED))) <= set(pages(read_toc(edition)))


def _excuse(app: Sphinx, domain: object, link: pending_xref) -> bool | None:
    env = app.env
    is_term = link["reftype"] == "term" and not any(
        page.endswith("reference/glossary") for page in env.found_docs
    )
    return (is_term and isinstance(env, Overlaid) and env.may_dangle(link["refdoc"])) or None
