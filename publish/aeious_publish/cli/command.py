"""The `aeious` command."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from ipaddress import IPv4Address
from pathlib import Path

from aeious import RulesError, load_rules
from aeious_publish.cli.build import build
from aeious_publish.cli.lab import open_lab
from aeious_publish.cli.preview import preview
from aeious_publish.cli.serve import EVERY_NETWORK, HOST, listen
from aeious_publish.cli.upgrade import take_back, upgrade
from aeious_publish.edition.edit import copy_out
from aeious_publish.edition.editions import Edition, refuse_stray_rules
from aeious_publish.edition.new import new_edition
from aeious_publish.errors import PublishError
from aeious_widgets.edition import RULES_FILE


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
    return Path(options.out or Path(options.dir or ".", "_build", "site")).resolve()


def _build(options: argparse.Namespace) -> None:
    if options.strict and not options.rules:
        refuse_stray_rules(options.dir or Path())
    edition = Edition.choose(options.dir, options.rules)
    build(edition.folder, _site(options), edition.home / "_build" / "work", draft=options.draft)
    print(f"The site is in {_site(options)}", flush=True)


def _serve(options: argparse.Namespace) -> None:
    edition = Edition.find(options.dir)
    if options.rules or (edition.home / RULES_FILE).exists():
        load_rules(options.rules or edition.home / RULES_FILE)
    preview(edition, options.rules, _site(options), options.port, options.host)


def _lab(options: argparse.Namespace) -> None:
    edition, port = Edition.choose(options.dir, options.rules), options.port
    if port is not None:
        with listen(edition.folder, port) as probe:
            port = probe.server_port
    open_lab(edition, port, browser=not options.no_browser)


def _new(options: argparse.Namespace) -> None:
    new_edition(options.dir)
    print(f"Your edition is in {options.dir}. Edit house-rules.toml there, then run: aeious serve")


def _edit(options: argparse.Namespace) -> None:
    copy = copy_out(options.page, options.dir.resolve())
    print(f"{copy} is yours to edit. Delete it to have the stock one again.")


def _upgrade(options: argparse.Namespace) -> None:
    (take_back if options.undo else upgrade)(options.dir.resolve(), ask=not options.yes)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _host(text: str) -> str:
    try:
        return str(IPv4Address(HOST if text == "localhost" else text))
    except ValueError:
        problem = f"{text!r} is not an address like 192.168.1.20. Put DIR before --host"
        raise argparse.ArgumentTypeError(problem) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="aeious", description="Build, preview and edit the AEIOUS and AltReal rulebook."
    )
    parser.add_argument("--version", action="version", version=f"aeious {version('aeious')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], does: str
    ) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        made.set_defaults(run=run)
        return made

    building = command("build", _build, "build the static site")
    serving = command(
        "serve", _serve, "preview the site on this computer, rebuilding it at each save"
    )
    lab = command("lab", _lab, "open the book in JupyterLab")
    new = command("new", _new, "start a table's own edition")
    new.add_argument("dir", metavar="DIR", type=Path, help="a new or empty folder")
    edit = command("edit", _edit, "copy a stock page into an edition, to change it")
    edit.add_argument(
        "page", metavar="PAGE", help="such as aeious/check, or _toc.yml for the contents"
    )
    upgrading = command("upgrade", _upgrade, "upgrade an edition that an earlier version made")
    upgrading.add_argument("-y", "--yes", action="store_true", help="go ahead without asking")
    upgrading.add_argument("--undo", action="store_true", help="take back the last upgrade")
    for each in (edit, upgrading):
        about = "the edition's folder (default: this one)"
        each.add_argument("dir", metavar="DIR", nargs="?", type=Path, default=Path(), help=about)
    for each in (building, serving, lab):
        about = "the book's folder (default: this one, or else the packaged book)"
        each.add_argument("dir", metavar="DIR", nargs="?", type=Path, help=about)
        about = "a house-rules file (default: house-rules.toml in DIR, if there is one)"
        each.add_argument("--rules", metavar="FILE", type=Path, help=about)
    for each in (building, serving):
        about = "the folder for index.html (default: DIR/_build/site)"
        each.add_argument("--out", metavar="SITE", type=Path, help=about)
    about = "fail if a file looks like house rules but is not read"
    building.add_argument("--strict", action="store_true", help=about)
    building.add_argument("--draft", action="store_true", help=argparse.SUPPRESS)  # for serve
    serving.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 for any")
    serving.add_argument(
        "--host",
        metavar="ADDRESS",
        nargs="?",
        type=_host,
        const=EVERY_NETWORK,
        default=HOST,
        help="let phones on your network open it too, at this address or at every one",
    )
    lab.add_argument("--port", type=_port, help="default: 8888, or the next free one")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser
