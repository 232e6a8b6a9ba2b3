"""The armies that this browser has saved or opened."""

from flask import Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.formats.armies.army import Army
from companion.library import armies, shelf
from companion.store.library import Saved
from companion.web import visits
from companion.web.access import anyone, declare, store
from companion.web.armies.checking import Steps

_COOKIE = "armies"


def mine() -> list[Saved]:
    return shelf.listings(store(), "army", visits.opened(_COOKIE))


def keep(army: Army, token: str | None) -> str:
    """Saving the very same army a second time does not make two."""
    if token is None:
        namesakes = (each.token for each in mine() if each.name == army.name)
        token = next((t for t in namesakes if armies.take(store(), t) == army.confirmed()), None)
    return armies.save(store(), army, token).token


def remembering(reply: ResponseReturnValue, token: str | None) -> Response:
    response = make_response(reply)
    return visits.remember(response, token, _COOKIE) if token else response


def _steps(token: str | None = None) -> Steps:
    def confirm(army: Army) -> Response:
        kept = keep(army, token)
        return remembering(redirect(url_for("armies.shelf", saved=kept), 303), kept)

    return Steps(confirm, kept=token)


@anyone
def listing() -> ResponseReturnValue:
    return _steps().answer() if request.method == "POST" else _steps().paste_page()


@declare("army:holder")
def show(token: str) -> ResponseReturnValue:
    army = armies.take(store(), token)
    if request.method == "POST":
        return _steps(token).answer()
    return remembering(_steps(token).confirm_page(army), token)


@declare("army:holder")
def delete(token: str) -> ResponseReturnValue:
    shelf.delete(store(), "army", token)
    return redirect(url_for("armies.shelf"), 303)
