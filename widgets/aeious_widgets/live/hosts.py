"""What a calculator that `keeps` anything may ask of its surroundings: the site, or a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aeious.table.posted_rules import PostedRules
    from aeious.table.table import Table

AUTOSAVE_VARIABLE = "AEIOUS_AUTOSAVE"
"""Set to "off" while pages are built or tested, so that nobody's own table gets into them."""

_MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "md": "text/markdown",
    "svg": "image/svg+xml",
    "toml": "application/toml",
    "txt": "text/plain",
}


def media_type(file_name: str) -> str:
    """A phone chooses the app for a download by this, and not by its name."""
    return _MEDIA_TYPES.get(file_name.rpartition(".")[2].lower(), "application/octet-stream")


class Host(ABC):
    site = ""
    """The address of the site's folder, or "" in a notebook."""
    is_storage_kept = True
    """False while the browser has not agreed to keep the table, and so may clear it by itself."""

    def __init__(self) -> None:
        self._for_page: dict[str, Any] = {}

    @cached_property
    def table(self) -> "Table":
        return new_table()

    @abstractmethod
    def offer(self, file_name: str, content: str) -> str:
        """Hand the user a file, and say where it went."""

    @abstractmethod
    def settle_rules(self) -> None:
        """Make every page follow the table's rules. A RulesError says why that cannot be."""

    def go(self, page: str) -> None:
        """Take the reader to a page, such as "aeious/tracker"."""
        self._for_page["go"] = page

    def catch_up(self) -> None:  # noqa: B027 (a page sends its news with each request)
        """Fetch what others have done to the table."""

    def collect(self) -> dict[str, Any]:
        """What the reply must tell the page. It is given once."""
        collected, self._for_page = self._for_page, {}
        return collected


class PageHost(Host):
    """The page does the storing. With no page, as in a build, the table lasts as long as this."""

    def __init__(self, site: str = "") -> None:
        super().__init__()
        self.site = site
        self._posted: PostedRules | None = None

    def hear(self, news: Mapping[str, Any]) -> None:
        """Take in what `keeper.js` sends with each request."""
        from aeious.table.taken_up import is_news

        self.is_storage_kept = news["isStorageKept"]
        self.table.hear(news["lines"])
        self.hear_rules(news["posted"])
        if any(is_news(self.table.ledger, *journal) for journal in news["earlier"].items()):
            from aeious.table.earlier.journals import take_up  # fetched only if there is work

            take_up(self.table, news["earlier"])

    def hear_rules(self, posted: Sequence[str | None]) -> None:
        """Take in the rules that local storage holds."""
        from aeious.table.posted_rules import PostedRules

        self._posted = self._posted or PostedRules(self.table)
        self._posted.take_in(posted)

    def offer(self, file_name: str, content: str) -> str:
        file = {"name": file_name, "type": media_type(file_name), "content": content}
        self._for_page.setdefault("downloads", []).append(file)
        return f"Downloading {file_name}."

    def settle_rules(self) -> None:
        """The page is told with each reply."""

    def collect(self) -> dict[str, Any]:
        if self._posted and (wish := self._posted.wish()):
            self._for_page["play"] = wish
        return super().collect()


def new_table() -> "Table":
    from aeious.table.table import Table  # a chapter never needs it

    return Table()
