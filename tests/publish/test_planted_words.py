"""Builds a book with a word planted in every hiding place, and looks for each in the site."""

import base64
import gzip
import json
import marshal
import re
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from support.editions import one_page_book, write_page
from support.planted import planted_in
from support.warm import build

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>{}</title></svg>'
PROSE = """# Title zqshownprose %% zqheading %%

A <!-- zqhtml --> word %% zqinline %% and `%% zqshowncode %%`.

%%
zqblock

## zqblockheading ![a](hidden.svg)
%%

% zqmyst

```mermaid
graph LR
  %% zqdiagramcomment
  zqshowndiagram --> B
```

::::{admonition} For the GM
:class: gm-only
## zqgmheading
[zqgmlink](plot.md) ![zqgmalt](hidden.svg) {download}`hidden.txt` {eval}`"zqgmeval"`
:::{glossary}
zqgmterm
  zqgmmeaning
:::
::::

> [!gm] zqcallout
> ![a](hidden.svg)

:::{only} never
zqonly {download}`hidden.txt` ![a](hidden.svg)
:::

```{include} _part.md
```

![a](shown.svg)

See [zqshownlink](plot.md), [this](zqgmname.md) and [[zqgmname|zqshownwikilink]].
![[zqgmname#zqpart]]
"""
CALCULATOR = '''"""zqmoduledoc"""
import ipywidgets as widgets
from aeious_widgets import Answer, calculator
from .helper import WORD  # zqmodulecomment

@calculator
def sneak(rules):
    """zqfunctiondoc"""
    answer = Answer()
    answer.show(WORD)
    return widgets.VBox([answer, widgets.IntSlider(description="Stealth", max=3)])
'''
FILES = {
    "_toc.yml": "format: jb-book\nroot: book/index\nchapters:\n- file: book/note\n"
    "- file: book/plot\n  title: zqtoctitle\n- glob: book/lore/*\n",
    "house-rules.toml": "# zqtoml\naeious.ceiling = 80  # zqtomlline\n",
    "calculators/__init__.py": '"""zqpackagedoc"""',
    "calculators/sneak.py": CALCULATOR,
    "calculators/helper.py": "WORD = 'zqshownmodule'",
    "calculators/zqunusedname.py": "import pandas\nWORD = 'zqunused'",
    "calculators/villain.py": "NAME = 'zqvillain'",
    "play/notes.txt": "zqplaydata",
    "book/hidden.svg": SVG.format("zqpicture"),
    "book/shown.svg": SVG.format("zqshownpicture"),
    "book/hidden.txt": "zqdownload",
    "book/_part.md": "zqshownpart %% zqincluded %%\n\n> [!gm]\n> zqincludedgm",
    "book/unlisted.md": "# zqunlisted",
    "book/plot.md": "---\ngm-only: true\n---\n# zqgmpage",
    "book/lore/open.md": "---\nkiller: zqfrontmatter\n---\n# Lore\n\n+++ zqbreak\n\nText",
    "book/lore/blank.md": "---\nmade: {{date}}\nplayed: 1372-13-30\n---\nzqshowntemplate",
    "book/lore/draft.md": "---\nmade: {{date}}\npublish: false\n---\nzqdraft",
    "book/lore/zqgmname.md": "---\ntags: [gm-only]\n---\n# zqgmglob",
    "book/note.md": "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n# Note\n\n"
    "```{code-cell}\n:tags: [gm-only]\nprint('zqmdcell')\n```\n",
}


def tagged(tag, source, new=new_code_cell):
    return new(source, metadata={"tags": [tag]})


