"""S5's aims as one cost a pair, each aim outweighing all those after it."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import shake_128
from itertools import combinations
from math import lcm

from companion.tournament.games import History, Player, club_mates
from companion.tournament.matching import Pair

# These keep the cost of the largest field under the 126 bits that the matching can hold.
_FINEST = 1 << 26
_MOST_REPEATS = 15
_LOT = 1 << 16


def costs(
    players: Sequence[Player], history: History, *, lot: str, by_points: bool, apart: bool
) -> dict[Pair, int]:
    """Places are those in `players`; in an odd field one more place stands for the bye.

    `apart` keeps club-mates apart, and `lot` settles what the aims leave equal.
    """
    count = len(players)
    games = (count + 1) // 2
    points = _whole([history.points[p.id] if by_points else Fraction() for p in players])
    steps = sorted(set(points))
    club = games * _LOT
    gap = club * (games + 1)
    low_bye = gap * (games * steps[-1] ** 2 + 1)
    second_bye = low_bye * len(steps)
    rematch = second_bye * (_MOST_REPEATS + 1)

    def repeats(player: Player, opponent: str | None) -> int:
        return min(len(history.met(player.id, opponent)), _MOST_REPEATS)

    found = {
        (i, j): rematch * repeats(a, b.id)
        + gap * (points[i] - points[j]) ** 2
        + club * (apart and club_mates(a, b))
        for (i, a), (j, b) in combinations(enumerate(players), 2)
    }
    if count % 2:
        for i, player in enumerate(players):
            found[i, count] = second_bye * repeats(player, None) + low_bye * steps.index(points[i])
    draws = shake_128(lot.encode()).digest(2 * len(found))
    return {
        pair: cost + (high << 8 | low)
        for (pair, cost), high, low in zip(found.items(), draws[::2], draws[1::2], strict=True)
    }


def _whole(points: list[Fraction]) -> list[int]:
    """Whole numbers from 0 in the same proportions: exact, unless that takes over eight digits."""
    least, most = min(points), max(points)
    scale = Fraction(lcm(*(number.denominator for number in points)))
    if (most - least) * scale > _FINEST:
        scale = _FINEST / (most - least)
    return [round((number - least) * scale) for number in points]
