-- One row for each game and one for each of its seats, and a row for every player.

-- Players ---------------------------------------------------------------------------------------

ALTER TABLE players DROP COLUMN settings_at;
-- The game that the player last started or moved in.
ALTER TABLE players ADD COLUMN current_game TEXT REFERENCES games (id) ON DELETE SET NULL;
-- The last day on which the player opened a page or stored a game, in days since 1970, UTC.
ALTER TABLE players ADD COLUMN seen_on INTEGER NOT NULL DEFAULT 0;
-- When the player's browsers or device link last changed, in microseconds since 1970.
ALTER TABLE players ADD COLUMN devices_changed_at INTEGER NOT NULL DEFAULT 0;
-- The format of the player's lessons, rivals and findings.
ALTER TABLE players ADD COLUMN learning_format INTEGER;

-- Settings left the side out to mean a random one.
UPDATE players SET settings = settings || '&side=random' WHERE settings NOT LIKE '%&side=%';

-- A visitor who had only played had no row.
INSERT OR IGNORE INTO players (id)
SELECT owner FROM games UNION SELECT owner FROM totals UNION SELECT owner FROM studies
UNION SELECT owner FROM learners UNION SELECT owner FROM lessons UNION SELECT owner FROM rivals
UNION SELECT owner FROM ratings UNION SELECT player FROM trainings UNION SELECT player FROM puzzle_attempts;

UPDATE players SET
    current_game = (SELECT game FROM current_games JOIN games ON games.id = game WHERE player = players.id),
    learning_format = (SELECT format FROM learners WHERE owner = players.id),
    seen_on = ifnull(
        (SELECT max(day) FROM (
            SELECT day FROM visits WHERE player = players.id
            UNION ALL SELECT max(created_at) / 86400 FROM games WHERE owner = players.id)),
        unixepoch() / 86400);
DROP TABLE current_games;
DROP TABLE learners;
DROP TABLE visits;
CREATE INDEX players_by_current_game ON players (current_game) WHERE current_game IS NOT NULL;

-- A browser's row is never removed. It is what keeps an old cookie from bringing a player back.
-- A cookie with a lower generation than this has been signed out.
ALTER TABLE browsers ADD COLUMN generation INTEGER NOT NULL DEFAULT 0;
-- How many players the browser has created while it had none.
ALTER TABLE browsers ADD COLUMN newcomers INTEGER NOT NULL DEFAULT 0;

ALTER TABLE browser_players RENAME TO old_browser_players;
CREATE TABLE browser_players (
    browser BLOB NOT NULL REFERENCES browsers (digest),
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- Grows with each switch, so the browser's highest is who is playing. NULL once signed out.
    turn INTEGER,
    PRIMARY KEY (browser, player)
) STRICT, WITHOUT ROWID;
INSERT INTO browser_players SELECT browser, player, turn FROM old_browser_players;
DROP TABLE old_browser_players;
CREATE INDEX browsers_by_player ON browser_players (player);

-- Games -----------------------------------------------------------------------------------------

-- A game between friends had a second row, with '+copy' after its id.
CREATE TABLE old_games AS
SELECT own.*, replace(own.id, '+copy', '') AS game, copy.seq AS copy_seq, copy.standing AS copy_result,
    iif(own.x_player IS own.owner, 'x', 'o') AS own_side,
    iif(own.x_player IS own.owner, 'o', 'x') AS other_side,
    CASE own.opponent WHEN 'easy' THEN 'level-2' WHEN 'medium' THEN 'level-5' WHEN 'hard' THEN 'level-8'
        WHEN 'master' THEN 'level-12' ELSE own.opponent END AS opponent_name,
    iif(CASE WHEN own.opening != 'swap2' OR own.opener IS NOT NULL THEN length(own.moves) % 4
             WHEN own.extended THEN length(own.moves) / 2 < 5
             ELSE length(own.moves) / 2 = 3 END, 'o', 'x') AS side_to_act
FROM games AS own LEFT JOIN games AS copy ON copy.id = own.id || '+copy'
WHERE own.id NOT LIKE '%+copy' OR NOT EXISTS (SELECT 1 FROM games WHERE id = replace(own.id, '+copy', ''));
DROP TABLE games;
DROP TABLE totals;

