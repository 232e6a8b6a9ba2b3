"""Rallies, results and rule options in sentences."""

from companion.table.position import PRESETS, Position, Result, Rules
from companion.table.rally import ENEMY_NEAR, Roll
from companion.values import counted, figure
from companion.wording.table import length


def _score(needed: int) -> str:
    return "cannot pass" if needed > 6 else "cannot fail" if needed <= 1 else f"needs {needed}+"


def rally_number(rules: Rules, roll: Roll) -> str:
    """Both numbers, where positions cannot say whether an enemy is near."""
    far, near = _score(roll.needs(False)), _score(roll.needs(True))
    if roll.enemy_near != "open" or far == near:
        return (near if roll.enemy_near == "yes" else far).capitalize()
    reach = length(rules, rules.played(ENEMY_NEAR))
    return f"{far.capitalize()}, or {near.removeprefix('needs ')} with an enemy within {reach}"


def rally_sum(rules: Rules, roll: Roll) -> str:
    reach = length(rules, rules.played(ENEMY_NEAR))
    modifiers = {
        "broken": -2 * roll.broken,
        f"enemy within {reach}": -(roll.enemy_near == "yes"),
        "Mob Rule": roll.mob_bonus,
        "its own modifier": roll.modifier,
    }
    terms = (f"{by:+} {why}".replace("-", "−") for why, by in modifiers.items() if by)
    return ", ".join([f"Initiative {roll.initiative}+", *terms])


def result_headline(position: Position, result: Result) -> str:
    return (
        "A draw" if result.winner is None else f"Victory for {position.side(result.winner).label}"
    )


def result_detail(position: Position, result: Result) -> str:
    """The winner's figures first."""
    order = -1 if result.winner == position.sides[1].id else 1
    (won, lost), (more, fewer) = result.goals[::order], result.scores[::order]
    how = {"goals": "On goals", "tiebreak": "On the tiebreak", "concession": "By concession"}
    when = f"{'with time called ' if result.on_time else ''}in turn {position.turn}"
    return (
        f"{how[result.how]}, {when}: {counted(won, 'goal')} to {lost}, "
        f"and {figure(more)} to {figure(fewer)} on the tiebreak."
    )


def changed_options(rules: Rules) -> list[tuple[str, str]]:
    """The options that differ from the defaults, each with its rule."""
    plain = Rules()
    options = [
        (not rules.logistics, "The Logistics rule is off", "T7"),
        (rules.inches, "Played in inches", "T2"),
        (
            abs(rules.range - rules.played(plain.range)) > 1e-3,
            f"The range is {length(rules, rules.range)}",
            "T4",
        ),
        (rules.closer_than != plain.closer_than, "An enemy need only pass the foremost unit", "T4"),
        (rules.same_unit, "One enemy unit must meet both tests", "T4"),
        (not rules.broken_enemies_cut, "Broken enemies do not cut lines", "T3"),
        (not rules.pre_measuring, "Pre-measuring is banned", "T2"),
        (
            rules.margin not in (plain.margin, *PRESETS.values()),
            f"Positions are good to {length(rules, rules.margin)}",
            "T5",
        ),
    ]
    return [(words, rule) for differs, words, rule in options if differs]
