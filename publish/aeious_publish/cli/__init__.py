"""The `aeious` command, and what each of its subcommands does."""

import sys

from aeious_publish.cli.command import main

# jsonschema imports this if it can, for a format that none of Jupyter's schemas uses. The import
# compiles dozens of grammars, which was two fifths of a one-page build.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

__all__ = ["main"]
