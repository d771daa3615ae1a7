-- A quick look at a finished game. It holds only for the format that it was made for.
CREATE TABLE digests (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    format INTEGER NOT NULL,
    digest TEXT NOT NULL
) STRICT;

-- How each player is getting on with puzzles.
CREATE TABLE trainings (
    player TEXT PRIMARY KEY,
    attempts INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    points INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The last attempt that counted, at each of the puzzles that a player tried last.
CREATE TABLE puzzle_attempts (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    -- NULL for a puzzle that comes with the program.
    game TEXT REFERENCES games (id) ON DELETE CASCADE,
    -- Among all of the player's attempts, from one.
    number INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;

CREATE INDEX puzzle_attempts_by_game ON puzzle_attempts (game) WHERE game IS NOT NULL;
