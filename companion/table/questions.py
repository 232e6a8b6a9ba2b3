"""The open tests of a ruling as tape questions, with the most telling one first."""

from collections import Counter, defaultdict

from msgspec import Struct

from companion.table.position import Position, Reading, Test
from companion.table.ruling import Measurement, Pair, Ruling


class Question(Struct, frozen=True):
    formation: str
    enemy: str
    test: Test


def open_tests(position: Position, formation: str, pair: Pair) -> list[Test]:
    """What the tape has yet to say about a pair that is open and measured."""
    found = pair.measured
    if pair.cuts != "open" or not found:
        return []
    if position.rules.same_unit:
        return ["both"]
    tests: list[Test] = []
    # A gap is the same from either end.
    gap = Reading(formation, pair.enemy, "range"), Reading(pair.enemy, formation, "range")
    if found.in_range == "open" and not any(reading in position.readings for reading in gap):
        tests.append("range")
    if found.behind == "open" and Reading(formation, pair.enemy, "behind") not in position.readings:
        tests.append("behind")
    # A change of margin can leave a pair open with nothing unread, so ask about all of it.
    return tests or ["both"]


def questions(position: Position, ruling: Ruling) -> list[Question]:
    """Sorted by how many open tests each answer is expected to close."""
    pairs = [
        (finding.id, pair.enemy, pair.measured, open_tests(position, finding.id, pair))
        for finding in ruling.formations
        if finding.outcome == "measure"
        for pair in finding.pairs
        if pair.measured
    ]
    pending: Counter[str] = Counter()
    for formation, _, _, tests in pairs:
        pending[formation] += len(tests)
    worth: defaultdict[Question, float] = defaultdict(float)
    for formation, enemy, found, tests in pairs:
        for test in tests:
            yes = _chance(position, found, test)
            # A no closes the pair. A yes to its last test closes the whole formation.
            closed = yes * (pending[formation] if len(tests) == 1 else 1) + (1 - yes) * len(tests)
            mirror = Question(enemy, formation, test)
            shared = test == "range" and mirror in worth
            worth[mirror if shared else Question(formation, enemy, test)] += closed
    return sorted(worth, key=lambda question: -worth[question])


def _chance(position: Position, found: Measurement, test: Test) -> float:
    """Of a yes, rising from 0 to 1 across the margin."""
    if test == "both":
        return _chance(position, found, "range") * _chance(position, found, "behind")
    rules = position.rules
    slack = rules.range - found.gap if test == "range" else found.distance - found.enemy_distance
    return min(1, max(0, 0.5 + slack / (2 * rules.margin)))
