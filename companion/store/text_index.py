"""A full-text index in memory, so that it always matches the texts of this release."""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from threading import Lock

from sqlite_utils import Database


class TextIndex:
    def __init__(self, rows: Sequence[Mapping[str, str]], weights: Mapping[str, float]) -> None:
        """`weights` names the columns to search, with how much a match in each counts."""
        self._lock = Lock()
        # Each keystroke asks for most of the same words again.
        self.scores = lru_cache(2000)(self._scores)
        db = Database(sqlite3.connect(":memory:", check_same_thread=False), execute_plugins=False)
        self._table = db.table("texts")
        self._table.insert_all({"n": n, **row} for n, row in enumerate(rows))
        self._table.enable_fts(weights, tokenize="porter unicode61 remove_diacritics 2")
        ranking = f"bm25({', '.join(map(str, weights.values()))})"
        with db.conn:
            db.execute("INSERT INTO texts_fts (texts_fts, rank) VALUES ('rank', ?)", [ranking])

    def _scores(self, phrase: str) -> Mapping[int, float]:
        """How well each row that holds the phrase matches it, by the row's place in the list."""
        query = '"' + phrase.replace('"', '""') + '"'
        with self._lock:
            found = self._table.search(query, columns=["n"], include_rank=True)
            return {row["n"]: -row["rank"] for row in found}
