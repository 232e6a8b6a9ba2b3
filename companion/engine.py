"""Either kind of position: decode it, judge it, and apply an action to it."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import msgspec
from msgspec.structs import replace

from companion import hexmap, parts, table
from companion.actions import Action
from companion.decoding import read_json, refuse_large, refuse_newer, typed
from companion.values import FORMAT, BadInput, listed, quoted

Position = table.Position | hexmap.Position
Ruling = table.Ruling | hexmap.Ruling


class Rename(Action[Any], tag="rename", frozen=True):
    name: str = ""

    def apply(self, position: Any) -> Any:
        return replace(position, name=self.name.strip())

    def told(self, position: Any) -> str:
        return f"renamed the game {quoted(self.name.strip())}"

    def touches(self, position: Any) -> Iterable[str]:
        return [parts.touch("name")]

    def owners(self, position: Any) -> Iterable[str]:
        return [side.id for side in position.sides]


def tag(tagged: msgspec.Struct | type[msgspec.Struct]) -> str:
    """A position's `kind`, or an action's `type`."""
    return str(tagged.__struct_config__.tag)


_POSITIONS: Mapping[str, type[Position]] = {"table": table.Position, "hex": hexmap.Position}
_ACTIONS: Mapping[str, Mapping[str, type[Action[Any]]]] = {
    "table": {tag(action): action for action in table.ACTIONS} | {"rename": Rename},
    "hex": {tag(action): action for action in hexmap.ACTIONS} | {"rename": Rename},
}


def read_position(data: bytes) -> Position:
    refuse_large(len(data))
    return position_from(read_json(data))


def position_from(data: Any) -> Position:
    refuse_newer(data, FORMAT)
    kind = str(data.get("kind")).strip().lower()
    if kind not in _POSITIONS:
        raise BadInput(f"must be {listed(map(quoted, _POSITIONS), 'or')}", "kind")
    return checked(typed(data | {"kind": kind}, _POSITIONS[kind]))


def action_from(position: Position, data: Any, *, from_form: bool = False) -> Action[Any]:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str):
        raise BadInput('an action is an object with a "type"', "action")
    if name not in _ACTIONS[tag(position)]:
        raise BadInput(f"{quoted(name)} is not an action in a {tag(position)} game", "action.type")
    return typed(data, _ACTIONS[tag(position)][name], from_form=from_form)


def checked(position: Position, before: Position | None = None) -> Position:
    if isinstance(position, table.Position):
        return table.checked(position)
    return hexmap.checked(position, before if isinstance(before, hexmap.Position) else None)


def judge(position: Position) -> Ruling:
    return table.judge(position) if isinstance(position, table.Position) else hexmap.judge(position)


def bans_pre_measuring(position: Position) -> bool:
    return isinstance(position, table.Position) and not position.rules.pre_measuring


def title(position: Position) -> str:
    return position.name or " v ".join(side.label for side in position.sides)


def layout(position: Position) -> parts.Layout:
    return table.LAYOUT if isinstance(position, table.Position) else hexmap.LAYOUT


def as_data(position: Position) -> parts.Data:
    """As a file would hold it, so that parts compare equal with those in the log."""
    data: parts.Data = msgspec.json.decode(msgspec.json.encode(position))
    return data


def apply(position: Position, action: Action[Any]) -> tuple[Position, list[parts.Change]]:
    """The new position, held to all that a file is held to, and what changed."""
    after = action.apply(position)
    after = checked(typed(as_data(after), type(position)), position)
    old, new = as_data(position), as_data(after)
    if parts.keep_order(old, new, layout(position)):
        after = typed(new, type(position))
    return after, list(parts.difference(old, new, layout(position)))


def patched(
    position: Position, changes: Iterable[parts.Change], order: Mapping[str, int] | None = None
) -> Position:
    """Not checked, since the past may hold what a later release would refuse."""
    data = as_data(position)
    parts.patch(data, changes, layout(position), order)
    return typed(data, type(position))


def outdated(position: Position, change: parts.Change, changed_since: Set[str]) -> bool:
    return isinstance(position, table.Position) and table.outdated(change, changed_since)