-- The JSON columns hold the types of the same names in `model`. Moments in them are milliseconds since 1970.
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    -- Seconds since 1970, UTC.
    created_at INTEGER NOT NULL,
    options TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- Two bytes a move: column and row, from zero at the bottom left.
    moves BLOB NOT NULL,
    -- How many of the moves the game was started with.
    given INTEGER NOT NULL,
    swap2 TEXT,
    revision INTEGER NOT NULL,
    offer TEXT,
    settlement TEXT,
    assisted INTEGER NOT NULL,
    -- Whether a person has done anything in the game since it was started.
    touched INTEGER NOT NULL,
    -- When the side to move runs out of time, in milliseconds since 1970, while its clock runs.
    deadline INTEGER,
    -- What to tell the player about the present position, as JSON.
    remark TEXT
) STRICT;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- A game has two, until a friend's player is deleted.
CREATE TABLE seats (
    -- The order of a player's history.
    seq INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    is_creator INTEGER NOT NULL,
    side TEXT NOT NULL,
    -- NULL for the computer and for a free seat.
    player TEXT REFERENCES players (id) ON DELETE CASCADE,
    name TEXT,
    has_left INTEGER NOT NULL,
    is_present INTEGER NOT NULL,

    -- The rest repeats what the game says, so that lists and scores need only an index.
    -- playing, won, drawn or lost; NULL if the seat is in nobody's history.
    result TEXT,
    -- Whether the game belongs in totals and scores.
    counted INTEGER NOT NULL,
    -- Whether a friend waits for this player's move or answer.
    is_awaited INTEGER NOT NULL,
    opponent TEXT NOT NULL,
    size INTEGER NOT NULL,
    win_length INTEGER NOT NULL,
    rule TEXT NOT NULL,
    -- The name on the other side, for two people at one screen.
    partner TEXT,
    UNIQUE (game, is_creator)
) STRICT;
CREATE INDEX seats_by_bucket ON seats (player, opponent, size, win_length, rule, result) WHERE player IS NOT NULL;
CREATE INDEX seats_awaited ON seats (player) WHERE is_awaited;
CREATE INDEX seats_against_rival ON seats (player, win_length, rule)
WHERE opponent = 'learner' AND counted AND result != 'playing';
CREATE INDEX seats_at_one_screen ON seats (player, size, win_length, rule, name, partner, result)
WHERE opponent = 'human' AND counted AND result != 'playing';

-- One row for each bucket of `seats_by_bucket`, so that no page has to count games.
CREATE TABLE totals (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    opponent TEXT NOT NULL,
    size INTEGER NOT NULL,
    win_length INTEGER NOT NULL,
    rule TEXT NOT NULL,
    result TEXT NOT NULL,
    games INTEGER NOT NULL,
    counted INTEGER NOT NULL,
    PRIMARY KEY (player, opponent, size, win_length, rule, result)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_new_seat AFTER INSERT ON seats WHEN new.result IS NOT NULL BEGIN
    INSERT INTO totals VALUES (new.player, new.opponent, new.size, new.win_length, new.rule, new.result, 1, new.counted)
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

CREATE TRIGGER count_changed_seat AFTER UPDATE ON seats
WHEN (new.player, new.opponent, new.size, new.win_length, new.rule, new.result, new.counted)
    IS NOT (old.player, old.opponent, old.size, old.win_length, old.rule, old.result, old.counted) BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (player, opponent, size, win_length, rule, result) = (old.player, old.opponent, old.size, old.win_length, old.rule, old.result);
    INSERT INTO totals SELECT new.player, new.opponent, new.size, new.win_length, new.rule, new.result, 1, new.counted
    WHERE new.result IS NOT NULL
    ON CONFLICT DO UPDATE SET games = games + 1, counted = counted + new.counted;
END;

CREATE TRIGGER count_deleted_seat AFTER DELETE ON seats BEGIN
    UPDATE totals SET games = games - 1, counted = counted - old.counted
    WHERE (player, opponent, size, win_length, rule, result) = (old.player, old.opponent, old.size, old.win_length, old.rule, old.result);
END;

-- Deleting a player deletes their seats, and with them every game that nobody else holds.
CREATE TRIGGER delete_unheld_game AFTER DELETE ON seats BEGIN
    DELETE FROM games WHERE id = old.game
    AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game AND player IS NOT NULL AND NOT has_left);
