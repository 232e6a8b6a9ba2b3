"""The home page, and the ways to start a game from it."""

import time
from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion import archive, engine
from companion.demos import normandy, north_africa, third_turn
from companion.games import roles, seats
from companion.store import games
from companion.store.games import Listing
from companion.values import Refusal, counted
from companion.web import forms, visits
from companion.web.access import anyone, store
from companion.web.errors import status_of

blueprint = Blueprint("home", __name__)

DEMONSTRATIONS: dict[str, Callable[[], engine.Position]] = {
    "third-turn": third_turn.position,
    "north-africa": north_africa.position,
    "normandy": normandy.position,
}


@blueprint.app_template_filter()
def ago(moment: float) -> str:
    """Relative, since the server cannot know a phone's time zone."""
    minutes = int(time.time() - moment) // 60
    for size, noun in ((24 * 60, "day"), (60, "hour"), (1, "minute")):
        if minutes >= size:
            return f"{counted(minutes // size, noun)} ago"
    return "just now"


def _my_games() -> list[Listing]:
    """Each game once, by the strongest link that this browser has opened."""
    weakness = {roles.REFEREE: 0, roles.BOTH: 1, roles.WATCH: 3}
    best: dict[str, Listing] = {}
    for listing in games.listings(store().db, visits.opened()):
        rivals = best.get(listing.game, listing), listing
        best[listing.game] = min(rivals, key=lambda each: weakness.get(each.role, 2))
    return list(best.values())


def _page(**context: Any) -> str:
    return render_template("home/index.html", games=_my_games(), **{"error": None} | context)


@blueprint.get("/")
@anyone
def index() -> str:
    return _page()


@blueprint.post("/demonstrations/<name>")
@anyone
def demonstration(name: str) -> ResponseReturnValue:
    position = DEMONSTRATIONS[name]() if name in DEMONSTRATIONS else abort(404)
    seat = seats.create(store(), engine.checked(position))
    return redirect(url_for("game.page", token=seat.token), 303)


@blueprint.post("/open")
@anyone
def open_file() -> ResponseReturnValue:
    name = "The file"
    try:
        name, data = forms.uploaded()
        seat = archive.open_file(store(), data)
    except Refusal as refusal:
        return _page(error=f"{name} was not opened: {refusal}"), status_of(refusal)
    return redirect(url_for("game.page", token=seat.token), 303)
