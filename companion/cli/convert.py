"""`companion convert`."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, NoReturn

import click
import msgspec

from companion import engine
from companion.cli.files import UNUSABLE, complain, read_file
from companion.decoding import read_json
from companion.formats import armies, text_of, tiled, units
from companion.hexmap import Position, starting
from companion.hexmap.editing.painting import terrain_names
from companion.hexmap.position import NO_MAP
from companion.values import BadInput, Refusal, listed, quoted

_MAP_ENDINGS = (".tmx", ".tmj", ".tsx", ".tsj", ".json", ".xml")
_MARKS = {name: mark for mark, name in terrain_names(NO_MAP).items()}

Note = Callable[[str], None]


def _matches(_context: object, _option: object, given: tuple[str, ...]) -> dict[int, str]:
    marks: dict[int, str] = {}
    for match in given:
        name, _, tiles = match.lower().replace(" ", "").partition("=")
        if name not in _MARKS:
            raise click.BadParameter(f"{quoted(name)} must be {listed(_MARKS, 'or')}")
        if not all(tile.isdecimal() and len(tile) <= 10 for tile in tiles.split(",")):
            raise click.BadParameter(f"give the tiles by number, as in {name}=3,4")
        marks |= dict.fromkeys(map(int, tiles.split(",")), _MARKS[name])
    return marks


@click.command("convert")
@click.argument("file")
@click.option(
    "--tiles",
    multiple=True,
    callback=_matches,
    metavar="TERRAIN=N,N",
    help="Match a Tiled map's tiles to a terrain, as in forest=3,4. May be repeated.",
)
@click.option(
    "--map",
    "map_file",
    metavar="POSITION",
    help="Read a unit sheet by the hex labels, sides and units of this position file.",
)
def command(file: str, tiles: Mapping[int, str], map_file: str | None) -> None:
    """Print a Tiled map, a unit sheet or an army list as JSON."""

    def note(words: str) -> None:
        click.echo(f"{click.format_filename(file)}: note: {words}", err=True)

    game = None
    if map_file:
        try:
            game = _hex_position(read_json(read_file(map_file)))
        except Refusal as error:
            _give_up(map_file, error)
    try:
        path = PurePath(click.format_filename(file))
        converted = _converted(path, text_of(read_file(file)), tiles, game, note)
    except Refusal as error:
        _give_up(file, error)
    click.echo(msgspec.json.encode(converted))


def _give_up(name: str, error: Refusal) -> NoReturn:
    complain(name, error)
    raise SystemExit(UNUSABLE)


def _converted(
    path: PurePath, text: str, tiles: Mapping[int, str], game: Position | None, note: Note
) -> object:
    """The contents say what a file is. Its ending only says whose message a broken one gets."""
    if not text.strip():
        raise BadInput("it is empty")
    if text.lstrip().startswith(("<", "{")) or path.suffix.lower() in _MAP_ENDINGS:
        fields = tiled.parse(text)
        if isinstance(fields, dict) and "kind" in fields:
            return _hex_position(fields)
        found = tiled.tile_map(fields)
        if found.hidden:
            note(f"hidden layers were left out: {listed(map(quoted, found.hidden))}")
        if unused := sorted(tiles.keys() - found.counts().keys()):
            note(f"the map has no tile {listed(map(str, unused), 'or')}")
        return starting.on_map(found.matched(tiles), path.stem)
    if game or units.is_unit_sheet(text):
        sheet = units.read(text, game)
        if sheet.ignored:
            note(f"columns that were not read: {listed(map(quoted, sheet.ignored))}")
        return {"units": sheet.units}
    return armies.converted(armies.read(text))


def _hex_position(fields: Any) -> Position:
    position = engine.position_from(fields)
    if not isinstance(position, Position):
        raise BadInput("it is a table position, which has no hex map", "kind")
    return position
