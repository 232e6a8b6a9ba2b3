"""Who may act on a game, its log, and undo."""
