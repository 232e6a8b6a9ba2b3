"""The casebook: numbered rulings as data."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec


class Case(msgspec.Struct, frozen=True):
    rule: str
    title: str
    position: dict[str, Any]
    expect: dict[str, Any]
    """Part of the ruling. It picks the rows of a list by id."""


@cache
def cases(kind: str) -> list[Case]:
    source = files("companion.rulebook") / "casebook" / f"{kind}.json"
    return msgspec.json.decode(source.read_bytes(), type=list[Case])