END;

INSERT INTO games
SELECT game, created_at,
    json_object(
        'rules', json_array(size, win_length, rule), 'opening', opening, 'opponent', opponent_name,
        -- Version 0.1.0 had no pace: its Rival always played all out.
        'pace', ifnull(pace, iif(opponent = 'learner', 'full', 'even')),
        'clock', json(iif(clock_seconds IS NULL, NULL,
            json_object('seconds', clock_seconds, 'increment_seconds', increment_seconds)))),
    CASE
        WHEN opponent = 'friend' THEN json_object('friends', json_object(
            'clock', json(iif(clock_seconds IS NULL, NULL, json_object(
                'kept_ms', json_object('x', x_time, 'o', o_time),
                'first_timed_move', CASE WHEN deadline IS NULL THEN NULL
                    WHEN opening = 'swap2' THEN iif(extended, 5, 3) ELSE given + 2 END))),
            'rematch', rematch, 'board_revision', board_revision, 'turn_since', turn_since))
        WHEN imported THEN json_object('imported', json_object(
            'date', played_on, 'is_rule_inferred', json(iif(rule_inferred, 'true', 'false'))))
        WHEN opponent = 'human' THEN '"one_screen"'
        ELSE json_object('computer', json_object(
            'effort', json(CASE WHEN opponent != 'learner' THEN NULL
                WHEN pace IS NULL THEN '{"share": 1, "level": 12, "worth": 6}'
                ELSE json_object('share', effort_share, 'level', effort_level, 'worth', effort_worth) END),
            'cut_short', json(iif(cut_short, 'true', 'false'))))
    END,
    moves, given,
    iif(opening = 'swap2', json_object('is_extended', json(iif(extended, 'true', 'false')), 'opener', opener), NULL),
    revision,
    -- An offer of a draw to or by the computer was a remark.
    CASE
        WHEN offer IS NOT NULL THEN json_object('proposal', offer, 'by', offered_by, 'made_at', offered_at,
            'is_declined', json(iif(offer_declined, 'true', 'false')))
        WHEN remark = '"draw_offered"' THEN
            json_object('proposal', 'draw', 'by', other_side, 'made_at', 0, 'is_declined', json('false'))
        WHEN remark = '"draw_declined"' THEN
            json_object('proposal', 'draw', 'by', own_side, 'made_at', 0, 'is_declined', json('true'))
    END,
    CASE
        WHEN resigned IS NOT NULL THEN json_object(
            CASE forfeit WHEN 'time' THEN 'out_of_time' WHEN 'absence' THEN 'abandoned' ELSE 'resigned' END, resigned)
        WHEN agreed THEN '"draw_agreed"'
        WHEN stated IS NOT NULL THEN json_object('stated', nullif(stated, 'draw'))
    END,
    assisted, touched, deadline,
    iif(remark IN ('"draw_offered"', '"draw_declined"', '"first_of_several"'), NULL, remark)
FROM old_games ORDER BY seq;

-- A row that had a history keeps its place in it. The other seats are numbered after all of those.
INSERT INTO seats
SELECT place, game, is_creator, side, player, iif(side = 'x', x_name, o_name), left_by IS side,
    -- Nothing recorded whether an inviter had come back, so clocks that have not started wait for them.
    NOT (is_creator AND is_live AND clock_seconds IS NOT NULL AND deadline IS NULL),
    result, counted,
    is_live AND side = side_to_act OR offer IS NOT NULL AND NOT offer_declined AND offered_by IS NOT side,
    opponent_name, size, win_length, rule,
    iif(opponent = 'human', iif(side = 'x', o_name, x_name), NULL)
