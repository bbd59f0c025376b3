"""What a chat shows for a link to a page."""

import pytest

from aeious_publish.sphinx.link_previews import preview_of


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- SECRET -->",
        "<p hidden>SECRET</p>",
        '<p class="spoiler">SECRET</p>',
        '<p><span style="display: none">SECRET</span></p>',
        '<p><span class="spoiler">SECRET</span></p>',
        '<details><summary>More</summary><p>SECRET</p><img src="SECRET.png"></details>',
        '<div class="admonition gm-only"><p>SECRET</p><p><img src="SECRET.png"></p></div>',
        '<img src="SECRET.png" style="display: none">',
        '<p class="spoiler"><img src="SECRET.png"></p>',
    ],
)
def test_hidden_text_and_pictures_are_passed_over(hidden):
    shown = '<p>Roll <span class="computed"><span class="output">90</span></span>.</p>'
    shown += '<p><img src="map.png"></p>'
    assert preview_of(f"<section><h1>A</h1>{hidden}{shown}") == ("Roll 90.", ["map.png"])


def test_a_long_opening_is_cut_at_a_word():
    description, _ = preview_of(f"<section><p>{'dragon ' * 99}</p></section>")
    assert description == f"{'dragon ' * 27}dragon…"
