"""Saved armies: each is kept as its player confirmed it, and never read from its list again."""

import msgspec

from companion.decoding import read_json, refuse_newer, typed
from companion.formats.armies.army import ARMY_FORMAT, Army
from companion.library import shelf
from companion.store.database import Store
from companion.store.library import Saved
from companion.values import counted


def encode(army: Army) -> bytes:
    return msgspec.json.encode(army)


def decode(body: bytes | str) -> Army:
    data = read_json(body)
    refuse_newer(data, ARMY_FORMAT)
    return typed(data, Army)


def save(store: Store, army: Army, token: str | None = None) -> Saved:
    about = counted(len(army.fielded), "formation")
    about += f", {counted(army.points, 'point')}" if army.points else ""
    return shelf.save(store, "army", army.name, encode(army.confirmed()), about=about, token=token)


def take(store: Store, token: str) -> Army:
    return decode(shelf.take(store, "army", token)[1])
