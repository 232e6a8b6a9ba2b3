"""Maps that are kept for later games. Each is a position file, with its scan beside it."""

from collections.abc import Mapping

import msgspec
from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion import engine
from companion.games import seats
from companion.games.seats import Seat
from companion.hexmap import Position, starting
from companion.library import pictures, shelf
from companion.store.library import Owner, Saved
from companion.values import counted
from companion.web import visits
from companion.web.access import anyone, declare, store
from companion.web.downloads import download
from companion.web.hexmap.games import hex_position, onward
from companion.web.hexmap.still import picture

blueprint = Blueprint("saved", __name__, url_prefix="/maps")

COOKIE = "maps"


def mine() -> list[Saved]:
    return shelf.listings(store(), "map", visits.opened(COOKIE))


def keep(seat: Seat, form: Mapping[str, str]) -> ResponseReturnValue:
    position = hex_position(seat, with_map=True)
    if form.get("units") != "true":
        position = starting.cleared(position)
    map, name = position.map, form.get("name", "").strip() or engine.title(position)
    about = f"{map.width} × {map.height} · {counted(len(map.ports), 'port')}"
    about += f" · {counted(len(position.units), 'unit')}" * bool(position.units)
    body = msgspec.json.encode(replace(position, name=name))
    with store().writing():
        saved = shelf.save(store(), "map", name, body, about=about, token=form.get("over") or None)
        pictures.remove(store(), Owner(saved=saved.token))
        pictures.copy(store(), Owner(game=seat.game.id), Owner(saved=saved.token))
    reply = make_response(onward(seat, "maps.editor.page", tab="setup", saved="yes"))
    return visits.remember(reply, saved.token, COOKIE)


def _take(token: str) -> tuple[Saved, Position]:
    saved, body = shelf.take(store(), "map", token)
    position = engine.read_position(body)
    assert isinstance(position, Position)
    return saved, position


@blueprint.get("")
@anyone
def index() -> str:
    return render_template("maps/saved_list.html", saved_maps=mine())


@blueprint.get("/saved/<token>")
@declare("map:holder")
def page(token: str) -> Response:
    saved, position = _take(token)
    page = render_template("maps/saved.html", saved=saved, picture=picture(position))
    return visits.remember(make_response(page), token, COOKIE)


@blueprint.get("/saved/<token>/file")
@declare("map:holder")
def file(token: str) -> Response:
    saved, position = _take(token)
    return download(msgspec.json.encode(position), saved.name, ".json", "application/json")


@blueprint.post("/saved/<token>/games")
@declare("map:holder")
def start(token: str) -> ResponseReturnValue:
    _, position = _take(token)
    name = request.form.get("name", "").strip() or position.name
    with store().writing():
        seat = seats.create(store(), replace(position, name=name))
        pictures.copy(store(), Owner(saved=token), Owner(game=seat.game.id))
    return onward(seat, "maps.editor.page" if "edit" in request.form else "game.page")


@blueprint.post("/saved/<token>/delete")
@declare("map:holder")
def delete(token: str) -> ResponseReturnValue:
    shelf.delete(store(), "map", token)
    return redirect(url_for("maps.saved.index"), 303)
