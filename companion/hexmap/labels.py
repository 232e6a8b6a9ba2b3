"""What players call a hex. Every label that is shown or typed passes through here."""

import re
from functools import lru_cache

from msgspec import Struct

from companion.hexmap.position import Hex, Map
from companion.values import BadInput, quoted


class Scheme(Struct, frozen=True):
    """All that the browser needs to print a label."""

    pattern: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]


def scheme(map: Map) -> Scheme:
    return _numbered(map.width, map.height)


@lru_cache(maxsize=8)
def _numbered(width: int, height: int) -> Scheme:
    digits = max(2, len(str(max(width, height) - 1)))
    numbers = tuple(f"{n:0{digits}}" for n in range(max(width, height)))
    return Scheme("{column}{row}", numbers[:width], numbers[:height])


def label(map: Map, at: Hex) -> str:
    names = scheme(map)
    return names.pattern.format(column=names.columns[at[0]], row=names.rows[at[1]])


def place_name(map: Map, at: Hex) -> str:
    """ "Tobruk (3107)" for a port or a named source, else "hex 3107"."""
    names = [port.label for port in map.ports if port.at == at]
    names += [source.name for source in map.sources if source.at == at and source.name]
    return f"{names[0]} ({label(map, at)})" if names else f"hex {label(map, at)}"


def read_hex(map: Map, text: str) -> Hex:
    """A typed label, a column and a row such as 3,4, or the name of a port or a source."""
    typed = " ".join(text.casefold().split())
    digits = len(scheme(map).columns[0])
    forms = rf"(\d{{{digits}}})(\d{{{digits}}})", r"[\[(]?(\d{1,7})[ ,.;/-]+(\d{1,7})[\])]?"
    for form in forms:
        if match := re.fullmatch(rf"(?:hex )?{form}", typed):
            at = int(match[1]), int(match[2])
            if not map.has(at):
                raise BadInput(f"{quoted(text.strip())} is off the map, {extent(map)}")
            return at
    places = [(port.label, port.at) for port in map.ports]
    places += [(source.name, source.at) for source in map.sources if source.name]
    found = {at for name, at in places if " ".join(name.casefold().split()) == typed}
    if len(found) > 1:
        raise BadInput(f"more than one place is called {quoted(text.strip())}; type its hex")
    if not found:
        what = f"{quoted(text.strip())} is no hex or port on" if typed else "type a hex or port of"
        raise BadInput(f"{what} this map, {extent(map)}")
    return found.pop()


def extent(map: Map) -> str:
    return f"which runs from {label(map, (0, 0))} to {label(map, (map.width - 1, map.height - 1))}"
