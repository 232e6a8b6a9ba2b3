"""From what a list says of a formation to all that a game needs, noting each guess."""

from math import ceil

from msgspec.structs import replace

from companion.formats.armies.army import Item, Listed, Role, Start
from companion.formats.armies.contents import Mention, read_contents
from companion.formats.armies.draft import Draft
from companion.formats.armies.facts import Fact, factions
from companion.formats.armies.matching import Match, namesake, usual_contents
from companion.formats.armies.names import core, is_plural, words
from companion.table.formation import UNIT_LIMIT
from companion.values import BadInput, counted, listed, quoted

_TRANSPORT = words("transport")


def muster(draft: Draft, faction: str) -> Listed:
    doubts = list(draft.doubts)
    mentions = _with_transport(draft.mentions, faction)
    mentions = _with_unlisted(draft, mentions, faction, doubts)
    rows = itemised(mentions, draft.line)
    units = [(mention.fact, item.count) for mention, item in rows if item.role == "unit"]
    size = sum(count for _, count in units)
    if draft.size not in (None, size):
        doubts.append(f"The list says {counted(draft.size or 0, 'unit')}, but {size} were found.")
    if not size and any(item.role == "character" for _, item in rows):
        doubts.append("A character alone is not a formation, so add it to the one that it joins.")
    known = [fact for fact, count in units if fact for _ in range(count)]
    own = factions().get(faction)
    allied = {fact.faction for fact in known}
    if len(allied) == 1 and (ally := factions()[allied.pop()]).attached:
        own = ally
    quick = [fact.initiative for fact in known if fact.initiative]
    start = _start(known, size)
    if "pool" in words(draft.name):
        start = "out"
        doubts.append("A pool is left out of the game. Add its units when they are summoned.")
    formation = Listed(
        name=draft.name,
        items=tuple(item for _, item in rows),
        points=draft.points or 0,
        initiative=quick[0] if quick and len(quick) * 2 >= size else own.initiative if own else 2,
        know_no_fear=bool(own and own.know_no_fear),
        mob_rule=bool(own and own.mob_rule),
        start=start,
        doubts=tuple(doubts),
    )
    return replace(formation, **draft.traits)


def _start(known: list[Fact], size: int) -> Start:
    kinds = {fact.kind for fact in known}
    if kinds == {"aircraft"}:
        return "aircraft"
    if "spacecraft" in kinds:
        return "spacecraft"
    return "reserve" if known and all(fact.summoned for fact in known) else "table"


def _with_transport(mentions: list[Mention], faction: str) -> list[Mention]:
    """ "Plus transport" means Rhinos, unless the list goes on to say what it means."""
    rest = [each for each in mentions if words(each.written) != _TRANSPORT]
    named = any("pod" in words(m.written) or (m.fact and m.fact.seats > 1) for m in rest)
    if len(rest) < len(mentions) and not named:
        return (
            rest + read_contents("Rhinos", faction).mentions if faction == "marines" else mentions
        )
    return rest


def _with_unlisted(
    draft: Draft, mentions: list[Mention], faction: str, doubts: list[str]
) -> list[Mention]:
    """Lists leave out what the formation's name implies."""
    given = [each for each in mentions if each.is_unit]
    named = namesake(draft.name, faction)
    usual = read_contents(usual_contents(draft.name, faction), faction).mentions
    if not usual:
        if named and named.fact.stands_alone:
            if any(each.fact and each.fact.stands_alone for each in given):
                return mentions
        elif given or (draft.size is None and not named and mentions):
            return mentions
        if named and not named.fact.is_unit and draft.size is None:
            return [Mention(draft.name, 1, named), *mentions]
        alone = named and named.sure and named.fact.stands_alone and not is_plural(draft.name)
        if draft.size is None and not alone:
            doubts.append("The list does not say how many units it has, so one was counted.")
        return [Mention(draft.name, draft.size or 1, named), *mentions]
    main = max(usual, key=lambda each: each.count or 1)
    if given and not _are_additions(given, usual, main, draft.complete):
        return mentions
    if any("pod" in words(m.written) or (m.fact and m.fact.seats > 1) for m in mentions):
        usual = [each for each in usual if not (each.fact and each.fact.seats)]
    if any(each.fact and each.fact.kind == "characters" and each.fact.leader for each in mentions):
        usual = [each for each in usual if each.is_unit]
    found = sum(
        item.count for _, item in itemised(usual + given, draft.line) if item.role == "unit"
    )
    if draft.size not in (None, found):
        short = (draft.size or 0) - _number(given)
        if found > (draft.size or 0):
            usual = [main]
            main.count = max(short, 0)
        else:
            main.count = (main.count or 1) + (draft.size or 0) - found
    said = listed(f"{each.count or ''} {each.written}".strip() for each in usual)
    doubts.append(f"The list does not name all its units, so {said} were assumed.")
    return usual + mentions


def _number(mentions: list[Mention]) -> int:
    return sum(1 if each.count is None else each.count for each in mentions if each.is_unit)