FROM (
    SELECT *, opponent = 'friend' AND standing = 'playing' AND x_player IS NOT NULL AND o_player IS NOT NULL AS is_live
    FROM (
        SELECT *, seq AS place, 1 AS is_creator, own_side AS side, owner AS player,
            nullif(standing, 'replaced') AS result
        FROM old_games
        UNION ALL
        SELECT *, copy_seq, 0, other_side, iif(other_side = 'x', x_player, o_player), nullif(copy_result, 'replaced')
        FROM old_games))
-- A friend who was deleted left a made-up id in the seat.
WHERE player IS NULL OR player IN (SELECT id FROM players)
ORDER BY place IS NULL, place;
DROP TABLE old_games;

-- What belongs to a player ----------------------------------------------------------------------

-- The games that the computer trains on, in the order they ended. Findings are NULL until it has.
ALTER TABLE trainings RENAME TO old_puzzle_progress;
CREATE TABLE trainings (
    seq INTEGER PRIMARY KEY,
    game TEXT NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- Whose lessons the game adds to: rival or ladder.
    book TEXT NOT NULL,
    findings TEXT
) STRICT;
INSERT INTO trainings SELECT seq, game, owner, iif(opponent = 'learner', 'rival', 'ladder'), findings FROM studies;
DROP TABLE studies;
CREATE INDEX trainings_by_player ON trainings (player, book);
CREATE INDEX trainings_due ON trainings (seq) WHERE findings IS NULL;
CREATE INDEX trainings_due_by_player ON trainings (player) WHERE findings IS NULL;

ALTER TABLE lessons RENAME TO old_lessons;
CREATE TABLE lessons (
    -- Grows each time a lesson is written, so the lowest is the one to drop.
    seq INTEGER PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    book TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT REFERENCES games (id) ON DELETE SET NULL,
    lesson TEXT NOT NULL,
    UNIQUE (player, book, position)
) STRICT;
INSERT INTO lessons SELECT seq, owner, pupil, position, game, lesson FROM old_lessons;
DROP TABLE old_lessons;
CREATE INDEX lessons_by_age ON lessons (player, book);
CREATE INDEX lessons_by_game ON lessons (game);

-- What each player's Rival knows of one win length and rule. Only training reads the replay buffer.
ALTER TABLE rivals RENAME TO old_rivals;
CREATE TABLE rivals (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    win_length INTEGER NOT NULL,
    rule TEXT NOT NULL,
    rank INTEGER NOT NULL,
    rival TEXT NOT NULL,
    replay_buffer TEXT,
    PRIMARY KEY (player, win_length, rule)
) STRICT;
INSERT INTO rivals SELECT owner, win_length, rule, rank, rival, notebook FROM old_rivals;
DROP TABLE old_rivals;

-- A player's rating after each of their latest rated games. A row outlives its game.
ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    win_length INTEGER NOT NULL,
    rule TEXT NOT NULL,
    -- How many games are rated with this one.
    number INTEGER NOT NULL CHECK (number > 0),
    game TEXT NOT NULL,
    size INTEGER NOT NULL,
    -- The rating that was shown before this game.
    points_before INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL CHECK (deviation > 0),
    volatility REAL NOT NULL CHECK (volatility > 0),
    PRIMARY KEY (player, win_length, rule, number)
) STRICT, WITHOUT ROWID;
INSERT INTO ratings
SELECT owner, win_length, rule, number, game, size, points_before, rating, deviation, volatility FROM old_ratings;
DROP TABLE old_ratings;

CREATE TABLE puzzle_progress (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    attempts INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    points INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO puzzle_progress SELECT * FROM old_puzzle_progress;
DROP TABLE old_puzzle_progress;

-- The last attempt that counted, at each of the puzzles that a player tried last.
ALTER TABLE puzzle_attempts RENAME TO old_puzzle_attempts;
CREATE TABLE puzzle_attempts (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    -- NULL for a puzzle that comes with the program.
    game TEXT REFERENCES games (id) ON DELETE CASCADE,
    -- Among all of the player's attempts, from one.
    number INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;
INSERT INTO puzzle_attempts SELECT * FROM old_puzzle_attempts;
DROP TABLE old_puzzle_attempts;
CREATE INDEX puzzle_attempts_by_game ON puzzle_attempts (game) WHERE game IS NOT NULL;
