"""One screen of a game: the seat, and the part of it that the address asks for."""

from collections.abc import Mapping
from functools import cached_property
from threading import Lock
from typing import Any
from urllib.parse import urlencode

from flask import url_for

from companion import engine
from companion.games import undoing
from companion.games.seats import Seat
from companion.store import entries
from companion.store.entries import Entry
from companion.store.games import Game
from companion.web.access import store

KEPT_RULINGS = 16
STICKY = ("edge", "levels")
"""How a player likes to see the board, which follows them from tab to tab."""

_rulings: dict[str, tuple[int, engine.Ruling]] = {}
_lock = Lock()


def ruling_of(game: Game) -> Any:
    """Remembered by game and version, since every phone at a table asks for the same one."""
    kept = _rulings.get(game.id)
    if kept and kept[0] == game.version:
        return kept[1]
    ruling = engine.judge(game.position)
    with _lock:
        _rulings.pop(game.id, None)
        _rulings[game.id] = game.version, ruling
        if len(_rulings) > KEPT_RULINGS:
            del _rulings[next(iter(_rulings))]
    return ruling


class View:
    def __init__(self, seat: Seat, args: Mapping[str, str]) -> None:
        self.seat = seat
        self.args = args
        self.title = engine.title(seat.game.position)

    def url(self, **args: object) -> str:
        """Another screen of this game."""
        wanted = {name: self.args[name] for name in STICKY if name in self.args} | args
        query = urlencode({name: value for name, value in wanted.items() if value is not None})
        return f"{self._page}?{query}" if query else self._page

    @cached_property
    def _page(self) -> str:
        return url_for("game.page", token=self.seat.token)

    def here(self, **changed: object) -> str:
        """This screen, with some arguments changed, or dropped by None."""
        return self.url(**{name: self.args[name] for name in self.args if name != "self"} | changed)

    @cached_property
    def latest(self) -> Entry | None:
        game = self.seat.game
        return entries.numbered(store().db, game.id, game.version) if game.version else None

    @cached_property
    def undo(self) -> Entry | None:
        return undoing.next_undo(store(), self.seat)

    @cached_property
    def redo(self) -> Entry | None:
        return undoing.next_redo(store(), self.seat) if self.seat.plays() else None
