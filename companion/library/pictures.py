"""The one picture that a game or a saved map may have. A game's open pages hear of each change."""

import secrets
from typing import Any

from msgspec.structs import replace
from PIL import Image
from sqlite_utils import Database

from companion.library import images
from companion.store import games, library
from companion.store.database import Store
from companion.store.library import Owner, Picture


def find(store: Store, owner: Owner) -> Picture | None:
    return library.picture(store.db, owner)


def keep(
    store: Store, owner: Owner, image: Image.Image, placing: dict[str, Any] | None = None
) -> None:
    """In place of the one that the owner had."""
    _put(store, owner, Picture("", *image.size, placing or {}), images.as_jpeg(image))


def copy(store: Store, source: Owner, target: Owner) -> None:
    """Nothing happens if the source has no picture."""
    with store.writing() as db:
        if (picture := find(store, source)) and (jpeg := library.jpeg(db, picture.id)):
            _put(store, target, picture, jpeg)


def place(store: Store, owner: Owner, placing: dict[str, Any]) -> None:
    with store.writing() as db:
        library.place_picture(db, owner, placing)
        _announce(db, owner)


def remove(store: Store, owner: Owner) -> None:
    with store.writing() as db:
        library.delete_picture(db, owner)
        _announce(db, owner)


def _put(store: Store, owner: Owner, picture: Picture, jpeg: bytes) -> None:
    with store.writing() as db:
        store.refuse_past_quota()
        library.put_picture(db, owner, replace(picture, id=secrets.token_urlsafe(16)), jpeg)
        _announce(db, owner)


def _announce(db: Database, owner: Owner) -> None:
    if owner.game:
        games.nudge(db, owner.game)
