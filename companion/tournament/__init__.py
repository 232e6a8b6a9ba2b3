"""Scoring, standings and pairing (S1–S5). Pure: the same games and seed give the same answer."""

from companion.tournament.games import Game, Player, Score
from companion.tournament.pairing import Pairing, System, pair
from companion.tournament.ranking import TIEBREAKS, Standing, Tiebreak, standings
from companion.tournament.reasons import Reason, explain, why
from companion.tournament.round_robin import round_robin_rounds
from companion.tournament.scoring import PRESETS, SCHEMES, Result, Scheme, bye_score, score
from companion.tournament.tables import give_tables

__all__ = [
    "PRESETS",
    "SCHEMES",
    "TIEBREAKS",
    "Game",
    "Pairing",
    "Player",
    "Reason",
    "Result",
    "Scheme",
    "Score",
    "Standing",
    "System",
    "Tiebreak",
    "bye_score",
    "explain",
    "give_tables",
    "pair",
    "round_robin_rounds",
    "score",
    "standings",
    "why",
]
