"""Pairing 128 players, against the same matching in networkx."""

from random import Random
from time import process_time
from timeit import repeat

from companion.tournament import PRESETS, pair
from tests.tournament.playing import by_networkx, entrants, faults, meetings, play

TARGET = 20


def seconds(work, times):
    return min(repeat(work, timer=process_time, number=1, repeat=times))


def compare(kind, number):
    """Both timings start from the games. The app's also has the lot and the tables."""
    players = entrants(128, clubs=12)
    games = play(players, number - 1, Random(1), PRESETS[kind])

    def ours():
        return meetings(pair(players, games, round=number, rounds=7).games)

    assert faults(ours(), players, games) == faults(by_networkx(players, games), players, games)
    fast, slow = seconds(ours, 7), seconds(lambda: by_networkx(players, games), 2)
    print(
        f"{kind}, round {number}: {fast * 1000:.0f} ms, networkx {slow * 1000:.0f} ms, "
        f"{slow / fast:.1f} times as fast (target {TARGET})"
    )


if __name__ == "__main__":
    for kind, number in [("win_draw_loss", 1), ("win_draw_loss", 5), ("thirty_two", 5)]:
        compare(kind, number)
