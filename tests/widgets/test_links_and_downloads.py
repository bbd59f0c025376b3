"""Links and files, wherever the site is served."""

import pytest

from aeious_widgets.kit.files import download_link
from aeious_widgets.kit.link_text import link_to_share
from aeious_widgets.tools.arrivals.pasted import page_in


@pytest.mark.parametrize(
    ("site", "only_here"),
    [
        ("http://127.0.0.1:8000/", True),
        ("http://localhost/rules/", True),
        ("http://[::1]:8000/", True),
        ("http://192.168.1.20:8000/", False),
        ("https://localhost.example/", False),
    ],
)
def test_a_link_that_no_phone_can_open_says_how_to_mend_it(site, only_here):
    assert ("aeious serve --host" in link_to_share(f"{site}index.html", "this")) == only_here


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.CSV", "text/csv"),
        ("Ana.character.json", "application/json"),
        ("r.toml", "application/toml"),
    ],
)
def test_a_download_has_its_media_type(name, kind):
    assert f'href="data:{kind};base64,' in download_link("Get", name, "text")


@pytest.mark.parametrize("ending", ["", ".html"])
@pytest.mark.parametrize("site", ["https://a.example/", "https://a.example/aeious/"])
def test_a_pasted_link_is_known_with_or_without_html(site, ending):
    assert page_in(f"{site}altreal/attack{ending}?v=1&a.b=2.") == "altreal/attack.html?v=1&a.b=2"
    assert page_in(f"{site}altreal/attack{ending}") == "altreal/attack.html"
    assert page_in(f"{site}altreal/map.png") is None
