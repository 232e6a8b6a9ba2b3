"""Quick questions that need no game. Each builds a small position, and the engine judges it."""

from companion.rulebook.calculators import cut_off, formation, pocket, port, recovery
from companion.rulebook.calculators.base import Calculator

CALCULATORS: dict[str, type[Calculator]] = {
    "cut-off": cut_off.CutOff,
    "marker": formation.Marker,
    "rally": formation.Rally,
    "recovery": recovery.Recovery,
    "port": port.PortFeeds,
    "pocket": pocket.Pocket,
}
