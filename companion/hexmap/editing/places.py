"""Ports and main sources. Each is known by its hex, and `was` is the hex that it moves from."""

from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from companion.hexmap.editing.base import MapAction, located, with_map
from companion.hexmap.labels import label, place_name
from companion.hexmap.position import Hex, Port, Position, Source
from companion.parts import touch
from companion.values import BadInput, Id, Positive, find, swap_in


def _ports_at(position: Position, *hexes: Hex | str | None) -> list[str]:
    return [touch("map.ports", port.id) for port in position.map.ports if port.at in hexes]


class PlacePort(MapAction, frozen=True, tag="place_port"):
    at: Hex | str
    size: Positive = 1
    name: str = ""
    was: Hex | None = None

    def edit(self, position: Position) -> Position:
        map = position.map
        at, by_hex = located(map, self.at), {port.at: port for port in map.ports}
        if self.was not in (None, at) and at in by_hex:
            raise BadInput(f"{place_name(map, at)} has a port already")
        if old := by_hex.get(self.was or at):
            port = replace(old, at=at, size=self.size, name=self.name)
            return with_map(position, ports=swap_in(map.ports, port))
        taken, stem = {port.id for port in map.ports}, self.name[:56] or f"Port {label(map, at)}"
        id = next(id for id in chain([stem], (f"{stem} {n}" for n in count(2))) if id not in taken)
        return with_map(position, ports=(*map.ports, Port(id, at, self.size, self.name)))

    def told(self, position: Position) -> str:
        where = label(position.map, located(position.map, self.at))
        return f"put {self.name or 'a port'}, size {self.size}, in hex {where}"

    def touches(self, position: Position) -> Iterable[str]:
        return _ports_at(position, self.at, self.was)


class RemovePort(MapAction, frozen=True, tag="remove_port"):
    at: Hex

    def edit(self, position: Position) -> Position:
        kept = {port.id: port for port in position.map.ports if port.at != self.at}
        if len(kept) == len(position.map.ports):
            raise BadInput(
                f"{place_name(position.map, located(position.map, self.at))} has no port"
            )
        entered = {id: percent for id, percent in position.interdiction.items() if id in kept}
        return replace(with_map(position, ports=tuple(kept.values())), interdiction=entered)

    def told(self, position: Position) -> str:
        return f"removed the port of {place_name(position.map, self.at)}"

    def touches(self, position: Position) -> Iterable[str]:
        return _ports_at(position, self.at)


class PlaceSource(MapAction, frozen=True, tag="place_source"):
    at: Hex | str
    side: Id
    name: str = ""
    was: Hex | None = None

    def edit(self, position: Position) -> Position:
        at = located(position.map, self.at)
        source = Source(find(position.sides, self.side, "side").id, at, self.name)
        others = (each for each in position.map.sources if each.at not in (at, self.was))
        return with_map(position, sources=(*others, source))

    def told(self, position: Position) -> str:
        side = find(position.sides, self.side, "side").label
        where = label(position.map, located(position.map, self.at))
        return f"put a main source for {side} in hex {where}"


class RemoveSource(MapAction, frozen=True, tag="remove_source"):
    at: Hex

    def edit(self, position: Position) -> Position:
        map = position.map
        kept = tuple(source for source in map.sources if source.at != self.at)
        if kept == map.sources:
            raise BadInput(f"{place_name(map, located(map, self.at))} has no main source")
        return with_map(position, sources=kept)

    def told(self, position: Position) -> str:
        return f"removed the main source in {place_name(position.map, self.at)}"