def _are_additions(
    given: list[Mention], usual: list[Mention], main: Mention, complete: bool
) -> bool:
    """Whether the units that are given come on top of the usual ones, or in their place."""
    assert main.fact
    stem = set(core(words(main.fact.name)))
    kin = [each for each in given if each.fact == main.fact or stem <= set(words(each.written))]
    alike = [each for each in given if not each.fact or each.fact.kind == main.fact.kind]
    if complete:
        return not kin and not alike and _number(given) < _number(usual) - 1
    wanted = main.count or 1
    return _number(kin) * 2 < wanted and _number(alike) < wanted


def itemised(mentions: list[Mention], line: int) -> list[tuple[Mention, Item]]:
    """Like units are counted together, and each character is given a host."""
    rows: list[tuple[Mention, Item]] = []
    places: dict[Item, int] = {}
    place_of: dict[Mention | None, int] = {}
    for mention in mentions:
        item = _item(mention, mentions)
        n = place_of[mention] = places.setdefault(replace(item, count=0, guess=""), len(rows))
        if n == len(rows):
            rows.append((mention, item))
        else:
            first, earlier = rows[n]
            guess = earlier.guess or item.guess
            rows[n] = first, replace(earlier, count=earlier.count + item.count, guess=guess)
        if rows[n][1].count > UNIT_LIMIT:
            cause = f"there are more than the limit of {UNIT_LIMIT:,} of {quoted(item.name)}"
            raise BadInput(cause, f"line {line}")
    units = [n for n, (_, item) in enumerate(rows) if item.role == "unit"]
    for n, (mention, item) in enumerate(rows):
        if item.role == "character" and units:
            rows[n] = mention, _hosted(item, rows, units, place_of.get(mention.within))
    return rows


def _hosted(
    item: Item, rows: list[tuple[Mention, Item]], units: list[int], said: int | None
) -> Item:
    if said in units:
        return replace(item, host=said)
    facts = {n: rows[n][0].fact for n in units}
    fit = [n for n, fact in facts.items() if not (fact and (fact.seats or fact.runt))] or units
    host = next((n for n in fit if (fact := facts[n]) and fact.command), fit[0])
    matters = len(fit) > 1 and (item.fearless or item.leader or item.supreme_commander)
    return replace(item, host=host, host_guessed=matters)


def _item(mention: Mention, formation: list[Mention]) -> Item:
    count = 1 if mention.count is None else mention.count
    name = quoted(mention.written)
    if mention.found:
        item = _known(mention, mention.found, formation)
    elif mention.traits or mention.is_unit or not (mention.gear or _number(formation)):
        guess = f"{name} is not known, and was counted as an ordinary unit."
        item = Item(mention.written, count, guess="" if mention.traits else guess)
    else:
        guess = f"{name} is not known, and was taken for an upgrade, not a unit."
        item = Item(mention.written, count, "upgrade", guess=guess)
    if mention.dice:
        guess = f"{mention.dice} was counted as {count}. Enter what you roll."
        item = replace(item, guess=guess, rolled=True)
    return replace(item, **mention.traits)


def _known(mention: Mention, found: Match, formation: list[Mention]) -> Item:
    fact, count, guesses = found.fact, mention.count, []
    role: Role = "unit" if fact.is_unit else "character" if fact.kind == "characters" else "upgrade"
    if not found.sure:
        guesses.append(f"{quoted(mention.written)} was read as {fact.name}.")
    if fact.either and (count or 1) == 1:
        others = (each.fact for each in formation if each is not mention and each.fact)
        on_foot = any(f.kind == "infantry" and "bik" not in f.name.lower() for f in others)
        role = "unit" if on_foot or _number(formation) == 1 else "character"
        if fact.supreme or role == "character":
            other = "character" if role == "unit" else "unit"
            guesses.append(f"{fact.name} was counted as a {role}; in some lists it is a {other}.")
    if count is None and role == "unit" and is_plural(mention.written):
        if fact.seats:
            count = _transports(mention, fact.seats, formation)
        elif fact.usually > 1 or not is_plural(fact.name):
            count = max(fact.usually, 2)
        if count is not None:
            guesses.append(
                f"The list gives no number of {mention.written}, so it was set at {count}."
            )
    return Item(
        name=fact.name if found.sure else mention.written,
        count=1 if count is None else count,
        role=role,
        dc=fact.dc,
        fearless=fact.fearless,
        leader=fact.leader,
        supreme_commander=fact.supreme,
        automaton=fact.automaton,
        runt=fact.runt,
        guess=" ".join(guesses),
    )


def _transports(mention: Mention, seats: int, formation: list[Mention]) -> int:
    """Enough for the infantry that has no other seat."""
    others = [
        (each.fact, each.count or 1) for each in formation if each.fact and each is not mention
    ]
    waiting = sum(count * ((fact.kind == "infantry") - fact.seats) for fact, count in others)
    return max(ceil(waiting / seats), 1)
