"""A game's units as a spreadsheet, in and out."""

import msgspec
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion import engine
from companion.formats import units
from companion.games import acting
from companion.games.seats import Seat
from companion.hexmap.labels import extent
from companion.hexmap.roster_actions import LoadUnits
from companion.values import Refusal
from companion.web import forms
from companion.web.access import seated, store
from companion.web.downloads import download
from companion.web.errors import status_of
from companion.web.hexmap.games import hex_position

blueprint = Blueprint("sheets", __name__, url_prefix="/g/<token>")


@blueprint.get("/units.csv")
@seated("watch")
def export(seat: Seat) -> Response:
    position = hex_position(seat)
    return download(units.write(position), f"{engine.title(position)} units", ".csv", "text/csv")


def _page(seat: Seat, **context: object) -> str:
    position = hex_position(seat)
    return render_template(
        "maps/sheet.html",
        seat=seat,
        position=position,
        extent="" if position.roster else extent(position.map),
        typed=dict(request.form.items(multi=True)),
        **{"error": None, "told": None} | context,
    )


@blueprint.get("/units")
@seated("play")
def form(seat: Seat) -> str:
    return _page(seat)


@blueprint.post("/units")
@seated("play")
def load(seat: Seat) -> ResponseReturnValue:
    position, pasted = hex_position(seat), request.form.get("pasted", "")
    chosen = any(file.filename for file in request.files.getlist("file"))
    try:
        sheet = units.read(
            pasted if pasted.strip() and not chosen else forms.uploaded()[1], position
        )
        action = LoadUnits(tuple(sheet.units), "true" in request.form.getlist("only"))
        # Sent twice, a sheet finds its own units the second time, and so changes nothing more.
        if action.apply(position) != position:
            sent = acting.Request(forms.fresh_id(), seat.game.version, msgspec.to_builtins(action))
            acting.act(store(), seat.token, sent)
    except Refusal as refusal:
        return _page(seat, error=f"Nothing was loaded: {refusal}"), status_of(refusal)
    return _page(seat, told=action.told(position), ignored=sheet.ignored)
