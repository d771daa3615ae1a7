-- free, balanced or swap2.
ALTER TABLE games ADD COLUMN opening TEXT NOT NULL DEFAULT 'free';
-- In swap2: whether the second player added two stones, and the opener's side once it is chosen.
ALTER TABLE games ADD COLUMN extended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN opener TEXT;

-- Shelves, scores, ratings and rivals are kept apart by rule.
DROP INDEX games_by_shelf;
CREATE INDEX games_by_shelf ON games (owner, opponent, size, win_length, rule, standing, seq);

DROP INDEX games_at_even_pace;
CREATE INDEX games_at_even_pace ON games (owner, win_length, rule, seq)
WHERE pace = 'even' AND counted AND standing IN ('won', 'drawn', 'lost');

DROP INDEX games_at_one_screen;
CREATE INDEX games_at_one_screen ON games (owner, size, win_length, rule, x_name, o_name, standing)
WHERE opponent = 'human' AND counted AND standing IN ('won', 'drawn', 'lost');

DROP TRIGGER count_new_game;
DROP TRIGGER count_moved_game;
DROP TRIGGER count_deleted_game;
DROP TABLE totals;

-- One row for each shelf of `games_by_shelf`, so that no page has to count games.
CREATE TABLE totals (
    owner TEXT NOT NULL,
    opponent TEXT NOT NULL,
    size INTEGER NOT NULL,
    win_length INTEGER NOT NULL,
    rule TEXT NOT NULL,
    standing TEXT NOT NULL,
    games INTEGER NOT NULL,
    counted INTEGER NOT NULL,
    PRIMARY KEY (owner, opponent, size, win_length, rule, standing)
) STRICT, WITHOUT ROWID;

INSERT INTO totals SELECT owner, opponent, size, win_length, rule, standing, count(*), sum(counted)
FROM games GROUP BY owner, opponent, size, win_length, rule, standing;

CREATE TRIGGER count_new_game AFTER INSERT ON games BEGIN
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.rule, new.standing, 1, new.counted)
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

CREATE TRIGGER count_moved_game AFTER UPDATE OF standing, counted ON games BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (owner, opponent, size, win_length, rule, standing) = (old.owner, old.opponent, old.size, old.win_length, old.rule, old.standing);
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.rule, new.standing, 1, new.counted)
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

CREATE TRIGGER count_deleted_game AFTER DELETE ON games BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (owner, opponent, size, win_length, rule, standing) = (old.owner, old.opponent, old.size, old.win_length, old.rule, old.standing);
END;

CREATE TABLE new_ratings (
    owner TEXT NOT NULL,
    win_length INTEGER NOT NULL,
    -- How many games are rated with this one.
    number INTEGER NOT NULL CHECK (number > 0),
    game TEXT NOT NULL,
    size INTEGER NOT NULL,
    -- The rating that was shown before this game.
    points_before INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL CHECK (deviation > 0),
    volatility REAL NOT NULL CHECK (volatility > 0),
    rule TEXT NOT NULL,
    PRIMARY KEY (owner, win_length, rule, number)
) STRICT, WITHOUT ROWID;

INSERT INTO new_ratings SELECT *, 'freestyle' FROM ratings;
DROP TABLE ratings;
ALTER TABLE new_ratings RENAME TO ratings;

CREATE TABLE new_rivals (
    owner TEXT NOT NULL,
    win_length INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    rival TEXT NOT NULL,
    notebook TEXT,
    rule TEXT NOT NULL,
    PRIMARY KEY (owner, win_length, rule)
) STRICT;

INSERT INTO new_rivals SELECT *, 'freestyle' FROM rivals;
DROP TABLE rivals;
ALTER TABLE new_rivals RENAME TO rivals;
