"""The log, the replay and the battle report. None of them judges the position as it stands."""

import re
from itertools import islice

from flask import Blueprint, render_template, request
from markupsafe import Markup

from companion import hexmap, table
from companion.games import history
from companion.games.history import Moment
from companion.games.seats import Seat
from companion.store import entries
from companion.web.access import seated, store
from companion.web.hexmap import still as hex_still
from companion.web.table import drawing
from companion.web.table import still as table_still
from companion.web.view import View

blueprint = Blueprint("history", __name__, url_prefix="/g/<token>")

PAGE = 100
REPORTED, REPORTED_UNITS = 20, 5_000
"""Turns, and rulings on units, in one part of a report: a whole campaign would swamp a phone."""
_VERDICT = re.compile(r".{1,200}?\): [^.]{1,40}\.")
_CITED = re.compile(r"(.*) \(((?:[TH]\d+(?:, )?)+)\)(.*)", re.DOTALL)


@blueprint.app_template_filter()
def cited(note: str) -> tuple[str, str, list[str]]:
    """A note's verdict if it opens with one, its other words, and the rules that it names."""
    found = _CITED.fullmatch(note)
    words, rules = (found[1] + found[3], found[2].split(", ")) if found else (note, [])
    verdict = opening[0] if (opening := _VERDICT.match(words)) else ""
    return verdict, words.removeprefix(verdict), rules


@blueprint.app_template_filter()
def initials(position: table.Position) -> dict[str, str]:
    return drawing.tags(position)


def _picture(moment: Moment) -> Markup | None:
    position, ruling = moment.position, moment.ruling
    with history.distrusted():
        if isinstance(position, table.Position):
            return table_still.picture(
                position, ruling if isinstance(ruling, table.Ruling) else None
            )
        if position.roster:
            return None
        return hex_still.picture(position, ruling if isinstance(ruling, hexmap.Ruling) else None)


def _version(seat: Seat, name: str, default: int) -> int:
    return max(0, min(request.args.get(name, default, type=int), seat.game.version))


@blueprint.get("/log")
@seated("watch")
def log(seat: Seat) -> str:
    db, game = store().db, seat.game
    last = _version(seat, "to", game.version)
    return render_template(
        "game/log.html",
        view=View(seat, {}),
        log=history.in_words(entries.up_to(db, game.id, last, last - PAGE))[::-1],
        undone=entries.undone(db, game.id),
        newer=last + PAGE if last < game.version else None,
        older=last - PAGE if last > PAGE else None,
    )


@blueprint.get("/replay")
@seated("watch")
def replay(seat: Seat) -> str:
    step = _version(seat, "step", 0)
    moment = history.moment(store(), seat.game, step)
    rulings = entries.with_rulings(store().db, seat.game.id)
    return render_template(
        "game/replay.html",
        view=View(seat, {}),
        step=step,
        moment=moment,
        picture=_picture(moment),
        last_ruling=max((version for version in rulings if version < step), default=0),
        next_ruling=min((v for v in rulings if v > step), default=seat.game.version),
    )


@blueprint.get("/report")
@seated("watch")
def report(seat: Seat) -> str:
    skip = _version(seat, "skip", 0)
    position = seat.game.position
    units = len(position.units) if isinstance(position, hexmap.Position) else 0
    most = min(REPORTED, 1 + REPORTED_UNITS // (1 + units))
    turns = list(islice(history.turns(store(), seat.game, skip), most + 1))
    return render_template(
        "game/report.html",
        view=View(seat, {}),
        turns=((turn, _picture(turn.moment)) for turn in turns[:most]),
        earlier=max(0, skip - most) if skip else None,
        later=skip + most if turns[most:] else None,
    )
