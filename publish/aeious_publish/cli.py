"""The `aeious` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from aeious import RulesError
from aeious_publish.build import build
from aeious_publish.errors import PublishError
from aeious_publish.lab import open_lab
from aeious_publish.serve import HOST, listen


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (PublishError, RulesError, OSError) as error:
        print(f"aeious: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _site(options: argparse.Namespace) -> Path:
    return Path(options.out or options.dir / "_build" / "site").resolve()


def _build(options: argparse.Namespace) -> None:
    edition = options.dir.resolve()
    build(edition, _site(options), edition / "_build" / "work")
    print(f"The site is in {_site(options)}", flush=True)


def _serve(options: argparse.Namespace) -> None:
    with listen(_site(options), options.port) as server:
        _build(options)
        print(f"Serving at http://{HOST}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def _lab(options: argparse.Namespace) -> None:
    with listen(options.dir, options.port) as probe:
        port = probe.server_port
    open_lab(options.dir.resolve(), port, browser=not options.no_browser)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aeious")
    parser.add_argument("--version", action="version", version=f"aeious {version('aeious')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, run in (("build", _build), ("serve", _serve), ("lab", _lab)):
        command = commands.add_parser(name)
        command.set_defaults(run=run)
        command.add_argument("dir", nargs="?", type=Path, default=Path())
        command.add_argument("--out", type=Path)
        command.add_argument("--no-browser", action="store_true")
        command.add_argument("--port", type=int, default=8000)
    return parser
