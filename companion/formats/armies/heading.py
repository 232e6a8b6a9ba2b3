"""The line that begins a formation: its name, its points, how many of it, and what follows."""

import re

from companion.formats.armies.contents import Contents, counts, read_contents
from companion.formats.armies.draft import Draft
from companion.formats.armies.lines import Line
from companion.formats.armies.matching import namesake, usual_contents
from companion.formats.armies.names import GROUPS, core, tidy, ungrouped, words
from companion.values import counted

_NAME_ENDS = re.compile(
    r"[:,;\t|&]|\+(?! ?\d?d[36])| [-–—] | (?=with |w/|plus )|[(\[]", re.IGNORECASE
)
_SIZE = re.compile(r" ?[(\[] ?(\d{1,4})(?: units?| stands?)? ?[)\]]", re.IGNORECASE)
_TIMES = re.compile(r" \(?[x×] ?(\d{1,4})\)?$", re.IGNORECASE)
_CHEAPEST = 100
"""Few formations cost less, so a lower price each means that units were being counted."""


def split_heading(text: str, faction: str) -> tuple[str, str]:
    """Brackets stay in the name unless they list something, so "Warband (Big)" is whole."""
    for found in _NAME_ENDS.finditer(text):
        name, rest = text[: found.start()], text[found.start() :]
        if found[0] in "([":
            inside = read_contents(re.split(r"[)\]]", rest[1:])[0], faction).mentions
            if not any(each.count or (each.found and each.found.sure) for each in inside):
                continue
        elif name.count("(") > name.count(")"):
            continue
        return name.strip(' "'), rest
    return text, ""


def names_formation(name: str, faction: str, *, plainly: bool = False) -> bool:
    """`plainly` leaves out names that could be a unit's, such as Terminators or Landa."""
    name = counts(name)[2]
    found = namesake(name, faction)
    if found and found.sure and core(words(name)) != ungrouped(core(words(name))):
        return found.fact.is_unit or not GROUPS.isdisjoint(words(name)[-1:])
    if found and found.sure:
        alone = found.fact.stands_alone or bool(usual_contents(name, faction))
        return alone and not plainly
    return not GROUPS.isdisjoint(words(name)) or bool(usual_contents(name, faction))


def heading(line: Line, faction: str) -> tuple[Draft, Contents]:
    price, *extras = line.points or (None,)
    if line.exported:
        name = tidy(line.whole.partition("[")[0])
        return Draft(
            name, line.number, line.points[-1] if line.points else 0, complete=True
        ), Contents()
    name, rest = split_heading(line.text, faction)
    draft = Draft("", line.number, price, extras=sum(filter(None, extras)))
    if size := _SIZE.search(name):
        draft.size, name = int(size[1]), _SIZE.sub("", name, 1)
    numbers, dice, bare = counts(name)
    if not numbers and (after := _TIMES.search(name)):
        numbers, bare = [int(after[1])], name[: after.start()]
    draft.name = tidy(bare) or "Formation"
    if numbers and (dice or _counts_units(numbers[0], name, line, draft, faction)):
        rest = f"{name}{',' if rest[:1] not in '([' else ' '}{rest}"
        draft.complete = True
    elif numbers and numbers[0]:
        draft.copies = numbers[0]
        if price and not line.each:
            draft.points = price / draft.copies
        if (
            draft.copies > 1
            and draft.size is None
            and not names_formation(bare, faction, plainly=True)
        ):
            draft.doubts.append(f"Read as {counted(draft.copies, 'formation')}, not as one.")
    return draft, read_contents(rest, faction)


def _counts_units(number: int, name: str, line: Line, draft: Draft, faction: str) -> bool:
    """Whether "2x Thunderbolts" is one formation of two units, or two formations."""
    if draft.size is not None or line.each or names_formation(name, faction, plainly=True):
        return False
    usual = usual_contents(draft.name, faction)
    if number == 1:
        return not usual
    if number > 3 or not re.search(r"\d ?[x×]|[x×] ?\d", name, re.IGNORECASE):
        return True
    found = namesake(draft.name, faction)
    if found and found.fact.stands_alone:
        return counts(usual)[0] == [number]
    if draft.points:
        return draft.points / number <= _CHEAPEST or not usual
    return counts(usual)[0] in ([], [number])
