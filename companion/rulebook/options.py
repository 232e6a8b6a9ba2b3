"""The rules' options: their defaults come from the engine, and their words from the book."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from companion.hexmap import position as hexmap
from companion.rulebook import book
from companion.rulebook.book import Option
from companion.table import position as table
from companion.tournament import TIEBREAKS, Scheme
from companion.values import figure

Settings = table.Rules | hexmap.Rules | Scheme
DEFAULTS: dict[str, Settings] = {
    "table": table.Rules(),
    "hex": hexmap.Rules(),
    "tournament": Scheme(),
}


class Setting(Struct, frozen=True):
    """One option, as a game has it."""

    name: str
    rule: str
    label: str
    meaning: str
    value: Any
    usual: Any
    choices: tuple[str, ...]

    @property
    def told(self) -> str:
        return f"{self.label}: {shown(self.value)} (normally {shown(self.usual)})."


@cache
def described() -> dict[str, Option]:
    return {name: option for rule in book.rules().values() for name, option in rule.options.items()}


@cache
def _usual(kind: type[Settings]) -> list[Setting]:
    defaults, types = asdict(kind()), {field.name: field.type for field in fields(kind)}
    found = []
    for rule in book.rules().values():
        for name, words in rule.options.items():
            if name in defaults:
                choices = get_args(types[name]) if get_origin(types[name]) is Literal else ()
                usual = defaults[name]
                found.append(
                    Setting(name, rule.id, words.label, words.meaning, usual, usual, choices)
                )
    return found


def listed(settings: Settings) -> list[Setting]:
    """Every option, in the order of the rules."""
    if isinstance(settings, table.Rules):
        settings = settings.as_written()
    return [replace(each, value=getattr(settings, each.name)) for each in _usual(type(settings))]


def changed(settings: Settings) -> dict[str, Setting]:
    return {each.name: each for each in listed(settings) if each.value != each.usual}


def unusual(settings: Settings) -> list[Setting]:
    """What a game's page points out. Taking positions in an ordinary way is no house rule."""
    found = changed(settings).values()
    return [s for s in found if not (s.name == "margin" and s.value in table.PRESETS.values())]


def shown(value: Any) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case None:
            return "not set"
        case str():
            return {str(name): words for name, words in TIEBREAKS.items()}.get(value, value).lower()
        case tuple():
            return ", ".join(map(shown, value))
    return figure(value, 2)
