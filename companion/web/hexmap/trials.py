"""Forecasts and choke points cost many rulings each, so the last few answers are kept."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from companion.hexmap import Position
from companion.hexmap.choke_points import ChokePoint, choke_points
from companion.hexmap.forecast import Outlook, forecast
from companion.store.games import Game
from companion.web.view import ruling_of

KEPT = 16
T = TypeVar("T")


class Trial(NamedTuple):
    version: int
    points: list[ChokePoint]


class _Answer:
    def __init__(self) -> None:
        self.lock = Lock()
        self.value: Any = None


_answers: dict[Hashable, _Answer] = {}
_lock = Lock()


def _once(key: Hashable, game: Game, work: Callable[[Position], T]) -> T:
    assert isinstance(game.position, Position)
    with _lock:
        answer = _answers.setdefault(key, _Answer())
        if len(_answers) > KEPT:
            del _answers[next(iter(_answers))]
    # A phone that tires of waiting asks again, and should join the work already begun.
    with answer.lock:
        if answer.value is None:
            answer.value = work(game.position)
        found: T = answer.value
        return found


def outlooks(game: Game, turns: int) -> list[Outlook]:
    key = "forecast", game.id, game.version, turns
    return _once(key, game, lambda position: forecast(position, turns))


def trial(game: Game, side: str | None, version: int) -> Trial | None:
    """The trial of that version, or None if the game has moved on and it is no longer kept."""
    key = "chokes", game.id, version, side
    if version != game.version:
        kept: Trial | None = _answers.get(key, _Answer()).value
        return kept
    return _once(key, game, lambda now: Trial(version, choke_points(now, ruling_of(game), side)))
