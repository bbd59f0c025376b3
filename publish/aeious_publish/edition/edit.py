"""`aeious edit`: a stock page, copied out to change."""

import json
import re
from difflib import get_close_matches
from pathlib import Path

import yaml

from aeious_publish.edition.config import CONFIG
from aeious_publish.edition.contents import own_file, read_toc
from aeious_publish.edition.stock import BOOK, ORIGIN, origin_of, stock_pages
from aeious_publish.errors import PublishError


def copy_out(typed: str, edition: Path) -> Path:
    if not (edition / CONFIG).exists():
        raise PublishError(f"{edition} holds no edition (no {CONFIG}). `aeious new` makes one.")
    if Path(typed).stem == "_toc":
        return _copy_contents(edition)
    page = _page_meant(typed)
    if held := own_file(page, edition):
        raise PublishError(f"{held} is already yours to edit, and is left as it is.")
    notebook = json.loads(stock_pages()[page].read_bytes())
    notebook["metadata"][ORIGIN] = origin_of(notebook)
    copy = edition / f"{page}.ipynb"
    copy.parent.mkdir(parents=True, exist_ok=True)
    with copy.open("x", encoding="utf-8", newline="\n") as file:
        print(json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False), file=file)
    return copy


def _copy_contents(edition: Path) -> Path:
    if (copy := edition / "_toc.yml").exists():
        raise PublishError(f"{copy} is already yours to edit, and is left as it is.")
    contents = yaml.safe_dump(read_toc(edition), sort_keys=False, allow_unicode=True)
    copy.write_text(contents, encoding="utf-8")
    return copy


def _page_meant(typed: str) -> str:
    """A page may be named as its file or its address is, or by its last part if that is enough."""
    names = [page.removeprefix(f"{BOOK}/") for page in stock_pages()]
    name = Path(typed.replace("\\", "/").lower()).as_posix().strip("/").removeprefix(f"{BOOK}/")
    name = re.sub(r"\.(ipynb|md|html)$", "", name)
    meant = [each for each in names if name in (each, Path(each).name)]
    if len(meant) == 1:
        return f"{BOOK}/{meant[0]}"
    endings = get_close_matches(name, [Path(each).name for each in names], n=1)
    by_ending = [each for each in names if "/" not in name and Path(each).name in endings]
    if nearest := meant or by_ending or get_close_matches(name, names, n=1):
        raise PublishError(f"There is no page {typed!r}. Did you mean {' or '.join(nearest)}?")
    raise PublishError(f"There is no page {typed!r}. The pages are {', '.join(names)}.")
