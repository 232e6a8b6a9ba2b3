"""Finding the rule that answers a question, and the lines of it that do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from companion.rulebook import book
from companion.rulebook.book import Passage, Rule
from companion.rulebook.query import FILLER, LONGEST, Vocabulary, words
from companion.store.text_index import TextIndex

MOST = 6
# What counts beside a match in the rule as a whole: its best excerpt, and words in the same order.
_EXCERPT, _PAIR, _FILLER_PAIR = 0.5, 0.5, 0.2
_WEAK = 0.3
"""A rule that scores less than this share of the best is left out."""


class Excerpt(Struct, frozen=True):
    heading: str
    passage: Passage


class Hit(Struct, frozen=True):
    rule: Rule
    excerpt: Excerpt


class Found(Struct, frozen=True):
    hits: list[Hit]
    read_as: str
    """The question with its slips mended, if it had any."""
    meanings: frozenset[str]
    """Its words that matter, with the rule book's words for them."""


def _excerpts(rule: Rule) -> Iterator[Excerpt]:
    yield Excerpt("", Passage(", ".join(rule.marks), rule.gist))
    for ask in rule.asks:
        yield Excerpt(ask.question, Passage(ask.source, ask.answer))
    for passage in rule.text:
        yield Excerpt("", passage)
    for option in rule.options.values():
        yield Excerpt(f"Option: {option.label}", Passage(", ".join(rule.marks), option.meaning))


def _body(passage: Passage) -> str:
    return " ".join([passage.source, passage.text, *passage.points])


class _Index:
    def __init__(self) -> None:
        self.rules = list(book.rules().values())
        self.hits = [Hit(rule, excerpt) for rule in self.rules for excerpt in _excerpts(rule)]
        rows = [
            {
                "title": rule.title,
                "gist": rule.gist,
                "words": f"{rule.words} {book.chapters()[rule.system].words}",
                "asks": " ".join(ask.question for ask in rule.asks),
                "body": " ".join(
                    [rule.unclear, rule.app, rule.sections, *(ask.answer for ask in rule.asks)]
                    + [_body(passage) for passage in rule.text]
                    + [f"{name} {o.label} {o.meaning}" for name, o in rule.options.items()]
                ),
            }
            for rule in self.rules
        ]
        self.whole = TextIndex(rows, {"title": 6, "gist": 2, "words": 2, "asks": 1.5, "body": 0.5})
        parts = [{"ask": h.excerpt.heading, "body": _body(h.excerpt.passage)} for h in self.hits]
        self.parts = TextIndex(parts, {"ask": 2, "body": 1})
        texts = (text for row in rows for text in row.values())
        self.vocabulary = Vocabulary(texts, lambda word: bool(self.whole.scores(word)))


_index = cache(_Index)


def _scores(index: TextIndex, terms: list[tuple[set[str], float]]) -> dict[int, float]:
    """A term counts once, by the best of its wordings."""
    total: dict[int, float] = defaultdict(float)
    for wordings, weight in terms:
        found = [index.scores(wording) for wording in wordings]
        for row in set().union(*found):
            total[row] += weight * max(scores.get(row, 0) for scores in found)
    return total


def search(question: str) -> Found:
    index = _index()
    typed = words(re.sub(r"(?i)(?<![\w'’])([ths])[ .-]?0?(?=\d)", r"\1", question[:LONGEST]))
    named = [word.upper() for word in typed if word.upper() in book.rules()]
    typed = [word for word in typed if word.upper() not in named]
    said = index.vocabulary.mended(typed)
    meant = list(index.vocabulary.terms(said))
    terms = [(wordings, 1.0) for wordings in meant]
    for pair in sorted(index.vocabulary.pairs(said)):
        terms.append(({pair}, _FILLER_PAIR if FILLER.issuperset(pair.split()) else _PAIR))

    parts = _scores(index.parts, terms)
    best: dict[str, tuple[float, Hit]] = {}
    for n, hit in enumerate(index.hits):
        if hit.rule.id not in best or parts[n] > best[hit.rule.id][0]:
            best[hit.rule.id] = parts[n], hit
    whole = _scores(index.whole, terms)
    scores = {r.id: whole[n] + _EXCERPT * best[r.id][0] for n, r in enumerate(index.rules)}
    least = max(scores.values()) * _WEAK
    ranked = sorted((id for id in scores if scores[id] > least), key=lambda id: -scores[id])
    hits = [best[id][1] for id in dict.fromkeys(named + ranked)]
    return Found(hits[:MOST], " ".join(said) if said != typed else "", frozenset().union(*meant))
