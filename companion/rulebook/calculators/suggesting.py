"""The calculator that goes with a question, filled in from the question's own figures."""

import re

from companion.rulebook.calculators import CALCULATORS
from companion.rulebook.query import words

_OIL = {"armour", "air"}


def for_rule(rule: str) -> list[str]:
    """Those that are chiefly about it come first."""
    names = [name for name, calculator in CALCULATORS.items() if rule in calculator.rules]
    return sorted(names, key=lambda name: CALCULATORS[name].rules.index(rule))


def port_arguments(question: str, meanings: frozenset[str]) -> dict[str, str]:
    """Empty unless the question gives just one distance."""
    text = " ".join(words(question))
    steps = re.findall(r"\b(\d{1,2}) (?:hex|step|away)", text)
    if len(steps) != 1:
        return {}
    found = {"steps": steps[0]} | ({"oil": "true"} if _OIL & meanings else {})
    for name in "size", "strength":
        if match := re.search(rf"\b{name} ([1-9]\d?)\b(?! hex| step)|\b([1-9]\d?) {name}", text):
            found[name] = match[1] or match[2]
    return found
