"""An edition with the released _config.yml, as an ordinary Jupyter Book to write in."""

import shutil
from types import SimpleNamespace

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from filelock import FileLock
from playwright.sync_api import expect

from support.browsing import PHONE, follow, watch
from support.editions import COMMAND, SAMPLES, aeious, write_page
from support.host import Host
from support.warm import build

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><circle r="30"/></svg>'
FEATURES = r"""# Features

```{margin} Aside
In the margin.
```

Two tries give $1-(1-p)^2$, for $5 or $10. See {eq}`mean`, rules.py and a note.[^a] {shout}`hey`

```{math}
:label: mean
\mu = \sum_{k=1}^{100} \frac{k}{100} + \sqrt{\binom{n}{k}}
```

\begin{align}
a &= b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q \\
2a &< 3
\end{align}

```{admonition} For the GM
:class: dropdown
Secret one.
```

```{warning}
:class: dropdown
Secret two.
```

```{toggle}
Secret three.
```

```{dropdown} Treasure
Secret four.
```

````{tab-set}
```{tab-item} Day
Sunlit.
```
```{tab-item} Night
Moonlit.
```
````

```{card} The inn
Beds for {bdg-primary}`two`.
```

- [ ] Buy rope
- [x] Find the map

<p align="center"><img src="crest.svg" alt="crest"></p>

![map](<town map.svg>)

[^a]: The note.

"""
TABLE = "\n".join("|" + f"{cell}|" * 10 for cell in ("Heading", "-", "1234567"))


