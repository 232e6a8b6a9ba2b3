"""Ids, bounded numbers and the errors that every layer shares."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta, Struct

FORMAT = 1
LARGEST = 1_000_000
FILE_LIMIT = 20 * 1024 * 1024

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Whole = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[float, Meta(ge=0, le=LARGEST)]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a position: immutable, and a misspelt field is an error."""


class Refusal(Exception):
    """Something that cannot be done, in a sentence fit to show to a player."""


class BadInput(Refusal):
    """Malformed or illegal input. `place` says where, such as `units[3].at` or `line 7`."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place


class TooLarge(Refusal):
    """A file or request of more bytes than the limit."""


class Forbidden(Refusal):
    """The link has no right to do this."""


class NotFound(Refusal):
    """The link leads to nothing."""


class Conflict(Refusal):
    """Somebody else's change is in the way."""


class StorageFull(Refusal):
    """The disk or the host's quota is used up."""


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Piece = TypeVar("Piece", bound=Identified)


def find(pieces: Iterable[Piece], id: str, noun: str, place: str = "") -> Piece:
    for piece in pieces:
        if piece.id == id:
            return piece
    raise BadInput(f"there is no {noun} with the id {quoted(id)}", place)


def swap_in(pieces: Iterable[Piece], *changed: Piece) -> tuple[Piece, ...]:
    """The same list, with each changed piece in the place of the one that has its id."""
    by_id = {piece.id: piece for piece in changed}
    return tuple(by_id.get(piece.id, piece) for piece in pieces)


def refuse_repeats(keys: Iterable[Hashable], what: str, place: str) -> None:
    keys = list(keys)
    if len(set(keys)) == len(keys):
        return
    seen: dict[Hashable, int] = {}
    for index, key in enumerate(keys):
        first = seen.setdefault(key, index)
        if first != index:
            named = f" {quoted(key)}" if isinstance(key, str) else ""
            raise BadInput(f"repeats the {what}{named} of {place}[{first}]", f"{place}[{index}]")


def quoted(text: str) -> str:
    """Users' text for a message, cut so that the message stays readable."""
    return f'"{text}"' if len(text) <= 70 else f'"{text[:67]}..."'


def figure(number: float, places: int = 1) -> str:
    """A number as players write it: 30, 12.5, 3,000."""
    text = f"{round(number, places) + 0:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    """A, B and C."""
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last
