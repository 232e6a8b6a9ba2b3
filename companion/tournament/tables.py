"""Tables, given so that the fewest players return to one (S5)."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from companion.tournament.games import Game, tables_used


def give_tables(games: Sequence[Game], earlier: Iterable[Game], tables: int) -> tuple[Game, ...]:
    """The games by table, then any bye. Where returns allow, the first game gets table 1.

    With more games than tables, the numbers run on.
    """
    used = tables_used(earlier)
    played = [game for game in games if game.b is not None]
    byes = [replace(game, table=None) for game in games if game.b is None]
    if not played:
        return tuple(byes)
    count = max(tables, len(played))
    a_return = len(played) * count**2
    cost = np.subtract.outer(np.arange(len(played)), np.arange(count)) ** 2
    for row, game in enumerate(played):
        for table in (table for player in game.players for table in used[player] if table <= count):
            cost[row, table - 1] += a_return
    # A sparse array takes a cost of 0 to mean that the table cannot be given.
    rows, columns = min_weight_full_bipartite_matching(csr_array(cost + 1))
    seated = sorted(zip(columns.tolist(), rows.tolist(), strict=True))
    return (*(replace(played[row], table=column + 1) for column, row in seated), *byes)
