"""The screens of a table game."""

from flask import Blueprint

from companion.web.table import new_game, preview
from companion.web.table.screens import screen

__all__ = ["blueprint", "screen"]

blueprint = Blueprint("table", __name__)
blueprint.add_url_rule("/table/new", "new", new_game.form)
blueprint.add_url_rule("/table/new", "create", new_game.create, methods=["POST"])
blueprint.add_url_rule("/g/<token>/preview", "preview", preview.warning)