def write_edition(folder):
    book = folder / "book"
    assert aeious("create", book, command=COMMAND.with_name("jupyter-book")).returncode == 0
    for name in ("logo.png", "references.bib"):
        shutil.move(book / name, folder)
    stock, toc = (yaml.safe_load((book / name).read_text()) for name in ("_config.yml", "_toc.yml"))
    (book / "_config.yml").unlink()
    config = stock | yaml.safe_load((SAMPLES / "config-1.yml").read_text())
    config["html"] |= stock["html"] | {"favicon": "icon.svg", "extra_footer": "<b>Our table</b>"}
    config["launch_buttons"] = {"thebe": True}
    config["sphinx"] |= {"extra_extensions": ["sphinx.ext.todo"], "local_extensions": {"loud": "."}}
    config["sphinx"]["config"] |= {"language": "en_GB", "todo_include_todos": True}
    names = [*(chapter["file"] for chapter in toc["chapters"]), "more/features", "cells", "plain"]
    toc |= {"root": "book/intro", "chapters": [{"file": f"book/{name}"} for name in names]}
    files = {
        "_config.yml": yaml.safe_dump(config),
        "_toc.yml": yaml.safe_dump(toc),
        "loud.py": "from docutils.nodes import strong\n"
        "def setup(app):\n"
        "    app.add_role('shout', lambda n, r, text, *_: ([strong('', text.upper())], []))\n"
        "    return {'parallel_read_safe': True}\n",
        "book/more/features.md": FEATURES + TABLE,
        "book/plain.md": "# Plain\n\nOnly words.",
        **dict.fromkeys(("icon.svg", "book/more/crest.svg", "book/more/town map.svg"), SVG),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    write_page(
        book / "cells.ipynb",
        "# Cells\n\n```{todo}\nName the duke.\n```",
        "import aeious\nimport pandas\npandas.DataFrame([range(10**6, 10**6 + 12)])",
        "print('Secret', 'five.')",
        "folded = 6",
    )
    cells = nbformat.read(book / "cells.ipynb", 4)
    cells.cells[2].metadata.tags, cells.cells[3].metadata.tags = ["hide-output"], ["hide-input"]
    nbformat.write(cells, book / "cells.ipynb")


@pytest.fixture(scope="module")
def built(shared_folder):
    folder = shared_folder / "ordinary"
    with FileLock(shared_folder / "ordinary.lock"):
        if not folder.exists():
            import matplotlib.font_manager  # noqa: F401 (or the first plot warns that it is slow)

            folder.mkdir()
            write_edition(folder)
            done = build(folder, "--out", folder / "site")
            assert done.returncode == 0, done.stderr
            (folder / "output").write_text(done.stdout)
    return SimpleNamespace(
        folder=folder, site=folder / "site", said=(folder / "output").read_text()
    )


@pytest.fixture
def host(built):
    host = Host(rules=built.site)
    yield host
    host.close()


def soup(site, name):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")


def assert_fits_with_its_pictures(page):
    page.wait_for_function("[...document.images].every((image) => image.complete)")
    assert page.evaluate("[...document.images].filter((i) => !i.naturalWidth).length") == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_pages_of_a_new_jupyter_book_display(page, host):
    page.set_viewport_size(PHONE)
    # One of them shows a picture from another host.
    page.route(
        lambda url: not url.startswith(host.origin),
        lambda route: route.fulfill(body=SVG, content_type="image/svg+xml"),
    )
    shown = {
        "intro": "a:text('Markdown Files')",
        "markdown": ".citation:has-text('Holdgraf')",
        "markdown-notebooks": ".cell:has-text('print(2 + 2)') .cell_output:has-text('4')",
        "notebooks": ".cell:has-text('plt.subplots') img",
    }
    for name, selector in shown.items():
        page.goto(host.url(name))
        expect(page.locator("main").locator(selector)).to_be_visible()
        assert_fits_with_its_pictures(page)
    expect(page.locator("math")).to_have_count(3)
    assert "\\" not in page.locator("main").inner_text()


def test_what_an_author_writes_works_on_a_phone_without_leaving_the_document(page, host):
    faults = watch(page, host)
    page.set_viewport_size(PHONE)
    page.goto(host.url("plain"))
    follow(page, host.url("more/features"))
    expect(page.locator("main")).to_contain_text("for $5 or $10. See (1), rules.py")
    expect(page.locator("main")).to_contain_text("HEY")
    expect(page.locator("math msup")).to_be_visible()
    expect(page.locator("aside.margin")).to_be_visible()
    expect(page.locator(".sd-card:has-text('The inn')")).to_have_css("border-radius", "10px")
    assert [box.is_checked() for box in page.get_by_role("checkbox").all()] == [False, True]
    secrets = {"For the GM": "one", "Warning": "two", "Click to show": "three", "Treasure": "four"}
    for label, text in [*((k, f"Secret {v}.") for k, v in secrets.items()), ("Night", "Moonlit.")]:
        expect(page.get_by_text(text)).to_be_hidden()
        page.get_by_text(label, exact=True).click()
        expect(page.get_by_text(text)).to_be_visible()
    assert_fits_with_its_pictures(page)
    page.locator(".wide:has(table)").press("ArrowRight")
    page.wait_for_function("document.querySelector('.wide:has(table)').scrollLeft > 0")

    follow(page, host.url("cells"))
    expect(page.get_by_text("Name the duke.")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("import pandas")
    for fold, text in zip(page.locator("main details").all(), ("five", "folded"), strict=True):
        assert fold.inner_text().startswith("Show")
        assert "Hide" not in fold.inner_text()
        assert text not in fold.inner_text()
        fold.locator("summary").click()
        assert fold.inner_text().startswith("Hide")
        assert text in fold.inner_text()
    assert_fits_with_its_pictures(page)
    assert faults == []


def test_a_plain_page_has_the_settings_and_none_of_the_weight(built):
    plain = soup(built.site, "plain")
    assert [s["href"].split("?")[0] for s in plain.select("[rel=stylesheet]")] == [
        "_static/book.css"
    ]
    assert plain.select("script:not([data-book])") == []
    assert plain.html["lang"] == "en-GB"
    assert plain.html["data-edition"] in (built.site / "sw.js").read_text().split('"')[1:2]
    assert plain.select_one(".brand img")["src"] == "_static/logo.png"
    assert (built.site / plain.select_one("[rel=icon]")["href"]).read_text() == SVG
    assert plain.select_one("footer b").text == "Our table"
    assert "By The Jupyter Book Community" in plain.footer.text
    assert "stix-two-math" in (built.site / "sw.js").read_text()
    assert not (built.site / "_static" / "design-tabs.js").exists()


def test_the_build_names_what_it_cannot_honour(built):
    named = {line.split()[1] for line in built.said.splitlines() if line.startswith("_config.yml:")}
    assert named == {"execute.execute_notebooks", "launch_buttons.thebe", "repository.path_to_book"}
    assert "logo-wide.svg is on another host" in built.said


def test_an_authors_scripts_and_language_apply_and_search_still_works(page, tmp_path):
    for folder, name in ((tmp_path, "beside"), (tmp_path / "book", "inside")):
        (folder / "_static").mkdir(parents=True)
        (folder / "_static" / f"{name}.js").write_text(f"window.{name} = location.pathname;")
    (tmp_path / "book" / "index.md").write_text("# Dragons\n```{warning}\nHöhle.\n```", "utf-8")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
    (tmp_path / "_config.yml").write_text((SAMPLES / "config-1.yml").read_text() + "language: de")
    done = build(tmp_path, "--out", tmp_path / "site")
    assert done.returncode == 0, done.stderr
    assert "_config.yml:" not in done.stdout
    assert soup(tmp_path / "site", "index").select_one(".admonition-title").text == "Warnung"
    assert not list((tmp_path / "site" / "_static").glob("stix*"))
    host = Host(rules=tmp_path / "site")
    try:
        page.goto(host.url("search", "q=hohlen"))
        page.locator("main .found").get_by_role("link", name="Dragons").first.click()
        page.wait_for_function("window.beside?.endsWith('index.html') && window.inside === beside")
    finally:
        host.close()
