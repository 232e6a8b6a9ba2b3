"""What the rule pages' templates share."""

import re

from flask import url_for
from markupsafe import Markup, escape

from companion import hexmap, table
from companion.rulebook import book
from companion.rulebook.worked import Worked
from companion.web.hexmap import still as hex_still
from companion.web.table import still as table_still


def linked(text: str) -> Markup:
    """Each rule number in a sentence as a link."""

    def link(match: re.Match[str]) -> str:
        id = match[0]
        return f'<a href="{url_for("rules.rule", id=id)}">{id}</a>' if id in book.rules() else id

    return Markup(re.sub(r"\b[THS]\d+\b", link, str(escape(text))))


def picture(worked: Worked) -> Markup:
    position, ruling = worked.position, worked.ruling
    if isinstance(position, table.Position) and not isinstance(ruling, hexmap.Ruling):
        if any(formation.placed for formation in position.formations):
            return table_still.picture(position, ruling, worked.pick)
    elif isinstance(position, hexmap.Position) and not isinstance(ruling, table.Ruling):
        return hex_still.picture(position, ruling, pick=worked.pick)
    return Markup()
