-- How hard the learner tries. NULL for other opponents, and in games from before it had a choice.
ALTER TABLE games ADD COLUMN pace TEXT;
ALTER TABLE games ADD COLUMN effort_share REAL;
ALTER TABLE games ADD COLUMN effort_level REAL;
ALTER TABLE games ADD COLUMN effort_worth REAL;

-- A first click on the front page was stored as a given move. Only an import is touched from the start.
UPDATE games SET given = 0
WHERE given = 1 AND x_player IS NOT NULL AND NOT (opponent = 'human' AND touched AND revision = given);

-- Whether the game belongs in totals and scores: not from a position, nor over before its owner moved.
ALTER TABLE games ADD COLUMN counted INTEGER NOT NULL DEFAULT 1;
UPDATE games SET counted = 0
WHERE given > 0 OR (resigned IS NOT NULL AND length(moves) / 2 < iif(x_player IS NULL, 2, 1));

CREATE INDEX games_at_even_pace ON games (owner, win_length, seq)
WHERE pace = 'even' AND counted AND standing IN ('won', 'drawn', 'lost');

-- How many of a shelf's games are counted.
ALTER TABLE totals ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;
UPDATE totals SET counted = (
    SELECT count(*) FROM games
    WHERE (owner, opponent, size, win_length, standing) = (totals.owner, totals.opponent, totals.size, totals.win_length, totals.standing)
    AND games.counted);

DROP TRIGGER count_new_game;
CREATE TRIGGER count_new_game AFTER INSERT ON games BEGIN
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.standing, 1, new.counted)
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

DROP TRIGGER count_moved_game;
CREATE TRIGGER count_moved_game AFTER UPDATE OF standing, counted ON games BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (owner, opponent, size, win_length, standing) = (old.owner, old.opponent, old.size, old.win_length, old.standing);
    INSERT INTO totals VALUES (new.owner, new.opponent, new.size, new.win_length, new.standing, 1, new.counted)
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

DROP TRIGGER count_deleted_game;
CREATE TRIGGER count_deleted_game AFTER DELETE ON games BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (owner, opponent, size, win_length, standing) = (old.owner, old.opponent, old.size, old.win_length, old.standing);
END;

-- Whether the game ended in an agreed draw.
ALTER TABLE games ADD COLUMN agreed INTEGER NOT NULL DEFAULT 0;

-- A player's rating after each of their latest rated games. A row outlives its game.
CREATE TABLE ratings (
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
    PRIMARY KEY (owner, win_length, number)
) STRICT, WITHOUT ROWID;
