"""The `aeious` command, and what each of its subcommands does."""

from aeious_publish.cli.command import main

__all__ = ["main"]
