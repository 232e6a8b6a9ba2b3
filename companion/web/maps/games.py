"""What the map pages ask of a game."""

import re
from io import BytesIO

from flask import Response, redirect, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.games.seats import Seat
from companion.hexmap import Position
from companion.values import NotFound


def hex_position(seat: Seat, *, with_map: bool = False) -> Position:
    position = seat.game.position
    if not isinstance(position, Position) or (with_map and position.roster):
        raise NotFound("This game has no hex map.")
    return position


def onward(seat: Seat, page: str = "game.page", **arguments: str) -> ResponseReturnValue:
    return redirect(url_for(page, token=seat.token, _anchor=None, **arguments), 303)


def download(data: bytes, name: str, ending: str, mimetype: str) -> Response:
    stem = re.sub(r"\W+", "-", name[:80]).strip("-") or "game"
    file_name = f"{stem}.{ending}"
    return send_file(
        BytesIO(data), mimetype, as_attachment=True, download_name=file_name, max_age=0
    )
