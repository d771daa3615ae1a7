-- A browser with no row here holds one player, whose id is the one in its cookie. A row is never
-- removed, or that player would come back after being signed out or deleted.
CREATE TABLE browsers (
    -- SHA-256 of the id in the cookie.
    digest BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- The players of those browsers.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT,
    -- The last settings, and when they were asked for, in microseconds since 1970.
    settings TEXT,
    settings_at INTEGER NOT NULL DEFAULT 0,
    -- SHA-256 of the secret in the device link.
    link BLOB UNIQUE
) STRICT;

CREATE TABLE browser_players (
    browser BLOB NOT NULL REFERENCES browsers (digest),
    -- Grows with each switch: the browser's highest is who is playing.
    turn INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (browser, turn),
    UNIQUE (player, browser)
) STRICT, WITHOUT ROWID;
