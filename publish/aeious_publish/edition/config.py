"""An edition's _config.yml, laid over the stock one."""

from pathlib import Path
from typing import Any

import yaml

from aeious_publish.edition.stock import PACKAGED
from aeious_publish.errors import PublishError

CONFIG = "_config.yml"
# Jupyter Book lets sphinx.config win, so the stock values there would beat the author's own.
_EXECUTE = {"timeout": "nb_execution_timeout", "show_tb": "nb_execution_show_tb"}
_EXECUTE |= {"stderr_output": "nb_output_stderr", "eval_regex": "nb_eval_name_regex"}


def read_config(edition: Path) -> dict[str, Any]:
    stock, own = _read(PACKAGED / CONFIG), _read(edition / CONFIG)
    stock["exclude_patterns"] = [".*"]  # the rest are folders of the project's own repository
    for name in _EXECUTE.keys() & (own.get("execute") or ()):
        stock["sphinx"]["config"].pop(_EXECUTE[name], None)
    return _laid_over(stock, own)


def write_whole_config(edition: Path, folder: Path) -> Path:
    """Jupyter Book takes its settings only as one file, and finds local extensions from there."""
    config = read_config(edition)
    local = config["sphinx"].get("local_extensions") or {}
    local.update({name: str(edition / path) for name, path in local.items()})
    (folder / CONFIG).write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")
    return folder / CONFIG


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            settings = yaml.safe_load(file) or {}
    except (OSError, yaml.YAMLError) as error:
        raise PublishError(f"{path} cannot be read: {error}") from error
    if not isinstance(settings, dict):
        raise PublishError(f"{path} must hold settings, such as `title: Our rulebook`.")
    return settings


def _laid_over(stock: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = stock | own
    for name in stock.keys() & own.keys():
        if isinstance(stock[name], dict):
            if not isinstance(section := own[name] or {}, dict):
                raise PublishError(f"In {CONFIG}, {name} must hold settings, not {section!r}.")
            merged[name] = _laid_over(stock[name], section)
    return merged
