"""One action's way into a game: rights, repeats, conflicts, then one transaction."""

import time
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from companion import engine, parts, wording
from companion.actions import Action
from companion.games import seats, undoing
from companion.games.outcome import Outcome
from companion.games.seats import Seat
from companion.store import entries, games
from companion.store.database import Store
from companion.store.entries import Entry
from companion.values import BadInput, Conflict, Forbidden, Refusal, listed


class Request(Struct, frozen=True):
    key: Annotated[str, Meta(max_length=128)]
    version: Annotated[int, Meta(ge=0)]
    action: dict[str, Any]


class Overtaken(Conflict):
    """Another change got there first. `yours` words the refused one, where that can be done."""

    def __init__(self, entry: Entry, yours: str = "") -> None:
        again = "Look again, and repeat it if need be."
        super().__init__(f"{entry.who} {entry.told} before this arrived. {again}")
        self.yours = yours


def refuse_watcher(seat: Seat) -> None:
    if not seat.plays():
        raise Forbidden("This link is for watching, and cannot change the game.")


def act(
    store: Store, token: str, request: Request, *, from_form: bool = False, phone: str = ""
) -> int:
    """The game's version once the action has landed.

    A `phone` that queues several changes is not in conflict with its own earlier ones.
    """
    with store.writing() as db:
        seat = seats.take(store, token)
        refuse_watcher(seat)
        game = seat.game
        kind = request.action.get("type")
        action = None
        if kind not in ("undo", "redo"):
            action = engine.action_from(game.position, request.action, from_form=from_form)
        sent = msgspec.json.decode(msgspec.json.encode(action or {"type": kind}))
        if first := entries.with_key(db, game.id, request.key):
            if (first.role, first.action) != (seat.role, sent):
                raise BadInput("has already been used for another action in this game", "key")
            return first.version
        if request.version > game.version:
            raise BadInput(f"the game has only reached version {game.version}", "version")
        if action is None:
            outcome = (undoing.undo if kind == "undo" else undoing.redo)(store, seat)
            if phone:
                unseen = entries.after(db, game.id, request.version, unless_from=phone)
                _refuse_blind_undo(outcome, unseen)
        else:
            _refuse_without_right(seat, action)
            own = "" if action.sweeping else phone
            unseen = entries.after(db, game.id, request.version, unless_from=own)
            _refuse_conflict(game.position, action, unseen)
            outcome = _carry_out(game.position, action)
        _refuse_bound(seat, outcome)
        store.refuse_past_quota(running=True)
        entry = Entry(
            version=game.version + 1,
            turn=game.position.turn,
            at=time.time(),
            role=seat.role,
            who=seat.label,
            action=sent,
            told=outcome.told,
            names=outcome.names,
            changes=outcome.changes,
            sweeping=outcome.sweeping,
            notes=outcome.notes,
            undoes=outcome.undoes,
            redoes=outcome.redoes,
        )
        sender = phone if phone and not outcome.sweeping else None
        entries.append(db, game.id, entry, key=request.key, phone=sender, ruling=outcome.ruling)
        games.advance(db, game.id, outcome.position)
        return entry.version


def _refuse_without_right(seat: Seat, action: Action[Any]) -> None:
    position = seat.game.position
    if action.referee_only and not seat.referee:
        raise Forbidden("Only the referee's link can do that.")
    owners = set(action.owners(position))
    if not seat.plays(*owners):
        others = [s.label for s in position.sides if s.id in owners and s.id != seat.side]
        allowed = "the referee" if seat.side in owners else listed([*others, "the referee"], "or")
        raise Forbidden(f"This is {seat.label}'s link, and only {allowed} can change that.")


def _refuse_conflict(position: engine.Position, action: Action[Any], unseen: list[Entry]) -> None:
    named = set(action.touches(position))
    for entry in reversed(unseen):
        changed = parts.touched(entry.changes, engine.layout(position))
        if action.sweeping or entry.sweeping or changed & named:
            raise Overtaken(entry, _in_words(position, action))


def _in_words(position: engine.Position, action: Action[Any]) -> str:
    """Several changes may have waited on one phone, and its player must know which to repeat."""
    with suppress(Refusal):
        engine.apply(position, action)
        return action.told(position)
    return ""


def _refuse_blind_undo(outcome: Outcome, unseen: list[Entry]) -> None:
    """The referee's Undo takes back anyone's latest action, which must be the one they meant."""
    for entry in unseen:
        if entry.version == outcome.undoes:
            raise Overtaken(entry)


def _refuse_bound(seat: Seat, outcome: Outcome) -> None:
    changed = parts.touched(outcome.changes, engine.layout(outcome.position))
    if not changed.isdisjoint(seat.game.bound or ()):
        raise Forbidden("The event fixes that for all of its games.")


def _carry_out(position: engine.Position, action: Action[Any]) -> Outcome:
    after, changes = engine.apply(position, action)
    ruling = engine.judge(position) if action.applies_ruling else None
    return Outcome(
        position=after,
        changes=changes,
        told=action.told(position),
        names=sorted(set(action.touches(position))),
        sweeping=action.sweeping,
        notes=wording.consequences(position, ruling, after) if ruling else [],
        ruling=msgspec.json.encode(ruling) if ruling else None,
    )
