"""What lets a built site be installed and used with no network: its manifest and service worker."""

import json
import re
from pathlib import Path

from aeious_publish.cache import digest
from aeious_publish.theme.assets import THEME

WORKER = "sw.js"
NOT_FOUND = "404.html"
_STAMP = re.compile(rb'(?<=<html data-edition=")\w*')
_ICON_SIZES = (192, 512)


def make_offline(site: Path, title: str) -> None:
    """Stamps each page with a hash of the whole site, so that editions are never mixed."""
    (site / "manifest.json").write_text(json.dumps(_manifest(title)), encoding="utf-8")
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    files = {
        name: _STAMP.sub(b"", path.read_bytes()) if path.suffix == ".html" else path.read_bytes()
        for name, path in paths.items()
        if name != WORKER and not re.search(r"(^|/)\.", name)  # hosts hide dot files
    }
    edition = digest(files)
    pages = [name for name in files if name.endswith(".html") and _STAMP.search(files[name])]
    for name in pages:
        paths[name].write_bytes(_STAMP.sub(edition.encode(), files[name]))
    facts = {
        "EDITION": edition,
        "PAGES": sorted(pages),
        "ASSETS": sorted(files.keys() - set(pages)),
    }
    header = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    (site / WORKER).write_bytes(header.encode() + (THEME / WORKER).read_bytes())


def _manifest(title: str) -> dict[str, object]:
    icons = [
        {"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    return {
        "name": title,
        "start_url": "./index.html",
        "scope": "./",
        "display": "standalone",
        "background_color": "#faf6ee",
        "icons": icons,
    }
