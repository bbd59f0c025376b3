"""How a class, a tag or a whole page says that it is not for readers."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from aeious_publish.errors import PublishError
from aeious_publish.secrets.properties import FRONT_MATTER, properties_in, with_text_quoted

GM_ONLY = "gm-only"
_GM_SPELLINGS = ("gmonly", "dmonly", "gm", "dm")
_REMOVING = ("remove-cell", "remove-input", "remove-output")
_NO = ("false", "no", "off")


def _letters(word: object) -> str:
    return re.sub(r"[^a-z]", "", str(word).lower())


def is_near_gm_only(word: object) -> bool:
    letters = _letters(word)
    return len(letters) > len("only") and bool(get_close_matches(letters, ["gmonly"], cutoff=0.8))


def says_gm_only(words: Iterable[object]) -> bool:
    """Letter case and punctuation do not matter. A misspelling is refused, and never published."""
    words = list(words)
    if any(_letters(word) in _GM_SPELLINGS for word in words):
        return True
    for word in filter(is_near_gm_only, words):
        raise PublishError(f"“{word}” looks like a slip for {GM_ONLY}. Correct it, or rename it.")
    return False


def tags_of(metadata: Mapping[str, Any]) -> list[str]:
    """A cell's tags, with `remove-cell` added to those of a GM-only one."""
    written = metadata.get("tags") or []
    tags = [*map(str, written)] if isinstance(written, list) else str(written).split(",")
    for tag in tags:
        meant = get_close_matches(tag.lower(), _REMOVING, cutoff=0.85)
        if meant and tag.replace("_", "-") not in _REMOVING:
            raise PublishError(f"The tag “{tag}” looks like a slip for {meant[0]}.")
    return [*tags, "remove-cell"] if says_gm_only(tags) else tags


def is_removed(metadata: Mapping[str, Any]) -> bool:
    return bool({"remove-cell", "remove_cell"}.intersection(tags_of(metadata)))


def is_gm_page(path: Path) -> bool:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        return is_gm_notebook(text) if path.suffix == ".ipynb" else is_gm_markdown(text)
    except PublishError as error:
        raise PublishError(f"{path}: {error}") from None


def is_gm_notebook(text: str) -> bool:
    try:
        notebook = json.loads(text)
        first = notebook["cells"][:1]
    except (ValueError, KeyError, TypeError):
        return False  # nor can it be published
    return _marks_a_page(notebook.get("metadata", {})) or any(
        says_gm_only(tags_of(cell.get("metadata", {}))) or is_gm_markdown("".join(cell["source"]))
        for cell in first
    )


def is_gm_markdown(text: str) -> bool:
    found = FRONT_MATTER.match(with_text_quoted(text))
    if not found:
        return False
    if (properties := properties_in(found[1])) is not None:
        return _marks_a_page(properties)
    # Such as "gm-only:true", which YAML reads as plain text.
    return any(map(is_near_gm_only, re.findall(r"[\w-]+", found[1])))


def _marks_a_page(properties: Mapping[str, Any]) -> bool:
    """`publish: false` is Obsidian's. A plain `gm` may be a topic, or name who runs the game."""
    tags = properties.get("tags") or []
    words = [*tags] if isinstance(tags, list) else re.split(r"[,\s]+", str(tags))
    words += [name for name, value in properties.items() if _letters(value) not in _NO]
    is_unpublished = _letters(properties.get("publish")) in _NO
    return is_unpublished or says_gm_only(filter(is_near_gm_only, words))
