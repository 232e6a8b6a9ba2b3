"""Creating an event, and changing its settings."""

import secrets
import time
from collections.abc import Callable
from typing import Any

import msgspec
from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion import engine, hexmap
from companion.decoding import typed
from companion.demos import normandy, north_africa
from companion.events import changing, settings
from companion.events.links import ORGANISER, Visit
from companion.events.model import Event, Settings
from companion.games import seats
from companion.store import events, games
from companion.table.position import PRESETS as MARGINS
from companion.table.position import Rules
from companion.tournament import PRESETS, SCHEMES, TIEBREAKS, Scheme
from companion.values import BadInput
from companion.web import forms, visits
from companion.web.access import anyone, store
from companion.web.events import frame
from companion.web.events.frame import blueprint, change, get, post, show

STARTS: dict[str, Callable[[], hexmap.Position]] = {
    "North Africa": north_africa.position,
    "Normandy": normandy.position,
}
_PLAIN = "name", "rounds", "tables", "minutes", "system", "seed", "width", "depth"


def _choices(chosen: Settings) -> dict[str, Any]:
    return {
        "schemes": PRESETS | {chosen.scheme.kind: chosen.scheme},
        "scheme_names": SCHEMES,
        "tiebreaks": TIEBREAKS,
        "margins": [(margin, name.capitalize()) for name, margin in MARGINS.items()],
    }


def _group(fields: dict[str, Any], name: str) -> dict[str, Any]:
    group = fields.get(name)
    return group if isinstance(group, dict) else {}


def _typed_settings(old: Settings) -> Settings:
    """A hex option that is left blank stays as it was."""
    fields = frame.fields()
    kind = str(fields.get("scoring", old.scheme.kind))
    if kind not in PRESETS:
        raise BadInput("choose a way of scoring")
    if kind == "thirty_two" and old.game == "hex":
        raise BadInput("thirty-two points is scored by Epic's goals; choose another for a hex game")
    preset = msgspec.to_builtins(PRESETS[kind])
    scheme = typed(preset | _group(fields, kind) | {"kind": kind}, Scheme, from_form=True)
    scheme.check()
    data = msgspec.to_builtins(old) | {name: fields[name] for name in _PLAIN if name in fields}
    data["name"] = " ".join(str(fields.get("name", "")).split())
    if old.game == "hex":
        data["hex_rules"] |= _group(fields, "hex_rules")
        return replace(typed(data, Settings, from_form=True), scheme=scheme)
    rules = typed(_group(fields, "table_rules"), Rules, from_form=True).as_played()
    return replace(typed(data, Settings, from_form=True), scheme=scheme, table_rules=rules)


def _start() -> hexmap.Position:
    chosen = request.form.get("start", "")
    if chosen in STARTS:
        position = engine.checked(STARTS[chosen]())
    elif chosen in ("", "file"):
        name, data = forms.uploaded()
        try:
            position = engine.read_position(data)
        except BadInput as error:
            raise BadInput(f"the starting position {name} was not opened: {error}") from None
    else:
        position = seats.take(store(), chosen).game.position
    if not isinstance(position, hexmap.Position):
        raise BadInput("the starting position is a table game's, and a hex event needs a hex one")
    return position


@blueprint.get("/events/new")
@anyone
def new() -> str:
    blank = Settings(
        name="", seed=secrets.randbelow(9000) + 1000, table_rules=Rules(margin=MARGINS["by eye"])
    )
    mine = {each.game: each for each in games.listings(store().db, visits.opened())}
    starts = [(name, f"{name} (demonstration)") for name in STARTS]
    starts += [(g.token, f"{g.title}, turn {g.turn}") for g in mine.values() if g.kind == "hex"]
    return render_template("events/new.html", settings=blank, starts=starts, **_choices(blank))


@blueprint.post("/events")
@anyone
def create() -> ResponseReturnValue:
    key, start, blank = frame.form_key(), None, Settings(name="")
    if request.form.get("game") == "hex":
        start = _start()
        sides = start.sides[0].label, start.sides[1].label
        title = engine.title(start)
        blank = Settings(name="", game="hex", hex_rules=start.rules, start=title, sides=sides)
    event = Event(_typed_settings(blank))
    log = [events.Entry(time.time(), "The organiser", "created the event")]
    with store().writing() as db:
        token = events.made_by(db, key) or changing.create(store(), event, start, log, key)[1]
    return frame.onward(url_for("events.entrants", token=token))


@get("/settings", ORGANISER)
def settings_form(visit: Visit) -> Response:
    return show(visit, "settings", **_choices(visit.event.settings))


@post("/settings", ORGANISER)
def save_settings(visit: Visit) -> ResponseReturnValue:
    return change(visit, lambda v: settings.change(v.event, _typed_settings(v.event.settings)))
