"""A game's page, and the route that its buttons post to."""

from flask import Blueprint, Response, jsonify, make_response, redirect, request
from flask.typing import ResponseReturnValue

from companion import engine
from companion.decoding import read_json, typed
from companion.games import acting
from companion.games.seats import Seat
from companion.values import BadInput
from companion.web import forms, hexmap, table, visits
from companion.web.access import seated, store
from companion.web.view import View

blueprint = Blueprint("game", __name__, url_prefix="/g/<token>")

_SCREENS = {"table": table.screen, "hex": hexmap.screen}
_ENVELOPE = ("csrf_token", "key", "version", "phone", "action", "then")


@blueprint.get("")
@seated("watch")
def page(seat: Seat) -> Response:
    screen = _SCREENS[engine.tag(seat.game.position)]
    return visits.remember(make_response(screen(View(seat, request.args))), seat.token)


@blueprint.post("/do")
@seated("play")
def do(seat: Seat) -> ResponseReturnValue:
    """The `action` field is JSON, and a form's own fields complete it."""
    form = request.form
    action = read_json(form.getlist("action")[-1] if "action" in form else "{}")
    if not isinstance(action, dict):
        raise BadInput("an action is an object")
    action |= forms.nested(field for field in form.items(multi=True) if field[0] not in _ENVELOPE)
    sent = typed(form.to_dict() | {"action": action}, acting.Request, from_form=True)
    phone = form.get("phone", "")[:32]
    scripted = request.accept_mimetypes.best == "application/json"
    try:
        version = acting.act(store(), seat.token, sent, from_form=True, phone=phone)
    except acting.Overtaken as refusal:
        if not scripted:
            raise
        return jsonify(error=str(refusal), yours=refusal.yours), 409
    if scripted:
        return jsonify(version=version)
    own, then = View(seat, {}).url(), form.get("then", "")
    return redirect(then if then.startswith(own + "?") and then.isprintable() else own, 303)
