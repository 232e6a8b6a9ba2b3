"""Everyone meets everyone, by the circle method."""

from collections.abc import Sequence
from hashlib import sha256

from companion.tournament.games import Game

Meeting = tuple[str, str | None]


def round_robin_rounds(players: int) -> int:
    return players if players % 2 else max(players - 1, 0)


def scheduled(playing: set[str], games: Sequence[Game], seed: int) -> list[Meeting] | None:
    """The schedule's next round, or None once drops, late entries or swaps have undone it."""
    field = playing.union(*(game.players for game in games))
    drawn = sorted(field, key=lambda player: sha256(f"{seed} {player}".encode()).digest())
    circle: list[str | None] = [*drawn, None] if len(drawn) % 2 else [*drawn]
    rounds = sorted({game.round for game in games})
    if len(rounds) >= len(circle) - 1:
        return None
    past = {number: _opponents(circle, turn) for turn, number in enumerate(rounds)}
    if any(past[game.round][game.a] != game.b for game in games):
        return None
    opponents = _opponents(circle, len(rounds))
    if playing != field or any(len(past[n]) != 2 * sum(g.round == n for g in games) for n in past):
        return None
    return [(a, b) for a, b in opponents.items() if a is not None and (b is None or a < b)]


def _opponents(circle: list[str | None], turn: int) -> dict[str | None, str | None]:
    """One stays put while the others move round, and each meets the one across."""
    fixed, *moving = circle
    order = [fixed, *moving[turn:], *moving[:turn]]
    return dict(zip(order, reversed(order), strict=True))
