"""What an action, an undo or a redo comes to, before it is stored."""

from msgspec import Struct

from companion.engine import Position
from companion.parts import Change


class Outcome(Struct, frozen=True, kw_only=True):
    position: Position
    changes: list[Change]
    told: str
    names: list[str]
    sweeping: bool
    notes: list[str] = []
    ruling: bytes | None = None
    undoes: int | None = None
    redoes: int | None = None
