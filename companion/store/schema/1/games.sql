CREATE TABLE games (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    -- Rises with every action, and with anything else that open pages should show.
    beat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    turn INTEGER NOT NULL,
    updated REAL NOT NULL,
    -- The parts that an event has fixed, or null in a friendly game.
    bound TEXT
) STRICT;

-- Apart from games, so that a poll reads a short row and a write leaves the start alone.
CREATE TABLE positions (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    moment TEXT NOT NULL CHECK (moment IN ('start', 'now')),
    position BLOB NOT NULL,
    PRIMARY KEY (game, moment)
) STRICT;

CREATE TABLE links (
    token TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    UNIQUE (game, role)
) STRICT;

CREATE TABLE entries (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    role TEXT NOT NULL,
    key TEXT,
    phone TEXT,
    undoes INTEGER,
    entry BLOB NOT NULL,
    ruling BLOB,
    PRIMARY KEY (game, version),
    UNIQUE (game, key)
) STRICT;

CREATE INDEX entries_undone ON entries (game, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX entries_of_role ON entries (game, role, version);
