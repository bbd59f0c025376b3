"""The games whose characters a table keeps."""

from typing import Any

from aeious.core.errors import RulesError, quoted
from aeious.fights import combat, period
from aeious.fights.engine.scene import Game

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (period.GAME, combat.GAME)}


def game_called(name: object) -> Game[Any, Any]:
    if (game := GAMES.get(str(name).strip().casefold())) is None:
        raise RulesError(f'A game is "aeious" or "altreal", not {quoted(name)}.')
    return game
