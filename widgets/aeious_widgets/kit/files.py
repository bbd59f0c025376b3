"""Files in and out of a calculator."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError
from aeious_widgets.live.hosts import media_type
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag


def download_link(text: str, file_name: str, content: str) -> Markup:
    address = f"data:{media_type(file_name)};base64,{b64encode(content.encode()).decode()}"
    return tag("a", text, href=address, download=file_name, cls="button")


def upload(
    description: str, most_bytes: int, take: Callable[[str, Callable[[], bytes]], object]
) -> widgets.FileUpload:
    """`take` gets the file's name and a function that gives its bytes, or refuses for its size."""
    chooser = widgets.FileUpload(description=description)
    marks(chooser).most_bytes = most_bytes

    def chosen(change: Any) -> None:
        for file in change.new:
            take(file["name"], partial(_content, file, most_bytes))
            chooser.value = ()  # frees it, and lets the same file be chosen again

    chooser.observe(chosen, "value")
    return chooser


def _content(file: Any, most_bytes: int) -> bytes:
    if file["size"] > most_bytes:
        raise RulesError(f"{file['name']} is over the limit of {most_bytes / 10**6:g} MB.")
    return bytes(file["content"])
