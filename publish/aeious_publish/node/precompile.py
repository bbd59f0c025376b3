"""Runs in Pyodide at build time: compiles every module that a calculator imports into one zip."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER

SOURCES = "/sources.zip"
STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip") and entry != SOURCES)
OURS = ("aeious", "aeious_widgets", "calculators")
NO_SOURCE_TO_CHECK = (1).to_bytes(4, "little") + bytes(8)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def main() -> None:
    import_module("aeious_boot")
    for path in import_module("zipimport")._read_directory(SOURCES):
        if path.endswith(".py") and path.split("/")[0] in OURS:
            import_module(module_name(path))
    import_module("encodings.utf_8_sig")  # Python loads a codec only at its first use
    imported = set(sys.modules)

    from zipfile import ZipFile  # late, or it would count as imported

    left_out = []
    with ZipFile("/start.zip", "w") as start:
        for archive in map(ZipFile, (STANDARD_LIBRARY, SOURCES)):
            # Only the standard library is known to work without docstrings and asserts.
            level = 2 if archive.filename == STANDARD_LIBRARY else 0
            for path in (path for path in archive.namelist() if path.endswith(".py")):
                if module_name(path) in imported:
                    code = compile(archive.read(path), path, "exec", optimize=level)
                    compiled = MAGIC_NUMBER + NO_SOURCE_TO_CHECK + marshal.dumps(code)
                    start.writestr(path + "c", compiled)
                else:
                    left_out.append(module_name(path))
        start.writestr("aeious_left_out.py", f"MODULES = {' '.join(left_out)!r}.split()")


if __name__ == "__main__":
    main()
