"""Hex games: the position, its supply ruling, and the actions that change it."""

from companion.actions import Action
from companion.hexmap import editing, game_actions, marching, roster_actions, unit_actions
from companion.hexmap.checks import checked
from companion.hexmap.judging import judge
from companion.hexmap.position import Position
from companion.hexmap.ruling import Ruling
from companion.parts import Layout

__all__ = ["ACTIONS", "LAYOUT", "Position", "Ruling", "checked", "judge"]

ACTIONS: tuple[type[Action[Position]], ...] = (
    unit_actions.Move,
    unit_actions.AddUnit,
    unit_actions.EditUnit,
    unit_actions.RemoveUnit,
    unit_actions.SetStrength,
    unit_actions.GiveOrder,
    marching.March,
    game_actions.PaintControl,
    game_actions.SetRail,
    game_actions.SetStock,
    game_actions.NameSide,
    game_actions.SetInterdiction,
    game_actions.SetRules,
    game_actions.SupplyStep,
    roster_actions.StateSupply,
    roster_actions.LoadUnits,
    *editing.ACTIONS,
)

LAYOUT: Layout = {
    "sides": ("id",),
    "units": ("id",),
    "control": "grid",
    "damaged": "hexes",
    "interdiction": "mapping",
    "rules": "mapping",
    "map.terrain": "grid",
    "map.legend": "mapping",
    "map.ports": ("id",),
    "map.rails": "set",
    "map.roads": "set",
    "map.hexsides": ("between",),
}
