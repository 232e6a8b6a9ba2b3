"""Rulings in sentences, for pages and the terminal."""

from typing import Any

from companion.engine import Position
from companion.table import Position as TablePosition
from companion.wording import hexmap, table


def report(position: Position, ruling: Any) -> list[str]:
    """The lines that `companion check` prints."""
    if isinstance(position, TablePosition):
        return table.report(position, ruling)
    return hexmap.report(position, ruling)


def consequences(position: Position, ruling: Any, after: Any) -> list[str]:
    """What applying a ruling did to whom, and why."""
    if isinstance(position, TablePosition):
        return table.consequences(position, ruling, after)
    return hexmap.consequences(position, ruling)
