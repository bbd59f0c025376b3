"""The Sphinx extension: gives the book its theme, and its calculators their runtime."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import Value
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from myst_nb.sphinx_ import NbMetadataCollector
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from aeious import Ruleset
from aeious.settings.house_rules import rules_id, write_rules
from aeious_publish.cache import digest
from aeious_publish.edition.contents import (
    cells_for,
    from_book_folder,
    game_of,
    pages,
    pages_for,
    read_toc,
)
from aeious_publish.edition.editions import expose_calculators
from aeious_publish.errors import PublishError
from aeious_publish.runtime.bundle import Runtime, editor_libraries
from aeious_publish.runtime.npm import PAGED, node_modules
from aeious_publish.sphinx import (
    glossary,
    inputs,
    kernels,
    link_previews,
    menu,
    outputs,
    overlay,
    prepared,
    printing,
    programs,
    runnable,
    search,
    withholding,
    writing,
)
from aeious_publish.sphinx.aside import Tasks, aside
from aeious_publish.theme.assets import THEME, theme_files, write_assets
from aeious_publish.theme.licences import write_licences
from aeious_publish.theme.offline import NOT_FOUND, make_offline
from aeious_widgets.edition import RULES_VARIABLE, edition_folder, rules_file, rules_of
from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE
from aeious_widgets.live.styles import SITE_VARIABLE


class Site:
    """One build's hooks."""

    runtime: Runtime
    caching: Tasks
    """Makes the runtime while the pages are read."""
    rules: Ruleset
    pages_to_run: list[str]
    games_with_pages: set[str]
    untitled: str
    """The book's title under rules that have none."""

    def configure(self, app: Sphinx, config: Config) -> None:
        edition = edition_folder(Path(app.srcdir))
        self.runtime, self.rules = Runtime(edition), rules_of(edition)
        self.caching = aside()
        if not config.aeious_draft:
            for make in (self.runtime.precompile, editor_libraries, partial(node_modules, PAGED)):
                self.caching.add_task(_fill_cache, make)
        expose_calculators(edition)
        if rules_file(edition).exists():  # a stock page runs in a folder far from it
            os.environ[RULES_VARIABLE] = str(rules_file(edition))
        os.environ.update({AUTOSAVE_VARIABLE: "off", SITE_VARIABLE: "1"})
        programs.PAGE.rules, self.untitled = self.rules, config.html_title
        config.html_title = self.rules.title or config.html_title
        toc = pages_for(self.rules.games, read_toc(edition), edition)
        self.games_with_pages = {*map(game_of, pages(toc))} - {""}
        toc = toc if edition == Path(app.srcdir) else from_book_folder(toc)
        derived = Path(app.doctreedir, "_toc.yml")
        derived.parent.mkdir(parents=True, exist_ok=True)
        derived.write_text(yaml.safe_dump(toc), encoding="utf-8")
        config.external_toc_path = derived.as_posix()
        # It only numbers chapters once all are read, but forgets to say that this is safe.
        # Sphinx would warn of that, and so fail any book with numbered chapters.
        if numbering := app.extensions.get("sphinx_multitoc_numbering"):
            numbering.parallel_read_safe = True
        config.html_theme_options = {}  # Jupyter Book's are for its own theme
        # Sphinx reruns or rewrites every page when one of these changes.
        config.aeious_pages_hash = self.runtime.python_hash + write_rules(self.rules)
        config.aeious_html_hash = digest(theme_files() | {"": self.runtime.folder_name.encode()})

    def write_static(self, app: Sphinx) -> None:
        static = Path(app.outdir) / "_static"
        write_assets(static)
        (static / "published-rules.toml").write_text(write_rules(self.rules), encoding="utf-8")
        (static.parent / ".nojekyll").touch()  # or GitHub Pages drops _static

    def write_runtime(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Only the pages, once read, say what it must hold. Returns those to write again."""
        used = (name for page in env.metadata.values() for name in page.get(programs.MODULES, ()))
        static = Path(app.outdir, "_static")
        self.caching.join()
        try:
            self.runtime.include(used)
            is_new = not (static / self.runtime.folder_name).exists()
            self.runtime.write(static)
        except PublishError as error:
            logging.getLogger(__name__).warning(str(error))
            return []
        return sorted(env.found_docs) if is_new else []

    def list_pages(self, app: Sphinx, env: object, names: list[str]) -> None:
        self.pages_to_run, self.started = names, Value("i")  # shared by the reading processes

    def show_progress(self, app: Sphinx, page: str, source: list[str]) -> None:
        if app.quiet and page in self.pages_to_run:
            with self.started.get_lock():
                self.started.value += 1
                print(f"[{self.started.value}/{len(self.pages_to_run)}] {page}", flush=True)

    def drop_other_games(self, app: Sphinx, page: str, source: list[str]) -> None:
        if str(app.env.doc2path(page)).endswith(".ipynb"):
            # The front page offers no game that the contents leave out.
            offered = self.games_with_pages if page == app.config.root_doc else None
            games = [game for game in self.rules.games if not offered or game in offered]
            source[0] = cells_for(games, source[0])

    def read_page(self, app: Sphinx, doctree: nodes.document) -> None:
        programs.keep_program(app, doctree, self.runtime)
        # Stock widgets' saved state would be most of the page's weight.
        NbMetadataCollector.get_doc_data(app.env)[app.env.docname].pop("js_files", None)
        app.env.metadata[app.env.docname]["has_calculator"] = bool(outputs.calculators(doctree))

    def describe_page(
        self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        context["html_hash"] = app.config.aeious_html_hash
        context["runtime"] = f"_static/{self.runtime.folder_name}"
        context["rules_id"], context["untitled"] = rules_id(self.rules), self.untitled
        context["program"] = app.env.metadata.get(page, {}).get("program")
        if any(part.program for part in context.get("parts", ())):
            context["program"] = "parts"  # each names its own
        if app.env.metadata.get(page, {}).get("has_calculator"):
            context["prepared"] = app.env.metadata[page][prepared.FOLDER][:2]

    def add_pages(self, app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
        page = Path(NOT_FOUND).stem
        added: list[tuple[str, dict[str, Any], str]] = [(page, {}, NOT_FOUND)]
        if not app.config.aeious_draft:
            added.append(printing.whole_book(app, self.rules))
        return [one for one in added if one[0] not in app.env.found_docs]

    def finish(self, app: Sphinx, failure: Exception | None) -> None:
        if failure is None and app.builder.format == "html":
            prepared.publish_prepared(app)
            write_licences(Path(app.outdir, "_static"))
            make_offline(Path(app.outdir), app.config.html_title)


def _fill_cache(make: Callable[[], Path]) -> None:
    with suppress(PublishError):  # the build asks again when it needs this, and reports it then
        make()


def setup(app: Sphinx) -> ExtensionMetadata:
    site = Site()
    withholding.setup(app)
    writing.setup(app)
    overlay.setup(app)
    inputs.setup(app)
    kernels.setup(app)
    programs.setup(app)
    search.setup(app)
    link_previews.setup(app)
    app.add_html_theme("aeious", str(THEME))
    app.add_config_value("comments_config", {}, "")  # Jupyter Book always sets it
    app.add_config_value("aeious_draft", False, "")
    app.add_config_value("aeious_pages_hash", "", "env")
    app.add_config_value("aeious_html_hash", "", "html")
    app.connect("config-inited", site.configure)
    app.connect("builder-inited", site.write_static)
    app.connect("env-before-read-docs", site.list_pages)
    app.connect("source-read", site.show_progress)
    app.connect("source-read", site.drop_other_games)
    app.connect("doctree-read", site.read_page)
    app.connect("doctree-read", prepared.prepare_page)
    app.connect("doctree-read", runnable.mark_cells)
    app.connect("doctree-read", glossary.collect_terms)
    app.connect("env-updated", site.write_runtime)
    app.connect("doctree-resolved", glossary.link_terms)
    app.connect("html-page-context", site.describe_page)
    app.connect("html-page-context", menu.describe_menu)
    app.connect("html-collect-pages", site.add_pages)
    app.connect("build-finished", site.finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
