"""The rules' options: their defaults come from the engine, and their words from the book."""

from functools import cache
from typing import Any

from msgspec.structs import asdict, replace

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


@cache
def described() -> dict[str, Option]:
    return {name: option for rule in book.rules().values() for name, option in rule.options.items()}


def changed(settings: Settings) -> dict[str, Any]:
    """The values that differ from the defaults, with a range in the rule book's own cm."""
    if isinstance(settings, table.Rules):
        settings = replace(settings, range=round(settings.range / settings.played(1), 3))
    usual = asdict(type(settings)())
    return {name: value for name, value in asdict(settings).items() if value != usual[name]}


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
