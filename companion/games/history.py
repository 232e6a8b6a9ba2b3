"""A game's past, read from its log and never judged again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

import msgspec
from msgspec.structs import replace

from companion import engine
from companion.engine import Position, Ruling
from companion.store import entries, games
from companion.store.database import Store
from companion.store.entries import Entry
from companion.store.games import Game
from companion.values import BadInput

_RULING: msgspec.json.Decoder[Ruling] = msgspec.json.Decoder(Ruling)


class Moment(msgspec.Struct, frozen=True):
    """What to draw for an entry: the position that it ruled on, or else the one that it left."""

    entry: Entry | None
    position: Position
    ruling: Ruling | None = None


class Turn(msgspec.Struct, frozen=True):
    number: int
    moment: Moment
    entries: list[Entry]
    """Those that were not undone."""


@contextmanager
def distrusted() -> Iterator[None]:
    """An imported log may hold anything, and it costs too much to try each of its moments."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise BadInput("the game's history is damaged") from error


def start_of(store: Store, game: Game) -> Position:
    return (games.load(store.db, game.id, "start") or game).position


def after(position: Position, log: Iterable[Entry]) -> Position:
    with distrusted():
        changes = (change for entry in log for change in entry.changes)
        return engine.checked(engine.patched(position, changes), position)


def moment(store: Store, game: Game, version: int) -> Moment:
    start = start_of(store, game)
    if not version:
        return Moment(None, start)
    entry = entries.numbered(store.db, game.id, version)
    ruling = _ruling(store, game, entry)
    log = entries.up_to(store.db, game.id, version - 1 if ruling else version)
    return Moment(entry, after(start, log), ruling)


def in_words(log: Iterable[Entry]) -> list[Entry]:
    """Without their changes, which are most of their weight."""
    return [replace(entry, changes=[]) for entry in log]


def turns(store: Store, game: Game, skip: int = 0) -> Iterator[Turn]:
    """Each turn but the first `skip`, as it was ruled on, or without a ruling as it was left."""
    log = in_words(entries.up_to(store.db, game.id, game.version))
    undone = {entry.undoes for entry in log}
    standing = [entry for entry in log if entry.undoes is None and entry.version not in undone]
    groups = [(number, list(group)) for number, group in groupby(standing, lambda e: e.turn)]
    position, reached = start_of(store, game), 0
    for number, played in groups[skip:]:
        last = next((entry for entry in reversed(played) if entry.notes), played[-1])
        ruling = _ruling(store, game, last)
        wanted = last.version - 1 if ruling or last.sweeping else last.version
        position = after(position, entries.up_to(store.db, game.id, wanted, reached))
        reached = wanted
        yield Turn(number, Moment(last, position, ruling), played)
    if not groups or groups[-1][0] != game.position.turn:
        yield Turn(game.position.turn, Moment(None, game.position), [])


def _ruling(store: Store, game: Game, entry: Entry) -> Ruling | None:
    found = entries.ruling(store.db, game.id, entry.version)
    with distrusted():
        return _RULING.decode(found) if found else None
