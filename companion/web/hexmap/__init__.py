"""The screens of a hex game."""

from flask import abort

from companion.web.view import View


def screen(view: View) -> str:
    abort(501)
