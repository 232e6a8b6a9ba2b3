"""Getting a map in: new hex games, the editor, saved maps and unit sheets."""

from flask import Blueprint

from companion.web.maps import editor, new, saved, scans, sheets

blueprint = Blueprint("maps", __name__)
for _module in (editor, new, saved, sheets):
    blueprint.register_blueprint(_module.blueprint)
blueprint.add_app_template_global(scans.scan_of)
