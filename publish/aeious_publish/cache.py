"""Slow build products, kept in the user's cache under a hash of what they were made from."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from platformdirs import user_cache_path


def digest(files: Mapping[str, bytes]) -> str:
    hashed = hashlib.sha256()
    for name, content in sorted(files.items()):
        hashed.update(f"{name}\0{len(content)}\0".encode() + content)
    return hashed.hexdigest()[:12]


def cache_folder() -> Path:
    return user_cache_path("aeious", ensure_exists=True)


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The cache folder of this name, which `make` fills the first time. It is never half made."""
    folder = cache_folder() / name
    if not folder.exists():
        scratch = Path(tempfile.mkdtemp(dir=folder.parent))
        try:
            make(scratch)
            if not folder.exists():  # another build may have got there first
                scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return folder
