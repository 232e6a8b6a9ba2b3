"""The casebook as worked examples. Each is judged afresh: what a case expects is never shown."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from companion import engine
from companion.rulebook import options
from companion.rulebook.cases import Case, cases
from companion.rulebook.examples import hexmap, table, tournament
from companion.rulebook.worked import Worked

_JUDGES: dict[str, Callable[[Any, Case], Worked]] = {
    "table": table.lines,
    "end_phase": table.end_phase,
    "hex": hexmap.supply,
}


@cache
def examples(rule: str) -> list[Worked]:
    found = [tournament.event(case) for case in cases("tournament") if case.rule == rule]
    for kind, judge in _JUDGES.items():
        for case in cases(kind):
            if case.rule == rule:
                position = engine.position_from(_named(case.position) | {"name": case.title})
                worked = judge(position, case)
                changed = (each.told for each in options.changed(position.rules).values())
                found.append(replace(worked, given=(*changed, *worked.given)))
    return found


def _named(value: Any) -> Any:
    """A case has ids alone, so each becomes a name. Objectives have no name."""
    if isinstance(value, list):
        return [_named(each) for each in value]
    if not isinstance(value, dict):
        return value
    inner = {key: each if key == "objectives" else _named(each) for key, each in value.items()}
    if id := value.get("id"):
        plain = "HQ" if id == "hq" else id.replace("-", " ").capitalize()
        inner.setdefault("name", f"Unit {plain}" if len(id) == 1 else plain)
    return inner
