PRAGMA application_id = 0x696e6172;

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;

CREATE TABLE games (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    -- Who sits on each side; NULL is the computer.
    x_player TEXT,
    o_player TEXT,
    opponent TEXT NOT NULL,
    size INTEGER NOT NULL,
    win_length INTEGER NOT NULL,
    -- Two bytes a move: column and row, from zero at the bottom left.
    moves BLOB NOT NULL,
    -- How many of the moves the game was started with.
    given INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    resigned TEXT,
    assisted INTEGER NOT NULL,
    -- Whether the owner has done anything in the game since starting it.
    touched INTEGER NOT NULL,
    -- Where the history files it: playing, won, lost, drawn, or replaced for one that it leaves out.
    standing TEXT NOT NULL,
    -- Seconds since 1970, UTC.
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX games_by_shelf ON games (owner, opponent, size, win_length, standing, seq);

-- One row for each shelf of the index above, so that no page has to count games.
CREATE TABLE totals (
    owner TEXT NOT NULL,
    opponent TEXT NOT NULL,
    size INTEGER NOT NULL,
    win_length INTEGER NOT NULL,
    standing TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (owner, opponent, size, win_length, standing)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_new_game AFTER INSERT ON games BEGIN
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.standing, 1)
    ON CONFLICT DO UPDATE SET games = games + 1;
END;

CREATE TRIGGER count_moved_game AFTER UPDATE OF standing ON games BEGIN
    UPDATE totals SET games = games - 1
    WHERE (owner, opponent, size, win_length, standing) = (old.owner, old.opponent, old.size, old.win_length, old.standing);
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.standing, 1)
    ON CONFLICT DO UPDATE SET games = games + 1;
END;

CREATE TRIGGER count_deleted_game AFTER DELETE ON games BEGIN
    UPDATE totals SET games = games - 1
    WHERE (owner, opponent, size, win_length, standing) = (old.owner, old.opponent, old.size, old.win_length, old.standing);
END;
