"""Epic Armageddon on a miniatures table: pure rules, with no storage, clock or dice."""

from companion.table.actions import ACTIONS
from companion.table.checks import checked
from companion.table.lapsing import outdated
from companion.table.lines import judge
from companion.table.position import LAYOUT, Position
from companion.table.ruling import Ruling

__all__ = ["ACTIONS", "LAYOUT", "Position", "Ruling", "checked", "judge", "outdated"]
