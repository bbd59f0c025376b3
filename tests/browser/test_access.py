"""Every page on a phone: by axe-core in both themes, and by measuring it."""

from pathlib import Path

import pytest

from aeious_publish.runtime.npm import node_modules
from support.browsing import PHONE, settle, small_targets, unfold
from support.editions import PAGES, TWINS

COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that a theme can change
NOT_COLOURS = {"rules": {rule: {"enabled": False} for rule in COLOURS["runOnly"]}}
VIOLATIONS = """async (only) =>
    (await axe.run({ resultTypes: ["violations"], ...only })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


@pytest.fixture(scope="module")
def axe():
    return node_modules(Path(__file__).with_name("package.json")) / "axe-core" / "axe.min.js"


def load(page, axe):
    if not page.evaluate("'axe' in window"):  # it outlasts a link
        page.add_script_tag(path=axe)


@pytest.mark.parametrize("name", [*PAGES, "print", "search"])
def test_a_page_is_accessible_and_fits_a_phone(visit, axe, name):
    page = visit(name)
    page.set_viewport_size(PHONE)
    settle(page)
    for example in page.get_by_role("button", name="Load example").all():
        example.click()
        settle(page)
    unfold(page.locator("main"))
    load(page, axe)
    if name in TWINS:  # colours take the longest to check
        assert page.evaluate(VIOLATIONS, NOT_COLOURS) == []
    else:
        assert page.evaluate(VIOLATIONS) == []
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(VIOLATIONS, COLOURS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert small_targets(page) == []


def test_the_checks_above_can_fail(visit, axe):
    page = visit("reference/sources")
    load(page, axe)
    page.locator("main").evaluate("main => main.innerHTML += '<input style=height:9px>'")
    assert page.evaluate(VIOLATIONS, NOT_COLOURS)
    assert small_targets(page)
    page.locator("main h1").evaluate("title => title.style = 'color: #eee'")
    assert page.evaluate(VIOLATIONS, COLOURS)
