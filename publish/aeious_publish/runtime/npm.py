"""The JavaScript packages and fonts that the site bundles, fetched once with npm."""

import shutil
import subprocess
from pathlib import Path

from aeious_publish.cache import cached, digest
from aeious_publish.errors import PublishError

NODE_FILES = Path(__file__).parent / "node"
MERMAID = Path(__file__).parent / "mermaid" / "package.json"  # apart, since few books need it
EDITOR = Path(__file__).parent / "editor" / "package.json"
PAGED = Path(__file__).parent / "paged" / "package.json"  # apart, since a draft does not


def run(program: str, *arguments: str | Path, failure: str, cwd: Path | None = None) -> None:
    found = shutil.which(program)
    if found is None:
        raise PublishError(
            f"{program} was not found. Install Node.js 18 or newer, which includes npm: "
            "the build uses it to fetch and prepare Python for the browser."
        )
    done = subprocess.run(
        [found, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise PublishError(f"{failure}:\n{done.stderr.strip()[-2000:]}")


def node_modules(manifest: Path = NODE_FILES / "package.json") -> Path:
    """The folder that holds the manifest's packages."""

    def install(folder: Path) -> None:
        print("Fetching packages with npm (once only)...", flush=True)
        shutil.copy(manifest, folder)
        options = ("--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock")
        run("npm", "install", *options, cwd=folder, failure="npm could not fetch the packages")

    return cached(f"npm-{digest({'': manifest.read_bytes()})}", install) / "node_modules"
