"""An event's links, log, exports and import, and deleting it."""

from flask import Response, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from companion.events import changing, files, links, sheets, tables
from companion.events.links import ORGANISER, Visit
from companion.store import events
from companion.values import BadInput, TooLarge
from companion.web import forms, visits
from companion.web.access import anyone, store
from companion.web.downloads import download
from companion.web.events import frame
from companion.web.events.frame import address, blueprint, get, post, pulse, sent, show


class Replaced(Struct):
    role: str


@blueprint.app_template_global()
def my_events() -> list[tuple[Visit, str]]:
    """The links that this browser has opened, each with what it is."""
    found = []
    for link in events.follow(store().db, visits.opened(frame.COOKIE)):
        visit = links.visit(store(), link.token)
        found.append((visit, visit.who if visit.role == links.PLAYER else visit.role.title()))
    return found


@get("/more", ORGANISER)
def more(visit: Visit) -> Response:
    return show(visit, "more", links=events.links(store().db, visit.id))


@get("/log", ORGANISER)
def log(visit: Visit) -> Response:
    beating, db = pulse(visit), store().db
    set_aside = events.progress(db, visit.id, tables.set_aside(store(), visit.id, visit.event))
    return show(visit, "log", **beating, entries=events.entries(db, visit.id), set_aside=set_aside)


@post("/links", ORGANISER)
def replace_link(visit: Visit) -> ResponseReturnValue:
    role = sent(Replaced).role
    token = changing.replace_link(store(), visit.token, frame.ticket(), role)
    if player := links.player_of(role):
        return frame.onward(address(visit, "entry", player=player))
    return frame.onward(url_for("events.more", token=token if role == ORGANISER else visit.token))


@get("/results.csv", ORGANISER)
def results_sheet(visit: Visit) -> Response:
    data = sheets.results(visit.event)
    return download(data, visit.event.settings.name, " results.csv", "text/csv")


@get("/standings.csv", ORGANISER)
def standings_sheet(visit: Visit) -> Response:
    data = sheets.standings(visit.event)
    return download(data, visit.event.settings.name, " standings.csv", "text/csv")


@get("/export", ORGANISER)
def export(visit: Visit) -> Response:
    data = files.export(store(), visit.id)
    return download(data, visit.event.settings.name, ".zip", "application/zip")


@blueprint.post("/events/import")
@anyone
def import_file() -> ResponseReturnValue:
    key = frame.form_key()
    name, data = forms.uploaded()
    try:
        with store().writing() as db:
            token = events.made_by(db, key) or files.install(store(), data, key)
    except (BadInput, TooLarge) as error:
        raise type(error)(f"the file {name} was not imported: {error}") from None
    return frame.onward(url_for("events.page", token=token))


@post("/delete", ORGANISER)
def delete(visit: Visit) -> ResponseReturnValue:
    caution = f"Delete {visit.event.settings.name} and all its games? This cannot be undone."
    changing.refuse_unwarned(frame.ticket(), caution)
    with store().writing() as db:
        events.delete(db, visit.id)
    return frame.onward(url_for("home.index"))
