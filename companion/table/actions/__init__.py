"""Everything that players can do to a table position."""

from companion.actions import Action
from companion.table.actions.answering import Call, CallGoal, CallObjective, ClearRest, Tape
from companion.table.actions.end_phase import (
    ApplyLines,
    Concede,
    EndTurn,
    Finish,
    GoTo,
    Rally,
    TakeHit,
)
from companion.table.actions.moving import (
    Confirm,
    Lay,
    Move,
    MoveUnit,
    PlaceObjective,
    Shift,
    TypePlace,
)
from companion.table.actions.roster import Arrive, Describe, Enlist, Lose, Mark, Remove, TakeOff
from companion.table.actions.setting_up import SetMargin, SetRules, SetTable
from companion.table.position import Position

ACTIONS: tuple[type[Action[Position]], ...] = (
    *(Move, Lay, Shift, TypePlace, MoveUnit, Confirm, PlaceObjective),
    *(Enlist, Describe, Remove, Mark, Lose, Arrive, TakeOff),
    *(Tape, Call, ClearRest, CallObjective, CallGoal),
    *(GoTo, Rally, TakeHit, ApplyLines, EndTurn, Finish, Concede),
    *(SetMargin, SetRules, SetTable),
)
