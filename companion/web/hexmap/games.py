"""What the hex and map pages ask of a game."""

from typing import Any

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from companion.games.seats import Seat
from companion.hexmap import Position
from companion.values import NotFound


def hex_position(seat: Seat, *, with_map: bool = False) -> Position:
    position = seat.game.position
    if not isinstance(position, Position) or (with_map and position.roster):
        raise NotFound("This game has no hex map.")
    return position


def onward(seat: Seat, page: str = "game.page", **arguments: Any) -> ResponseReturnValue:
    return redirect(url_for(page, token=seat.token, **arguments), 303)
