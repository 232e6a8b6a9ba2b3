"""Choke points cost fifty rulings, so they are tried on request and the answer is kept a while."""

from threading import Lock
from typing import NamedTuple

from companion.hexmap import Position
from companion.hexmap.choke_points import ChokePoint, choke_points
from companion.store.games import Game
from companion.web.view import ruling_of

KEPT = 8


class Trial(NamedTuple):
    version: int
    points: list[ChokePoint]


_trials: dict[tuple[str, str | None, int], Trial] = {}
_lock = Lock()


def trial(game: Game, side: str | None, version: int) -> Trial | None:
    """The trial of that version, or None if the game has moved on and it is no longer kept."""
    key = game.id, side, version
    if key in _trials or version != game.version:
        return _trials.get(key)
    assert isinstance(game.position, Position)
    # A phone that tires of waiting asks again, and should join the first trial.
    with _lock:
        if key not in _trials:
            _trials[key] = Trial(version, choke_points(game.position, ruling_of(game), side))
            if len(_trials) > KEPT:
                del _trials[next(iter(_trials))]
        return _trials[key]
