"""Changes to the ground, the sides and the rules, and the supply step itself."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from companion.actions import Action
from companion.hexmap.board import land_cells
from companion.hexmap.grid import as_rows, cells, codes
from companion.hexmap.judging import judge
from companion.hexmap.labels import place_name
from companion.hexmap.map_checks import MOST_HEXES, refuse_off_map
from companion.hexmap.network import holders
from companion.hexmap.position import NEUTRAL, STANDING_ORDERS, Hex, Position, Rules
from companion.hexmap.ruling import Ruling
from companion.parts import touch, touch_hex
from companion.values import LARGEST, BadInput, Id, Percent, Whole, counted, find, swap_in

Hexes = Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=MOST_HEXES)]


def with_control(position: Position, hexes: Sequence[Hex], side: str | None) -> Position:
    """The land among these hexes passes to a side, or becomes neutral."""
    marks, chosen = codes(position.control).copy(), cells(position.map, hexes)
    mark = NEUTRAL if side is None else str(position.number(side))
    marks[chosen[land_cells(position.map)[chosen]]] = ord(mark)
    return replace(position, control=as_rows(marks, position.map.width))


class GroundAction(Action[Position], frozen=True):
    hexes: Hexes

    def chosen(self, position: Position) -> list[Hex]:
        for index, at in enumerate(self.hexes):
            refuse_off_map(position.map, at, f"hexes[{index}]")
        return list(dict.fromkeys(self.hexes))

    def named(self, position: Position) -> str:
        hexes = self.chosen(position)
        return f"{len(hexes):,} hexes" if hexes[1:] else place_name(position.map, hexes[0])

    def touches(self, position: Position) -> Iterable[str]:
        return [touch_hex(at) for at in self.hexes]


class PaintControl(GroundAction, frozen=True, tag="paint_control"):
    side: Id | None = None

    def apply(self, position: Position) -> Position:
        if self.side:
            find(position.sides, self.side, "side")
        return with_control(position, self.chosen(position), self.side)

    def told(self, position: Position) -> str:
        if self.side is None:
            return f"made {self.named(position)} neutral"
        return f"gave {self.named(position)} to {find(position.sides, self.side, 'side').label}"


class SetRail(GroundAction, frozen=True, tag="set_rail"):
    damaged: bool = False

    def apply(self, position: Position) -> Position:
        chosen = self.chosen(position)
        if not self.damaged:
            mended = set(chosen)
            return replace(position, damaged=tuple(h for h in position.damaged if h not in mended))
        railed = {at for rail in position.map.rails for at in rail}
        broken = [at for at in chosen if at in railed]
        if not broken:
            raise BadInput(f"no rail runs through {self.named(position)}")
        return replace(position, damaged=tuple(dict.fromkeys([*position.damaged, *broken])))

    def told(self, position: Position) -> str:
        return f"{'damaged' if self.damaged else 'mended'} the rail in {self.named(position)}"


class SideAction(Action[Position], frozen=True):
    side: Id

    def setting(self, position: Position, **values: Any) -> Position:
        changed = replace(find(position.sides, self.side, "side"), **values)
        return replace(position, sides=swap_in(position.sides, changed))

    def touches(self, position: Position) -> Iterable[str]:
        return [touch("sides", self.side)]

    def owners(self, position: Position) -> Iterable[str]:
        return [side.id for side in position.sides if side.id == self.side]


class SetStock(SideAction, frozen=True, tag="set_stock"):
    trucks: Whole
    oilers: Whole

    def apply(self, position: Position) -> Position:
        return self.setting(position, trucks=self.trucks, oilers=self.oilers)

    def told(self, position: Position) -> str:
        stock = f"{counted(self.trucks, 'truck')} and {counted(self.oilers, 'oiler')}"
        return f"set the stock of {find(position.sides, self.side, 'side').label} to {stock}"


class NameSide(SideAction, frozen=True, tag="name_side"):
    name: str = ""

    def apply(self, position: Position) -> Position:
        return self.setting(position, name=self.name)

    def told(self, position: Position) -> str:
        return f"renamed {find(position.sides, self.side, 'side').label} {self.name or self.side}"


class SetInterdiction(Action[Position], frozen=True, tag="set_interdiction"):
    """With no percentage, H7 counts the units again."""

    port: Id
    percent: Percent | None = None

    def apply(self, position: Position) -> Position:
        find(position.map.ports, self.port, "port")
        entered = position.interdiction | {self.port: self.percent}
        return replace(position, interdiction={p: n for p, n in entered.items() if n is not None})

    def told(self, position: Position) -> str:
        port = find(position.map.ports, self.port, "port").label
        if self.percent is None:
            return f"left the interdiction of {port} to be counted"
        return f"set the interdiction of {port} to {self.percent}%"

    def touches(self, position: Position) -> Iterable[str]:
        return [touch("interdiction", self.port)]


class SetRules(Action[Position], frozen=True, tag="set_rules"):
    rules: Rules

    def apply(self, position: Position) -> Position:
        return replace(position, rules=self.rules)

    def told(self, position: Position) -> str:
        return "changed the rule options"

    def touches(self, position: Position) -> Iterable[str]:
        return [touch("rules", name) for name in Rules.__struct_fields__]

    def owners(self, position: Position) -> Iterable[str]:
        return [side.id for side in position.sides]


class SupplyStep(Action[Position], frozen=True, tag="supply_step"):
    sweeping = True
    applies_ruling = True

    def apply(self, position: Position) -> Position:
        if position.turn == LARGEST:
            raise BadInput(f"turn {LARGEST:,} is the last that a game can have")
        return after_step(position, judge(position))

    def told(self, position: Position) -> str:
        return f"applied the supply step of turn {position.turn}"


def after_step(position: Position, ruling: Ruling) -> Position:
    holder = holders(position)
    flipped = cells(position.map, ruling.flips)
    holder[flipped] = 3 - holder[flipped]
    marks = np.where(holder > 0, holder + ord("0"), codes(position.control))
    results = list(zip(position.units, ruling.units, strict=True))
    spent = Counter((unit.side, order) for unit, result in results for order in result.spent)
    return replace(
        position,
        turn=position.turn + 1,
        control=as_rows(marks, position.map.width),
        sides=tuple(
            replace(
                side,
                trucks=side.trucks - spent[side.id, "truck"],
                oilers=side.oilers - spent[side.id, "oiler"],
            )
            for side in position.sides
        ),
        units=tuple(
            replace(
                unit,
                supply=min(result.supply, LARGEST),
                effectiveness=result.effectiveness,
                strength=result.strength,
                moved=False,
                attacked=False,
                orders=tuple(order for order in unit.orders if order in STANDING_ORDERS),
            )
            for unit, result in results
        ),
    )
