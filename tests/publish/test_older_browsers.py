"""The site uses nothing that is known to be newer than Safari 16.4 and Chrome 112."""

import re

import pytest

from support.editions import ROOT

TOO_NEW = re.compile(
    r"light-dark\(|\bpopover|@starting-style|@scope|field-sizing|anchor-name|^\s+&"
    r"|withResolvers|AbortSignal\.any|\.groupBy\(|checkVisibility|URL\.(canParse|parse)"
    r"|fromAsync|requestIdleCallback|startViewTransition|\.(union|intersection|difference)\(",
    re.MULTILINE,
)


@pytest.mark.parametrize("suffix", ["css", "js", "html"])
def test_styles_and_scripts_keep_to_the_stated_floor(suffix):
    files = [file for part in ("publish", "widgets") for file in (ROOT / part).rglob(f"*.{suffix}")]
    assert files
    assert [(f.name, found[0]) for f in files if (found := TOO_NEW.search(f.read_text()))] == []
