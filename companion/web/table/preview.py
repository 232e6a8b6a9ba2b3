"""The warning shown while a formation is under the finger."""

from flask import Response, abort, jsonify, request

from companion import engine
from companion.decoding import read_json
from companion.games.seats import Seat
from companion.table.actions.moving import Lay, MoveUnit, Shift
from companion.table.position import Position
from companion.table.what_if import prospect
from companion.values import BadInput, Forbidden
from companion.web.access import seated
from companion.wording.table import names

_TONES = {"clear": "good", "absent": "good", "measure": "warn"}


@seated("play")
def warning(seat: Seat) -> Response:
    position = seat.game.position
    if not isinstance(position, Position):
        abort(404)
    if engine.bans_pre_measuring(position):
        raise Forbidden("This game bans pre-measuring.")
    move = engine.action_from(position, read_json(request.args.get("action", "")))
    if not isinstance(move, Lay | Shift | MoveUnit):
        raise BadInput("only a move can be previewed")
    ahead = prospect(move.apply(position), move.id)
    finding = ahead.finding
    if finding.cut_off:
        text = f"You would be cut off here, by {names(position, finding.cut_by, 1)}"
    elif finding.measure:
        text = f"You might be cut off here, by {names(position, finding.measure, 1)}"
    else:
        text = "Clear here"
    if ahead.cuts_off and not finding.cut_off:
        text += f", and it cuts off {names(position, ahead.cuts_off, 1)}"
    text += ", going by what was last drawn." if ahead.assumed else "."
    return jsonify(text=text, tone=_TONES.get(finding.outcome, "bad"))
