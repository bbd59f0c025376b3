"""Finds the book and the rules that a command is about, and tells kernels of them."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from aeious import load_rules
from aeious_publish.errors import PublishError
from aeious_widgets.edition import RULES_FILE, RULES_VARIABLE

_HERE = Path(__file__).parent
# A wheel carries the book inside this package. A checkout has it at its root.
PACKAGED = _HERE / "packaged" if (_HERE / "packaged").exists() else _HERE.parents[1]


@dataclass(frozen=True)
class Edition:
    folder: Path
    """Holds _config.yml and book/."""
    home: Path
    """The user's own folder, where the output goes. It differs only for the packaged book."""

    @classmethod
    def choose(cls, named: Path | None, rules_file: Path | None) -> "Edition":
        """Refuses bad rules before any work is done."""
        home = (named or Path()).resolve()
        has_book, beside = (home / "_config.yml").exists(), home / RULES_FILE
        if named and not (has_book or beside.exists()):
            raise PublishError(f"{named} holds no book (no _config.yml). `aeious new` makes one.")
        os.environ.pop(RULES_VARIABLE, None)
        if rules_file or beside.exists():
            load_rules(rules_file or beside)
            os.environ[RULES_VARIABLE] = str((rules_file or beside).resolve())
        return cls(home if has_book else PACKAGED, home)


def expose_calculators(edition: Path) -> None:
    """Lets this process and the kernels that it starts import the edition's calculators/."""
    if (edition / "calculators").is_dir():
        sys.path.insert(0, str(edition))
        paths = (str(edition), os.environ.get("PYTHONPATH"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
