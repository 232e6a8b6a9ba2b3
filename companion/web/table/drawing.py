"""What the picture of a table shows: formations, and the reasons for one verdict."""

import re
from collections import Counter, defaultdict

import numpy as np
from msgspec import Struct

from companion.table import measuring
from companion.table.actions.end_phase import unit_hit
from companion.table.formation import Formation, Point
from companion.table.position import Position, Test
from companion.table.ruling import Finding, Measurement, Pair, Ruling
from companion.web.table.frame import Frame, Spot
from companion.wording.table import length, line_name


class Figure(Struct, frozen=True):
    """A formation on the table."""

    formation: Formation
    side: int
    tag: str
    label_at: Spot
    bases: dict[float, str]
    """Paths of dots, by diameter."""
    finding: Finding | None


class Tape(Struct, frozen=True):
    path: str
    label_at: Spot
    label: str


class Reasons(Struct, frozen=True):
    reach: dict[float, str]
    line: str
    behind: float
    """Twice the depth of the ground that is behind the formation."""
    tapes: list[Tape]
    enemies: list[str]
    struck: Spot | None
    """The unit that takes a hit."""


def tags(position: Position) -> dict[str, str]:
    """Initials by id, since two dozen whole names do not fit on a phone."""
    short = {}
    for formation in position.formations:
        words = re.findall(r"\w+", formation.label) or [formation.label]
        initials = "".join(word[0] for word in words[:3]).upper()
        short[formation.id] = initials if len(words) > 1 else words[0][:3]
    sharing, seen = Counter(short.values()), Counter[str]()
    for id, tag in short.items():
        seen[tag] += 1
        short[id] += str(seen[tag]) if sharing[tag] > 1 else ""
    return short


class Drawing:
    """It explains the verdict on `pick`, against one `enemy` and by one `test` if given."""

    def __init__(
        self,
        position: Position,
        ruling: Ruling | None,
        edge: str = "south",
        pick: str | None = None,
        enemy: str | None = None,
        test: Test = "both",
    ) -> None:
        self.position = position
        self.frame = Frame(position, edge)
        self.pick = pick
        self.tags = tags(position)
        self.findings = {finding.id: finding for finding in ruling.formations} if ruling else {}
        self.figures = [self._figure(f) for f in position.formations if f.takes_part and f.placed]
        self.lines = [
            self.frame.path(measuring.line_points(position, side.line)) for side in position.sides
        ]
        self.reasons = self._reasons(enemy, test)

    @property
    def description(self) -> str:
        first, second = (f"{s.label} has {line_name(s.line)}" for s in self.position.sides)
        return f"The table from the {self.frame.edge}. {first} and {second}."

    def _discs(self, formation: Formation, beyond: float = 0) -> dict[float, str]:
        by_radius = defaultdict(list)
        for _, at, unit in formation.placed:
            by_radius[self.frame.size(2 * (unit.radius + beyond))].append(at)
        return {across: self.frame.dots(points) for across, points in by_radius.items()}

    def _figure(self, formation: Formation) -> Figure:
        discs = [(*self.frame.spot(at), self.frame.size(u.radius)) for _, at, u in formation.placed]
        middle = sum(x for x, _, _ in discs) / len(discs)
        # Above the units that lie under the label, which on a slant are not the topmost.
        under = [disc for disc in discs if abs(disc[0] - middle) < 12] or discs
        label_at = round(middle, 1), round(min(y - radius for _, y, radius in under), 1)
        side = int(formation.side != self.position.sides[0].id)
        finding = self.findings.get(formation.id)
        return Figure(
            formation, side, self.tags[formation.id], label_at, self._discs(formation), finding
        )

    def _reasons(self, enemy: str | None, test: Test) -> Reasons | None:
        position, finding = self.position, self.findings.get(self.pick or "")
        if not finding or finding.outcome == "absent" or not position.rules.logistics:
            return None
        formation = position.formation(finding.id)
        if not formation.measured:
            return None
        line = measuring.line_points(position, position.side(formation.side).line)
        distances = measuring.to_line(line, measuring.discs([formation]))
        depth = distances.min() if position.rules.closer_than == "rearmost" else distances.max()
        pairs = [pair for pair in finding.pairs if pair.measured and enemy in (None, pair.enemy)]
        number = unit_hit(formation, finding) if finding.outcome == "hit" else None
        struck = None if number is None else formation.units[number].at
        return Reasons(
            reach={} if test == "behind" else self._discs(formation, position.rules.range),
            line=self.frame.path(line),
            behind=0 if test == "range" else self.frame.size(2 * float(depth)),
            tapes=[tape for pair in pairs[:1] for tape in self._tapes(formation, pair, line, test)],
            enemies=[pair.enemy for pair in pairs],
            struck=struck and self.frame.spot(struck),
        )

    def _tapes(self, ours: Formation, pair: Pair, line: list[Point], test: Test) -> list[Tape]:
        theirs = self.position.formation(pair.enemy)
        at = {(f.id, n): point for f in (ours, theirs) for n, point, _ in f.placed}
        found: Measurement | None = pair.measured
        tapes = []
        if found and test != "behind":
            ends = at[ours.id, found.unit], at[theirs.id, found.enemy_unit]
            tapes.append(self._tape(*ends, found.gap, 0.5))
        if found and test != "range":
            for id, unit, cm, along in (
                (ours.id, found.rear_unit, found.distance, 0.85),
                (theirs.id, found.enemy_behind_unit, found.enemy_distance, 0.4),
            ):
                start = at[id, unit]
                x, y = measuring.nearest_on_line(line, np.array([start]))[0].tolist()
                # The two tapes may lie on one line, so each reading says whose it is.
                tapes.append(self._tape(start, (x, y), cm, along, f"{self.tags[id]} "))
        return tapes

    def _tape(self, start: Point, end: Point, cm: float, along: float, whose: str = "") -> Tape:
        middle = [a + (b - a) * along for a, b in zip(start, end, strict=True)]
        label = whose + length(self.position.rules, cm)
        return Tape(self.frame.path((start, end)), self.frame.spot(middle), label)
