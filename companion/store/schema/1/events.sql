CREATE TABLE events (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    updated REAL NOT NULL,
    -- Of the form that made it, so that sending that again makes no second event.
    key TEXT UNIQUE
) STRICT;

-- Apart from events, so that a poll reads a short row. `start` is a hex event's first position.
CREATE TABLE event_documents (
    event TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
    name TEXT NOT NULL CHECK (name IN ('event', 'start')),
    document BLOB NOT NULL,
    PRIMARY KEY (event, name)
) STRICT;

CREATE TABLE event_links (
    token TEXT PRIMARY KEY,
    event TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    -- When a phone last used it.
    seen REAL,
    UNIQUE (event, role)
) STRICT;

CREATE TABLE event_entries (
    event TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    key TEXT,
    entry BLOB NOT NULL,
    PRIMARY KEY (event, version),
    UNIQUE (event, key)
) STRICT;

-- A game outlives its pairing, so `pairing` may name one that is gone.
CREATE TABLE event_games (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    event TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
    pairing TEXT NOT NULL,
    UNIQUE (event, pairing)
) STRICT;
