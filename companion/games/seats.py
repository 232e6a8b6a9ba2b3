"""Creating a game, and opening it by one of its unguessable links."""

import secrets

from msgspec import Struct

from companion.engine import Position
from companion.games import roles
from companion.store import games
from companion.store.database import Store
from companion.store.games import Game
from companion.values import NotFound

NO_GAME = "No game has this link. It may be mistyped or replaced, or the game deleted."


class Seat(Struct, frozen=True):
    """A game as one link sees it."""

    token: str
    role: str
    game: Game

    @property
    def side(self) -> str | None:
        return roles.side_of(self.role)

    @property
    def label(self) -> str:
        return roles.label(self.role, self.game.position)

    @property
    def referee(self) -> bool:
        return self.role == roles.REFEREE

    def plays(self, *sides: str) -> bool:
        """Whether it may change these sides' pieces; with none, whether it may act at all."""
        return roles.plays(self.role, sides)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def create(
    store: Store, position: Position, *, bound: list[str] | None = None, running: bool = False
) -> Seat:
    """A new game, as its referee. A `running` event's games may go past the quota."""
    return install(store, Game(secrets.token_hex(8), 0, 0, position, bound), position, running)


def install(store: Store, game: Game, start: Position, running: bool = False) -> Seat:
    with store.writing() as db:
        store.refuse_past_quota(running=running)
        games.insert(db, game, start)
        for role in (roles.WATCH, *(roles.for_side(side.id) for side in start.sides)):
            issue_link(store, game.id, role)
        return Seat(issue_link(store, game.id, roles.REFEREE), roles.REFEREE, game)


def issue_link(store: Store, game: str, role: str) -> str:
    """A new token for the role. Its old one stops working."""
    token = new_token()
    with store.writing() as db:
        games.set_link(db, game, role, token)
    return token


def take(store: Store, token: str) -> Seat:
    link = games.follow(store.db, token)
    game = link and games.load(store.db, link[0])
    if not link or not game:
        raise NotFound(NO_GAME)
    return Seat(token, link[1], game)
