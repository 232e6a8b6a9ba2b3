"""The contract's JSON routes."""

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import UnsupportedMediaType

from companion import engine
from companion.decoding import read_json, refuse_large, typed
from companion.games import acting, roles, seats
from companion.games.seats import Seat
from companion.store import games
from companion.web.access import anyone, seated, store
from companion.web.view import ruling_of

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _body() -> bytes:
    # No page of another site can send this type, which is why no CSRF token is needed.
    if request.mimetype != "application/json":
        raise UnsupportedMediaType("Send the body as application/json.")
    body = request.get_data()
    refuse_large(len(body))
    return body


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


@blueprint.post("/check")
@anyone
def check() -> Response:
    return _json(engine.judge(engine.read_position(_body())))


@blueprint.post("/games")
@anyone
def create() -> Response:
    position = engine.read_position(_body())
    seat = seats.create(store(), position)
    links = games.links(store().db, seat.game.id)
    sides = {side.id: links[roles.for_side(side.id)] for side in position.sides}
    tokens = {"referee": seat.token, "watch": links[roles.WATCH], "sides": sides}
    return _json({"tokens": tokens}, 201)


@blueprint.get("/games/<token>")
@seated("watch")
def read(seat: Seat) -> Response:
    game = seat.game
    ruling = None if engine.bans_pre_measuring(game.position) else ruling_of(game)
    return _json({"version": game.version, "position": game.position, "ruling": ruling})


@blueprint.post("/games/<token>/actions")
@seated("play")
def act(seat: Seat) -> Response:
    sent = typed(read_json(_body()), acting.Request)
    return _json({"version": acting.act(store(), seat.token, sent)})
