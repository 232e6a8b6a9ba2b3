"""The screens of a table game."""

from flask import Blueprint, abort

from companion.web.access import anyone
from companion.web.view import View

blueprint = Blueprint("table", __name__)


@blueprint.get("/table/new")
@anyone
def new() -> str:
    abort(501)


def screen(view: View) -> str:
    abort(501)
