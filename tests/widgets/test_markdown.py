import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from aeious import AS_WRITTEN, notes
from aeious_widgets.jupyter.markdown import markdown_of
from aeious_widgets.kit.html_pieces import pips, table
from aeious_widgets.kit.printed import callouts
from aeious_widgets.live.markup import tag


def test_a_callout_keeps_its_label_title_and_text():
    assert callouts(AS_WRITTEN, notes.WHO_ACTS)._repr_markdown_() == (
        "> \\[Ruling\\] **Who acts next**\n>\n> The GM decides who acts next.\n>\n"
        "> The source has no turn order."
    )


def test_tables_and_lists_keep_their_shape_and_pictures_go():
    html = tag(
        "div",
        tag("h2", "Slots"),
        tag("svg", tag("text", "axis")),
        tag("ol", tag("li", "Roll"), tag("li", "Compare")),
        table("Left", ["Who", "Slots"], [["A|B", [2, pips(2, 3)]]]),
    )
    assert markdown_of(html) == (
        "## Slots\n\n1. Roll\n2. Compare\n\nLeft\n\n| Who | Slots |\n| --- | --- |\n| A\\|B | 2 |"
    )


def test_what_only_myst_reads_as_markup_is_escaped_too():
    html = tag("div", [tag("p", text) for text in ("$5 or $6", "% of it", ":::note")])
    assert markdown_of(html) == "\\$5 or \\$6\n\n\\% of it\n\n\\:::note"


@pytest.mark.parametrize("text", ["<b>*a*</b> &amp; [b](c) `d` \\", "1. One", "- 5", "# x", "1.5"])
def test_text_stays_text(text):
    shown = BeautifulSoup(MarkdownIt().render(markdown_of(tag("p", text))), "html.parser")
    assert [(each.name, each.text) for each in shown.find_all()] == [("p", text)]
