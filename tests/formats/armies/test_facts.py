import csv

from companion.formats.armies.contents import read_contents
from companion.formats.armies.facts import factions, facts_of
from companion.formats.armies.names import words

KINDS = {
    "INF": {"infantry"},
    "AC": {"aircraft"},
    "AC/WE": {"aircraft"},
    "SC": {"spacecraft"},
    "CH": {"characters", "upgrades"},
    "Special": {"upgrades"},
}
# A slip in the datasheet.
RENAMED = {"Motar Battlecar": "Mortar Battlecar"}


def test_usual_formations_name_only_known_units():
    for id, faction in factions().items():
        for contents in faction.formations.values():
            found = read_contents(contents, id)
            assert not found.unread
            assert all(each.sure for each in found.mentions), contents


def test_every_datasheet_of_the_tournament_pack_is_known(samples):
    known = {}
    for fact in (fact for id in factions() for fact in facts_of(id)):
        for name in fact.names:
            known.setdefault(words(name), []).append(fact)
    with (samples / "army-lists/netea-unit-facts.csv").open(encoding="utf-8") as file:
        wrong = [
            row["id"]
            for row in csv.DictReader(file)
            if not any(
                agrees(fact, row)
                for fact in known.get(words(RENAMED.get(row["name"], row["name"])), [])
            )
        ]
    assert wrong == []


def agrees(fact, row):
    kind = fact.kind in KINDS.get(row["type"], {"vehicles"}) or fact.either
    said = (row[key] == "1" for key in ("fearless", "leader", "supreme_commander"))
    abilities = (fact.fearless, fact.leader, fact.supreme) == tuple(said)
    automaton = fact.automaton == (row["automaton"] == "1")
    return kind and abilities and automaton and fact.dc == int(row["dc"] or 1)
