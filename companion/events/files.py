"""A whole event as one file: a ZIP of its JSON and of each game's, with no link in it."""

import io
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import NoneType
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from companion import archive, engine, hexmap
from companion.decoding import read_json, refuse_large, refuse_newer, typed
from companion.events import changing, checks, links, tables
from companion.events.model import Event, Id
from companion.games import roles, seats
from companion.store import events
from companion.store.database import Store
from companion.store.events import Entry
from companion.values import FILE_LIMIT, BadInput, TooLarge, refuse_repeats

FORMAT = 1
INDEX = "event.json"
UNPACKED_LIMIT = 25 * FILE_LIMIT
MOST_PACKED = 200
"""Games pack to about a thirtieth of their size, and only a file made to swell packs much more."""


class EventFile(Struct, frozen=True, kw_only=True):
    kind: Literal["event"]
    format: int = FORMAT
    event: Event
    start: dict[str, Any] | None = None
    log: Annotated[list[Entry], Meta(max_length=100_000)] = []
    games: Annotated[list[Id], Meta(max_length=10_000)] = []
    """The pairings that have a game, which is in `games/PAIRING.json`."""


def export(store: Store, id: str) -> bytes:
    start = tables.start_of(store, id)
    with store.writing() as db:
        made = events.games(db, id)
        index = EventFile(
            kind="event",
            event=links.load(store, id)[1],
            start=engine.as_data(start) if start else None,
            log=events.entries(db, id),
            games=list(made),
        )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(INDEX, msgspec.json.encode(index))
        for pairing, game in made.items():
            packed.writestr(_member(pairing), msgspec.json.encode(archive.export(store, game)))
    return file.getvalue()


def _member(pairing: str) -> str:
    return f"games/{pairing}.json"


def install(store: Store, data: bytes, key: str | None = None) -> str:
    """A new event with new links, as its organiser's token. Nothing in `data` is trusted."""
    packed = _opened(data)
    with _within(INDEX):
        found = _read(packed, INDEX)
        refuse_newer(found, FORMAT)
        index = typed(found, EventFile)
        event = index.event
        checks.check(event)
        refuse_repeats(index.games, "game", "games")
        start = None if index.start is None else engine.position_from(index.start)
        if not isinstance(start, hexmap.Position if event.settings.game == "hex" else NoneType):
            raise BadInput("a hex event has a hex position here, and a table event none", "start")
    log = [*index.log, Entry(time.time(), "The organiser", "imported the event from a file")]
    with store.writing() as db:
        id, token = changing.create(store, event, start, log, key)
        for pairing in index.games:
            with _within(_member(pairing)):
                game = _read(packed, _member(pairing))
                refuse_newer(game, archive.FORMAT)
                bound = tables.bound(event.settings)
                seat = archive.install(store, typed(game, archive.Archive), bound=bound)
                if engine.tag(seat.game.position) != event.settings.game:
                    raise BadInput(f"must be a {event.settings.game} game, as the event is")
            events.attach(db, id, pairing, seat.game.id)
            if (place := event.find(pairing)) and place[1].shares_phone:
                seats.issue_link(store, seat.game.id, roles.BOTH)
    return token


def _opened(data: bytes) -> zipfile.ZipFile:
    refuse_large(len(data))
    try:
        packed = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadInput("it is not an exported event, which is a .zip file") from None
    sizes = [member.file_size for member in packed.infolist()]
    if sum(sizes) > min(UNPACKED_LIMIT, FILE_LIMIT + MOST_PACKED * len(data)):
        raise TooLarge("it unpacks to far more than an event of its size could")
    if max(sizes, default=0) > archive.UNPACKED_LIMIT:
        raise TooLarge(f"a file in it is over the limit of {archive.UNPACKED_LIMIT >> 20} MB")
    return packed


def _read(packed: zipfile.ZipFile, name: str) -> Any:
    try:
        member = packed.getinfo(name)
        # The other methods unpack a whole block at once, whatever size is claimed.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput("it is packed in a way that an exported event never is")
        with packed.open(member) as file:
            return read_json(file.read(member.file_size + 1))
    except KeyError:
        raise BadInput("it is missing") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput("it is damaged or cut short") from None


@contextmanager
def _within(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(error.cause, f"{name}, {error.place}" if error.place else name) from None
