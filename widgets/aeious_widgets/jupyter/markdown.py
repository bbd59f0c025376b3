"""Our own HTML as Markdown, for readers that show no styles: GitHub, and a page that is not run."""

import re

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

_UNREAD = (
    "button, input, script, select, style, svg, template, textarea, "
    ".button, [hidden], [aria-hidden=true]"
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|$&~]")
_OPENS_A_BLOCK = re.compile(r"^( ?)(\d+(?=[.)](?: |$))|(?=[-+#%:]))")


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        """markdownify's own leaves $, % and :, which MyST reads as maths, comments and fences."""
        text = _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
        is_in_a_cell = "_inline" in parent_tags
        return text if is_in_a_cell else _OPENS_A_BLOCK.sub(r"\1\2\\", text)


def markdown_of(html: str) -> str:
    """The words, lists and tables of some HTML. Pictures and controls are left out."""
    page = BeautifulSoup(html, "html.parser")
    for unread in page.select(_UNREAD):
        unread.extract()
    for badge in page.select(".badge"):
        badge.string = f" [{badge.text}] "
    for note in page.select("[role=note]"):
        note.wrap(page.new_tag("blockquote"))
    for fold in page.select("details, summary"):
        fold.name = "div"
    for line_break in page.select("br"):
        line_break.replace_with(" ")
    text = _Converter(heading_style="atx", bullets="-", strip=["a"]).convert_soup(page)
    return re.sub(r"(?<=[^\s>]) {2,}", " ", text).strip()
