"""A photo of the table, straightened to lie under the map."""

from flask import Blueprint, abort

from companion.games.seats import Seat
from companion.library import pictures
from companion.store.library import Owner
from companion.web.access import seated, store
from companion.web.pictures import address_of

blueprint = Blueprint("photo", __name__, url_prefix="/g/<token>/photo")


def address(seat: Seat) -> str | None:
    """Of the game's photo, which is north up and covers the whole table."""
    picture = pictures.find(store(), Owner(game=seat.game.id))
    return address_of(picture) if picture else None


@blueprint.get("")
@seated("play")
def take(seat: Seat) -> str:
    abort(501)
