"""The Pages workflow's own shell steps, run on a small book as GitHub would run them."""

import os
import shutil
import subprocess

import pytest
import yaml
from bs4 import BeautifulSoup

from aeious_publish.theme.assets import THEME
from support.editions import COMMAND, ROOT, one_page_book

WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_text())
STEPS = {step.get("id") or step.get("name"): step for step in WORKFLOW["jobs"]["publish"]["steps"]}
ADDRESS = "https://gm.example/our-book"
RULES = 'title = "Ash & \\"Oak\\""\n'


def run(name, folder):
    step, path = STEPS[name], f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"
    given = {"PATH": path, "RUNNER_TEMP": str(folder), "GITHUB_STEP_SUMMARY": f"{folder}/summary"}
    for variable, value in step.get("env", {}).items():
        given[variable] = value.replace("${{ steps.pages.outputs.base_url }}", ADDRESS)
    options = ["-eo", "pipefail"] if step.get("shell") == "bash" else ["-e"]
    script = ["bash", *options, "-c", step["run"]]
    return subprocess.run(
        script, cwd=folder, env=os.environ | given, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("uploads", "reason"),
    [
        ({"house-rules.toml": "[aeious]\nceiling = 900"}, "ceiling"),
        ({"house-rules.toml": "", "house-rules (1).toml": RULES}, "house-rules (1).toml"),
        ({"thursday.toml": RULES}, "thursday.toml"),
        ({"docs/house-rules.toml": RULES}, "docs/house-rules.toml"),
    ],
)
def test_a_wrong_or_misnamed_file_fails_and_the_summary_says_why(uploads, reason, tmp_path):
    one_page_book(tmp_path, "# Home")
    for name, text in uploads.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert run("build", tmp_path).returncode == 1
    assert run("Say why the book was not published", tmp_path).returncode == 0
    assert reason in (tmp_path / "summary").read_text()


@pytest.mark.slow
def test_an_uploaded_file_gives_a_book_whose_pages_have_previews(tmp_path):
    one_page_book(tmp_path, "# Home\n\n```{dropdown} More\nSECRET\n```\n\nAle & *songs*.")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "house-rules.toml").write_text(RULES)
    (tmp_path / "book/lands").mkdir()
    shutil.copy(THEME / "static/icon-192.png", tmp_path / "book/lands/map.png")
    (tmp_path / "book/lands/inn.md").write_text(
        '---\ndescription: Where it\'s "warm"\n---\n# Inn & yard\n\n![A map](map.png)\n'
    )
    with (tmp_path / "_toc.yml").open("a") as contents:
        contents.write("chapters:\n  - file: book/lands/inn\n")
    built = run("build", tmp_path)
    assert built.returncode == 0, built.stdout

    def preview(page):
        html = BeautifulSoup((tmp_path / f"_build/site/{page}.html").read_bytes(), "html.parser")
        names = ("title", "description", "image")
        return [html.head.find("meta", property=f"og:{name}")["content"] for name in names]

    assert preview("index") == ['Ash & "Oak"', "Ale & songs.", f"{ADDRESS}/_static/icon-512.png"]
    assert preview("lands/inn") == [
        "Inn & yard",
        'Where it\'s "warm"',
        f"{ADDRESS}/_images/map.png",
    ]
