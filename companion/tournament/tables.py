"""Tables, given so that the fewest players return to one (S5)."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from companion.tournament.games import Game, History


def give_tables(games: Sequence[Game], earlier: Iterable[Game], tables: int) -> tuple[Game, ...]:
    """The games by table, then any bye. Where returns allow, the first game gets table 1.

    With more games than tables, the numbers run on.
    """
    used = History(earlier).tables
    played = [game for game in games if game.b is not None]
    byes = [replace(game, table=None) for game in games if game.b is None]
    if not played:
        return tuple(byes)
    numbers = range(1, max(tables, len(played)) + 1)
    a_return = len(played) * len(numbers) ** 2
    cost = [
        [
            a_return * sum(table in used[player] for player in game.players) + (table - order) ** 2
            for table in numbers
        ]
        for order, game in enumerate(played, 1)
    ]
    # A sparse array takes a cost of 0 to mean that the table cannot be given.
    rows, columns = min_weight_full_bipartite_matching(csr_array(np.array(cost) + 1))
    seated = sorted(zip(columns.tolist(), rows.tolist(), strict=True))
    return (*(replace(played[row], table=numbers[column]) for column, row in seated), *byes)
