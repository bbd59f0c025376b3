"""The site uses nothing that is known to be newer than Safari 16.4 and Chrome 112."""

import re

import pytest

from support.editions import ROOT

TOO_NEW = re.compile(
    r"light-dark\(|\bpopover|@starting-style|@scope|field-sizing|anchor-name|^\s+&"
    r"|withResolvers|AbortSignal\.any|\.groupBy\(|checkVisibility|URL\.(canParse|parse)"
    r"|fromAsync|requestIdleCallback|startViewTransition|\.(union|intersection|difference)\("
    r"|text-decoration:\s*[\w-]+ +[^!\s;}]"  # Safari before 26.2 takes only the line there
    r"|(?<!-webkit-print-color-adjust: exact; )(?<!-)print-color-adjust",
    re.MULTILINE,
)
BANNED_BY_SANITISER = re.compile(r"FORBID_ATTR: \[.*?\]")  # to strip an attribute is not to use it


@pytest.mark.parametrize("suffix", ["css", "js", "html"])
def test_styles_and_scripts_keep_to_the_stated_floor(suffix):
    files = [file for part in ("publish", "widgets") for file in (ROOT / part).rglob(f"*.{suffix}")]
    assert files
    texts = {file: BANNED_BY_SANITISER.sub("", file.read_text()) for file in files}
    assert [(f.name, found[0]) for f in files if (found := TOO_NEW.search(texts[f]))] == []


@pytest.mark.parametrize(
    ("style", "too_new"),
    [
        ("text-decoration: underline dotted;", True),
        ("text-decoration: none !important;", False),
        ("print-color-adjust: exact;", True),
        ("-webkit-print-color-adjust: exact; print-color-adjust: exact;", False),
    ],
)
def test_a_style_is_told_from_its_older_spelling(style, too_new):
    assert bool(TOO_NEW.search(style)) == too_new
