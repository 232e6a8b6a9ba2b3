"""What earlier releases stored, which every later one must open."""

from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
FORMAT_1_POINTS = {"Player 1": 32, "Zoë": 18, "Player 5": 16, "Player 4": 14, "李雷 🎲": 0}


def holds(found, old):
    """Whether all of `old` is there. A later release may add fields."""
    if isinstance(old, dict):
        return all(name in found and holds(found[name], each) for name, each in old.items())
    if isinstance(old, list):
        return len(found) == len(old) and all(map(holds, found, old))
    return found == old
