"""Hexagonal maps from the Tiled editor. Only the one file is read, never any that it names."""

from companion.decoding import read_json
from companion.formats import text_of
from companion.formats.tiled import document, tmx
from companion.formats.tiled.tiles import TileMap, flatten

__all__ = ["TileMap", "read"]


def read(data: bytes) -> TileMap:
    """A .tmx or a .tmj file, whatever its name."""
    text = text_of(data).lstrip()
    fields = tmx.as_json(text) if text.startswith("<") else read_json(text)
    return flatten(document.from_json(fields))
