"""A hex game as it stands. docs/contract.md defines the fields."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from companion.values import FORMAT, Id, Percent, Positive, Record, Whole

Hex = tuple[Whole, Whole]
Chain = tuple[Hex, ...]
Stagger = Literal["odd-q", "even-q", "odd-r", "even-r"]
Kind = Literal["land", "air", "hq", "fleet", "submarine", "long_range_submarine"]
Order = Literal["truck", "air_drop", "oiler", "beachhead", "interdict", "escort"]
Style = Literal["0304", "3.4", "03.04", "C4", "4C"]
Feeder = Literal["main", "port", "beachhead", "none", "harbour", "sea", "absent"]
Effectiveness = Annotated[float, Meta(ge=0, le=110)]

SEA, IMPASSABLE, NEUTRAL = "~", "#", "."
GROUND = frozenset({"land", "air", "hq"})
NORMAL_SUPPLY, MOST_SUPPLY = 3, 4
ORDERS: dict[Kind, tuple[Order, ...]] = {
    "land": ("truck", "air_drop"),
    "air": ("truck", "air_drop", "interdict", "escort"),
    "hq": ("truck", "air_drop"),
    "fleet": ("oiler", "beachhead", "interdict", "escort"),
    "submarine": ("oiler", "interdict", "escort"),
    "long_range_submarine": ("oiler", "interdict", "escort"),
}
STANDING_ORDERS = frozenset({"beachhead", "interdict", "escort"})


class Side(Record, frozen=True):
    id: Id
    name: str = ""
    trucks: Whole = 0
    oilers: Whole = 0

    @property
    def label(self) -> str:
        return self.name or self.id


class Terrain(Record, frozen=True):
    name: str
    cost: Positive


TERRAIN = {
    ".": Terrain("clear", 1),
    "d": Terrain("desert", 1),
    "f": Terrain("forest", 2),
    "h": Terrain("hills", 2),
    "s": Terrain("marsh", 3),
    "m": Terrain("mountain", 3),
}


class Hexside(Record, frozen=True, gc=False):
    between: tuple[Hex, Hex]
    cost: Whole | None


class Source(Record, frozen=True):
    side: Id
    at: Hex
    name: str = ""


class Port(Record, frozen=True):
    id: Id
    at: Hex
    size: Positive
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id


class Labels(Record, frozen=True):
    """How the printed map names its hexes. Letters count from A, which is 0."""

    style: Style = "0304"
    row_first: bool = False
    first_column: Whole = 0
    first_row: Whole = 0
    from_right: bool = False
    from_bottom: bool = False
    doubled_letters: bool = False
    """After Z come AA, BB, CC, and not AA, AB, AC."""


class Map(Record, frozen=True, kw_only=True):
    layout: Stagger = "odd-q"
    terrain: tuple[str, ...]
    legend: dict[str, Terrain] = field(default_factory=dict)
    rails: tuple[Chain, ...] = ()
    roads: tuple[Chain, ...] = ()
    hexsides: tuple[Hexside, ...] = ()
    sources: tuple[Source, ...] = ()
    ports: tuple[Port, ...] = ()
    labels: Labels = Labels()

    @property
    def width(self) -> int:
        return len(self.terrain[0]) if self.terrain else 0

    @property
    def height(self) -> int:
        return len(self.terrain)

    @property
    def land(self) -> dict[str, Terrain]:
        """Every character that stands for land on this map."""
        return TERRAIN | self.legend

    def has(self, at: Hex) -> bool:
        return at[1] < len(self.terrain) and at[0] < len(self.terrain[0])

    def mark(self, at: Hex) -> str:
        return self.terrain[at[1]][at[0]]

    def is_land(self, at: Hex) -> bool:
        return self.mark(at) not in (SEA, IMPASSABLE)


# Told apart by identity from an empty map that a file spells out.
NO_MAP = Map(terrain=())


class Stated(Record, frozen=True):
    """In a roster game, what the players read off their own map for one unit."""

    source: Feeder
    level: Annotated[int, Meta(ge=1, le=9)] = 9
    """Counts only for `main` and `port`, as `share` and `beachhead` do only for `port`."""
    hq: bool = False
    share: Percent = 100
    beachhead: bool = False


GROUND_FEEDERS: tuple[Feeder, ...] = ("main", "port", "beachhead", "none", "absent")
NAVAL_FEEDERS: tuple[Feeder, ...] = ("harbour", "sea", "absent")


class Unit(Record, frozen=True, gc=False):
    id: Id
    side: Id
    name: str = ""
    kind: Kind = "land"
    at: Hex | None = None
    strength: Whole = 10
    effectiveness: Effectiveness = 100
    # These two defaults depend on the kind, so `checked` fills them in.
    supply: Whole | UnsetType = UNSET
    oil: bool | UnsetType = UNSET
    priority: bool = False
    moved: bool = False
    attacked: bool = False
    orders: tuple[Order, ...] = ()
    stated: Stated | None = None

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def ground(self) -> bool:
        return self.kind in GROUND

    @property
    def feeders(self) -> tuple[Feeder, ...]:
        """The sources that a roster may state for it. The first is the default."""
        return GROUND_FEEDERS if self.ground else NAVAL_FEEDERS

    @property
    def stands(self) -> Hex | None:
        """Its hex, unless it counts for nothing (H1)."""
        return self.at if self.strength else None

    @property
    def carried(self) -> int:
        """Its supply, in a checked position."""
        assert self.supply is not UNSET
        return self.supply


class Rules(Record, frozen=True):
    road_cost: Whole = 1
    rail_from_ports: bool = True
    empty_port_recovers: bool = True
    beachhead_as_level_3: bool = False
    attrition_percent: Percent = 10
    long_range_supply: Whole = 8
    interdiction_range: Whole = 8
    interdiction_percent: Percent = 20
    interdiction_cap: Percent = 80
    no_mans_land: bool = False

    def full_supply(self, kind: Kind) -> int:
        if kind == "long_range_submarine":
            return self.long_range_supply
        return 5 if kind == "submarine" else NORMAL_SUPPLY


class Position(Record, frozen=True, kw_only=True, tag_field="kind", tag="hex"):
    format: Positive = FORMAT
    name: str = ""
    turn: Whole = 1
    sides: tuple[Side, Side]
    roster: bool = False
    """A game with no map. Any other must have `map` and `control`, which `checked` sees to."""
    map: Map = NO_MAP
    control: tuple[str, ...] = ()
    damaged: tuple[Hex, ...] = ()
    interdiction: dict[str, int] = field(default_factory=dict)
    units: tuple[Unit, ...] = ()
    rules: Rules = Rules()

    @property
    def all_neutral(self) -> bool:
        return not any("1" in row or "2" in row for row in self.control)

    def number(self, side: str) -> int:
        """1 or 2, as `control` writes a side."""
        return 1 if side == self.sides[0].id else 2

    def stack(self, at: Hex) -> list[Unit]:
        return [unit for unit in self.units if unit.stands == at]
