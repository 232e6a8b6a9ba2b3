"""A position that the engine has judged, ready to show: an example, or a calculator's answer."""

from typing import Literal

from msgspec import Struct

from companion.engine import Position, Ruling

Tone = Literal["good", "warn", "bad", ""]


class Row(Struct, frozen=True):
    """What was found for one formation, unit, port or side."""

    name: str
    verdict: str = ""
    reasons: tuple[str, ...] = ()
    given: str = ""
    tone: Tone = ""
    side: int | None = None


class Figures(Struct, frozen=True):
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Worked(Struct, frozen=True):
    title: str
    rows: list[Row]
    given: tuple[str, ...] = ()
    figures: Figures | None = None
    position: Position | None = None
    """It is drawn, and can be opened as a game."""
    ruling: Ruling | None = None
    pick: str | None = None
    """The piece whose reasons are drawn, and which is selected when the game opens."""
