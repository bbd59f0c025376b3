"""The files that JupyterLab sees: the edition's own, with the stock pages among them."""

import json
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from jupyter_server.base.handlers import AuthenticatedFileHandler
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError
from traitlets import default

from aeious_publish.edition.contents import own_file
from aeious_publish.edition.stock import ORIGIN, PACKAGED, origin_of, stock_pages
from aeious_publish.edition.upgrading.records import page_mark

Model = dict[str, Any]


class _Downloads(AuthenticatedFileHandler):
    def parse_url_path(self, url_path: str) -> str:
        contents = self.contents_manager
        if isinstance(contents, EditionContents) and contents.is_borrowed(url_path):
            self.root = str(PACKAGED)
        return super().parse_url_path(url_path)


class EditionContents(AsyncLargeFileManager):
    """A stock page is read from the package, and is written to the edition once it is edited."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Model:
        path = path.strip("/")
        model: Model
        if self.is_borrowed(path):
            model = await self._stock.get(path, *arguments, **options)
            model["writable"] = True
            if isinstance(model["content"], list):
                model["content"] = []
        else:
            model = await super().get(path, *arguments, **options)
        if model["type"] == "directory" and model["content"] is not None:
            inside = (name for name in self._names if f"/{name}".rpartition("/")[0][1:] == path)
            borrowed = filter(self.is_borrowed, inside)
            model["content"] += [await self.get(name, content=False) for name in borrowed]
        return model

    async def save(self, model: Model, path: str = "") -> Model:
        path = path.strip("/")
        if path in self._pages and model.get("type") == "notebook" and "content" in model:
            notebook, before = model["content"], self._as_it_stands(path)
            if before and page_mark(notebook) == page_mark(before):
                return await self.get(path, content=False)
            origin = origin_of(before) if self.is_borrowed(path) else None
            # The open notebook knows nothing of this note, so each save must carry it over.
            if origin := origin or before.get("metadata", {}).get(ORIGIN):
                notebook["metadata"][ORIGIN] = origin
        self._make_folder_for(path)
        saved: Model = await super().save(model, path)
        return saved

    async def file_exists(self, path: str) -> bool:
        is_page = path.strip("/") in self._pages
        return await super().file_exists(path) or (is_page and self.is_borrowed(path))

    async def dir_exists(self, path: str) -> bool:
        is_page = path.strip("/") in self._pages
        return await super().dir_exists(path) or (not is_page and self.is_borrowed(path))

    def exists(self, path: str) -> bool:  # type: ignore[override]
        return super().exists(path) or self.is_borrowed(path)

    async def delete_file(self, path: str) -> None:
        self._refuse_if_borrowed(path)
        await super().delete_file(path)

    async def rename_file(self, old_path: str, new_path: str) -> None:
        self._refuse_if_borrowed(old_path)
        self._make_folder_for(new_path)
        await super().rename_file(old_path, new_path)

    async def list_checkpoints(self, path: str) -> Any:
        if self.is_borrowed(path):
            return [await self.create_checkpoint(path)]
        return await super().list_checkpoints(path)

    async def create_checkpoint(self, path: str) -> Any:
        """A stock page is its own checkpoint."""
        if self.is_borrowed(path):
            page = await self.get(path, content=False)
            return {"id": "checkpoint", "last_modified": page["last_modified"]}
        return await super().create_checkpoint(path)

    async def restore_checkpoint(self, checkpoint_id: str, path: str) -> None:
        if not self.is_borrowed(path):
            await super().restore_checkpoint(checkpoint_id, path)

    @default("files_handler_class")
    def _downloads(self) -> type[_Downloads]:
        return _Downloads

    @cached_property
    def _stock(self) -> AsyncLargeFileManager:
        return AsyncLargeFileManager(root_dir=str(PACKAGED), notary=self.notary)

    @cached_property
    def _pages(self) -> dict[str, Path]:
        return {f"{page}.ipynb": file for page, file in stock_pages().items()}

    @cached_property
    def _names(self) -> set[str]:
        """The stock pages and their folders."""
        folders = (up for page in self._pages for up in PurePosixPath(page).parents[:-1])
        return {*self._pages, *map(str, folders)}

    def is_borrowed(self, path: str) -> bool:
        path, edition = path.strip("/"), Path(self.root_dir)
        if path in self._pages:
            return not own_file(path.removesuffix(".ipynb"), edition)
        return path in self._names and not (edition / path).exists()

    def _as_it_stands(self, page: str) -> Model:
        file = self._pages[page] if self.is_borrowed(page) else Path(self.root_dir, page)
        try:
            return dict(json.loads(file.read_bytes()))
        except (OSError, ValueError):  # saving is how a damaged page gets mended
            return {}

    def _make_folder_for(self, path: str) -> None:
        if self.is_borrowed(folder := path.rpartition("/")[0]):
            Path(self.root_dir, folder.strip("/")).mkdir(parents=True)

    def _refuse_if_borrowed(self, path: str) -> None:
        if self.is_borrowed(path):
            advice = "To leave a page out, list the others in a _toc.yml."
            raise HTTPError(400, f"{path.strip('/')} belongs to the stock book. {advice}")
