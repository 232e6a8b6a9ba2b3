"""A photo of the table, straightened to lie under the map."""

from typing import Annotated, Literal

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from companion.decoding import read_json, typed
from companion.games.seats import Seat
from companion.library import images, pictures, straightening
from companion.store.library import Owner
from companion.table.position import Position
from companion.values import NotFound
from companion.web import forms
from companion.web.access import seated, store
from companion.web.pictures import address_of
from companion.web.view import View

blueprint = Blueprint("photo", __name__, url_prefix="/g/<token>/photo")

LONGEST = 2400
"""The phone shrinks a photo to this before it sends it, since a hall's Wi-Fi is slow."""

_Fraction = Annotated[float, Meta(ge=-1, le=2)]
_Corner = tuple[_Fraction, _Fraction]


class _Outline(Struct):
    corners: tuple[_Corner, _Corner, _Corner, _Corner]


class _Change(Struct):
    change: Literal["remove", "keep"]


def address(seat: Seat) -> str | None:
    """Of this turn's photo, north up. An older one would have players trace old positions."""
    picture = pictures.find(store(), _owner(seat))
    current = picture and picture.placing.get("turn") == seat.game.position.turn
    return address_of(picture) if picture and current else None


def _owner(seat: Seat) -> Owner:
    return Owner(game=seat.game.id)


def _table(seat: Seat) -> Position:
    if not isinstance(seat.game.position, Position):
        raise NotFound("Photos are for table games, and this is a hex game.")
    return seat.game.position


@blueprint.get("")
@seated("play")
def take(seat: Seat) -> str:
    position = _table(seat)
    own = position.side(seat.side) if seat.side else position.sides[0]
    picture = pictures.find(store(), _owner(seat))
    return render_template(
        "photo/take.html",
        view=View(seat, request.args),
        position=position,
        near=request.args.get("edge", own.line.partition("-")[0]),
        picture=picture,
        address=picture and address_of(picture),
        longest=LONGEST,
    )


@blueprint.post("")
@seated("play")
def send(seat: Seat) -> ResponseReturnValue:
    position = _table(seat)
    corners = typed({"corners": read_json(request.form.get("corners", "[]"))}, _Outline).corners
    photo = images.decode(forms.uploaded()[1], LONGEST)
    table = straightening.straightened(photo, corners, position.width / position.depth)
    pictures.keep(store(), _owner(seat), table, {"turn": position.turn})
    return jsonify(then=View(seat, request.args).url(tab="table"))


@blueprint.post("/change")
@seated("play")
def change(seat: Seat) -> ResponseReturnValue:
    position = _table(seat)
    if typed(request.form.to_dict(), _Change, from_form=True).change == "remove":
        pictures.remove(store(), _owner(seat))
    else:
        pictures.place(store(), _owner(seat), {"turn": position.turn})
    return redirect(url_for("game.page", token=seat.token, tab="table"), 303)
