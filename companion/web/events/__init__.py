"""The pages of an event, for its organiser, its players and its projector."""

from companion.web.events import (
    entering,
    in_game,
    keeping,
    pages,
    playing,
    refereeing,
    running,
    setting_up,
)
from companion.web.events.frame import blueprint

__all__ = [
    "blueprint",
    "entering",
    "in_game",
    "keeping",
    "pages",
    "playing",
    "refereeing",
    "running",
    "setting_up",
]
