"""One port, a railway from it, and an army some steps along."""

from typing import Annotated

from msgspec import Meta

from companion.hexmap import Position, checked, judge
from companion.hexmap.position import Map, Order, Port, Rules, Side, Unit
from companion.hexmap.stockpiles import PORT_REACH
from companion.rulebook.calculators.base import Calculator, asked
from companion.rulebook.worked import Row, Worked
from companion.values import LARGEST, counted, figure
from companion.wording.hexmap import Telling, percent

SIDES = Side("ours", "Your side"), Side("theirs", "The enemy")
Percent = Annotated[int, Meta(ge=0, le=100)]


class PortFeeds(Calculator, frozen=True):
    title = "What can a port feed?"
    about = "What each strength point costs, and how many the port can pay for"
    rules = ("H8", "H6", "H7")

    size: Annotated[int, asked("Port size", 1, 100)] = 3
    steps: Annotated[int, asked("Steps from the port", 0, 99, "Through hexes that you hold.")] = 5
    strength: Annotated[int, asked("Strength to feed", 1, 999)] = 30
    raiders: Annotated[int, asked("Raiders in range", 0, 20)] = 0
    escorts: Annotated[int, asked("Escorts in range", 0, 20)] = 0
    oil: Annotated[bool, asked("Armour, mechanised or air")] = False
    interdiction_percent: Percent = 20
    interdiction_cap: Percent = 80

    def position(self, strength: int) -> Position:
        length = self.steps + 2
        map = Map(
            terrain=("~" + "." * length,),
            rails=(tuple((n + 1, 0) for n in range(length)),),
            ports=(Port("port", (1, 0), self.size, "The port"),),
        )
        at = self.steps + 1, 0
        units = [Unit("army", "ours", "The army", at=at, strength=strength, oil=self.oil)]
        navies: list[tuple[str, Order, int]]
        navies = [("theirs", "interdict", self.raiders), ("ours", "escort", self.escorts)]
        for side, order, count in navies:
            units += (
                Unit(f"{order} {n}", side, kind="fleet", at=(0, 0), orders=(order,))
                for n in range(count)
            )
        control, rules = ("." + "1" * length,), Rules(**self.settings())
        return checked(
            Position(sides=SIDES, map=map, control=control, units=tuple(units), rules=rules)
        )

    def answer(self) -> Worked:
        position = self.position(self.strength)
        ruling = judge(position)
        port, army = ruling.ports[0], ruling.units[0]
        # An army that no port could fill shows all that this one can feed.
        most = judge(self.position(LARGEST)).units[0].draws
        lost = f", after losing {port.percent_lost}% (H7)" if port.percent_lost else ""
        said = [f"A port of size {self.size} yields {figure(port.yields)} a turn (H6){lost}."]
        if not most:
            if self.steps > PORT_REACH:
                said.append(f"No port serves a unit more than {PORT_REACH} steps away (H8).")
            return Worked(f"It feeds nothing at {counted(self.steps, 'step')}", _rows(said))
        said.append(f"{Telling(position, ruling).draw(army.draws[0]).removesuffix('.')} (H8).")
        left = figure(port.yields - port.drawn, 2)
        said.append(
            f"Your {self.strength} strength is fully fed, and {left} stockpile is left."
            if army.share == 1
            else f"Your {self.strength} strength is {percent(army.share or 0)} fed."
        )
        price, steps = figure(most[0].price, 2), counted(self.steps, "step")
        unit = "Oil units pay" if self.oil else "Infantry pays"
        feeds = f"size {self.size} feeds {figure(most[0].fed, 2)}"
        return Worked(f"{unit} {price} a strength point at {steps}, so {feeds}", _rows(said))


def _rows(said: list[str]) -> list[Row]:
    note = "The unit's hex must also have level 1 or more (H3), and be outside main supply (H4)."
    return [Row("", reasons=(*said, note))]
