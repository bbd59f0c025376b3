"""Editions as the released versions' own `aeious new` made them."""

import tarfile
from zipfile import ZipFile

from support.editions import SAMPLES


def released_edition(minor, folder):
    """The sample has no wheel, to stay small. Its stand-in holds the same book and no code."""
    with tarfile.open(SAMPLES / f"edition-{minor}.tar.xz") as sample:
        sample.extraction_filter = getattr(tarfile, "data_filter", None)
        sample.extractall(folder)
    with ZipFile(folder / "tools" / f"aeious-0.{minor}.0-py3-none-any.whl", "w") as wheel:
        for path in (*folder.glob("book/**/*.ipynb"), folder / "_toc.yml"):
            wheel.write(path, f"aeious_publish/packaged/{path.relative_to(folder).as_posix()}")
    return folder
