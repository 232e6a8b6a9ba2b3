"""Hexagonal maps from the Tiled editor. Only the one file is read, never any that it names."""

from typing import Any

from companion.decoding import read_json
from companion.formats import text_of
from companion.formats.tiled import document, tmx
from companion.formats.tiled.tiles import TileMap, flatten

__all__ = ["TileMap", "parse", "read", "tile_map"]


def read(data: bytes) -> TileMap:
    """A .tmx or a .tmj file, whatever its name."""
    return tile_map(parse(text_of(data)))


def parse(text: str) -> Any:
    """Either format, as the fields of the JSON one."""
    return tmx.as_json(text) if text.lstrip().startswith("<") else read_json(text)


def tile_map(fields: Any) -> TileMap:
    return flatten(document.from_json(fields))
