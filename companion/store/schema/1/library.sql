CREATE TABLE saved (
    token TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    updated REAL NOT NULL,
    body BLOB NOT NULL
) STRICT;

-- Each belongs to one game or one saved map, and goes when that does.
CREATE TABLE pictures (
    id TEXT PRIMARY KEY,
    game TEXT UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    saved TEXT UNIQUE REFERENCES saved (token) ON DELETE CASCADE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    placing TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    CHECK ((game IS NULL) != (saved IS NULL))
) STRICT;