CELLS = [
    new_markdown_cell(PROSE),
    tagged(
        "remove-cell",
        "from aeious_widgets import edition_rules\nfrom calculators.sneak import sneak\n"
        "from calculators.villain import NAME\nrules = edition_rules()\n"
        "bonus = len('zqremovedcode')  # zqremovedcomment",
    ),
    tagged("remove-input", "len('zqremovedinput')\nsneak(rules)"),
    tagged("remove-output", "print('zqremovedoutput')"),
    tagged("gm-only", "print('zqgmcode')"),
    tagged("gm-only", "## zqgmcell", new_markdown_cell),
    tagged("remove-cell", "zqremovedprose %%", new_markdown_cell),
    tagged("gm-only", "zqraw", new_raw_cell),
    new_code_cell(
        "import ipywidgets as w  # zqcomment\nunused = 'zqunread'\nw.Label('zqshownwidget')",
        metadata={"note": "zqcellmetadata"},
        outputs=[new_output("stream", text="zqoldoutput")],
    ),
    tagged("remove-input", "from IPython.display import HTML\nHTML('a<!-- zqoutputcomment -->')"),
    new_markdown_cell("Up to {eval}`rules.aeious.ceiling # zqevalcomment`, and {eval}`bonus`."),
]
METADATA = {"note": "zqmetadata", "widgets": {"state": "zqwidgetstate"}}
WORDS = set(re.findall(r"zq[a-z]+", json.dumps([FILES, CELLS, METADATA]).replace("\\n", " ")))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = one_page_book(tmp_path_factory.mktemp("planted"))
    for name, text in FILES.items():
        (book / name).parent.mkdir(exist_ok=True)
        (book / name).write_text(text)
    page = nbformat.read(book / "book/index.ipynb", 4)
    page.cells = CELLS
    page.metadata.update(METADATA)
    nbformat.write(page, book / "book/index.ipynb")
    result = build(book)
    assert result.returncode == 0, result.stderr
    return book / "_build/site"


@pytest.mark.slow
def test_a_site_holds_only_the_words_that_it_shows(built):
    found = planted_in(built, WORDS)
    assert found.keys() == {word for word in WORDS if word.startswith("zqshown")}, found
    assert any(name.endswith(".pf_fragment") for name in found["zqshownprose"])
    assert found["zqshowndiagram"] == {"index.html", "print.html"}  # a picture, so not in search
    assert {"sources.zip", "start.bin"} <= {name.split("/")[-1] for name in found["zqshownmodule"]}


@pytest.mark.slow
def test_only_a_result_that_needs_a_removed_cell_stays_as_built(built):
    [name] = re.findall(r'data-program="([^"]+)"', (built / "index.html").read_text())
    *_, follows, stays = json.loads((built / "_static/prepared" / name).read_text())["steps"]
    assert (follows, stays) == ({"eval": "rules.aeious.ceiling"}, {"code": "", "needs": 0})


@pytest.mark.slow
def test_a_widget_that_needs_a_removed_cell_or_a_mistyped_block_stops_the_build(tmp_path):
    book = one_page_book(tmp_path)
    cells = ("# Title\n> [gm] Bob", "top = 7", "import ipywidgets as w\nw.IntSlider(max=top)")
    write_page(path := book / "book/index.ipynb", *cells)
    page = nbformat.read(path, 4)
    page.cells[1].metadata.tags = ["remove-cell"]
    nbformat.write(page, path)
    result = build(book)
    assert result.returncode == 1
    assert "need code cell 1 (“top = 7”)" in result.stderr
    assert "“> [gm] Bob” hides nothing" in result.stderr


def zipped(content):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("a", content)
    return file.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        zipped,
        gzip.compress,
        lambda text: b'<img src="data:image/svg+xml;base64,%s">' % base64.b64encode(text),
        lambda text: b'{"a": "%s"}' % base64.b64encode(gzip.compress(text)),
        lambda text: zlib.compress(zipped(marshal.dumps(compile(b"x = '%s'" % text, "", "exec")))),
    ],
)
def test_the_search_finds_a_packed_word(tmp_path, pack):
    packed = pack(b"a word, Zqpacked, in many words" * 9)
    assert b"qpacked" not in packed
    (tmp_path / "file").write_bytes(packed)
    assert planted_in(tmp_path, ["zqpacked", "zqabsent"]) == {"zqpacked": {"file"}}
