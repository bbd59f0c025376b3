"""Finds every calculator in the book, and works each of its controls."""

import json
import re

import pytest

from support.controls import work_every_control
from support.editions import PAGES, ROOT
from support.pages import calculators_on

pytestmark = pytest.mark.usefixtures("few_fights")


@pytest.mark.parametrize("page", PAGES)
def test_no_control_breaks_its_calculator(page):
    for spec in calculators_on(page):
        said = work_every_control(spec)
        assert said, spec
        assert [event for event, text in said if "This calculator failed" in text] == [], spec


def test_every_calculator_in_the_package_is_on_some_page():
    sources = "".join(path.read_text() for path in (ROOT / "widgets").rglob("*.py"))
    defined = set(re.findall(r"^@(?:calculator|lab)\ndef (\w+)", sources, re.MULTILINE))
    specs = [json.loads(spec) for page in PAGES for spec in calculators_on(page)]
    in_examples = {spec["arguments"]["name"] for spec in specs if spec["name"] == "worked_example"}
    assert {spec["name"] for spec in specs} | in_examples == defined
