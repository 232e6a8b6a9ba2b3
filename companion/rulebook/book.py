"""The rules in players' words, a chapter for each system."""

from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from companion.values import Record

T = TypeVar("T")
CHAPTERS = "table", "hex", "tournament"
MARKS = "Logistics", "NetEA", "WarPlan", "House"


class Passage(Struct, frozen=True, array_like=True):
    source: str
    """One mark or more, with any sections cited."""
    text: str
    points: tuple[str, ...] = ()


class Ask(Struct, frozen=True, array_like=True):
    source: str
    question: str
    answer: str


class Option(Struct, frozen=True, array_like=True):
    label: str
    meaning: str


class Rule(Record, frozen=True):
    id: str
    part: str
    title: str
    gist: str
    text: tuple[Passage, ...]
    sheet: tuple[Passage, ...]
    asks: tuple[Ask, ...]
    words: str
    see: tuple[str, ...]
    sections: str = ""
    """Of NetEA, where no passage cites its own."""
    unclear: str = ""
    app: str = ""
    options: dict[str, Option] = field(default_factory=dict)

    @property
    def system(self) -> str:
        return CHAPTERS["THS".index(self.id[0])]

    @property
    def marks(self) -> list[str]:
        return [mark for mark in MARKS if any(mark in passage.source for passage in self.text)]


class Chapter(Record, frozen=True):
    name: str
    game: str
    about: str
    words: str
    preface: str
    credits: dict[str, str]
    rules: tuple[Rule, ...]


def read_text(name: str, kind: type[T]) -> T:
    source = files("companion.rulebook") / "texts" / f"{name}.toml"
    return msgspec.toml.decode(source.read_bytes(), type=kind)


@cache
def chapters() -> dict[str, Chapter]:
    return {system: read_text(system, Chapter) for system in CHAPTERS}


@cache
def rules() -> dict[str, Rule]:
    return {rule.id: rule for chapter in chapters().values() for rule in chapter.rules}
