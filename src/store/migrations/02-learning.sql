-- What to tell the player about the latest move, as JSON.
ALTER TABLE games ADD COLUMN remark TEXT;

-- The format of each visitor's lessons, shapes and findings.
CREATE TABLE learners (
    owner TEXT PRIMARY KEY,
    format INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE shapes (
    owner TEXT NOT NULL,
    win_length INTEGER NOT NULL,
    weights TEXT NOT NULL,
    PRIMARY KEY (owner, win_length)
) STRICT;

CREATE TABLE lessons (
    -- Grows each time a lesson is written, so the lowest is the one to drop.
    seq INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT REFERENCES games (id) ON DELETE SET NULL,
    lesson TEXT NOT NULL,
    UNIQUE (owner, position)
) STRICT;

CREATE INDEX lessons_by_age ON lessons (owner, seq);
CREATE INDEX lessons_by_game ON lessons (game);

-- The games to learn from, in the order they ended. Findings are NULL until the game is studied.
CREATE TABLE studies (
    seq INTEGER PRIMARY KEY,
    game TEXT NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    owner TEXT NOT NULL,
    opponent TEXT NOT NULL,
    findings TEXT
) STRICT;

CREATE INDEX studies_by_owner ON studies (owner, opponent, seq);
CREATE INDEX studies_due ON studies (seq) WHERE findings IS NULL;
CREATE INDEX studies_due_by_owner ON studies (owner, seq) WHERE findings IS NULL;
