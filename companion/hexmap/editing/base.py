"""What the map's actions share."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

from msgspec.structs import replace

from companion.actions import Action
from companion.hexmap.labels import read_hex
from companion.hexmap.map_checks import refuse_off_map
from companion.hexmap.position import Chain, Hex, Map, Position
from companion.values import BadInput

Keep = Callable[[Hex, Hex], bool]


class MapAction(Action[Position], frozen=True):
    """A stroke adds to whatever lines are there, so it does not name them as touched."""

    referee_only = True

    def apply(self, position: Position) -> Position:
        if position.roster:
            raise BadInput("a roster game has no map")
        return self.edit(position)

    def edit(self, position: Position) -> Position:
        raise NotImplementedError


def with_map(position: Position, **fields: Any) -> Position:
    return replace(position, map=replace(position.map, **fields))


def located(map: Map, at: Hex | str) -> Hex:
    """A hex that was tapped or typed."""
    if isinstance(at, str):
        return read_hex(map, at)
    refuse_off_map(map, at)
    return at


def pieces(chains: Iterable[Chain], keep: Keep) -> Iterator[Chain]:
    """The chains, broken at each link that is not kept."""
    for chain in chains:
        for kept, run in groupby(pairwise(chain), lambda link: keep(*link)):
            if kept:
                links = list(run)
                yield (links[0][0], *(end for _, end in links))


def cut_links(position: Position, keep: Keep, ways: Iterable[str] = ("rails", "roads")) -> Position:
    """Damage goes with the rail that it was on."""
    after = with_map(position, **{w: tuple(pieces(getattr(position.map, w), keep)) for w in ways})
    was, now = ({at for rail in each.map.rails for at in rail} for each in (position, after))
    return replace(after, damaged=tuple(at for at in after.damaged if at in now or at not in was))
