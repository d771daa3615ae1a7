-- What each player's rival knows of one win length. A move reads the rival; only a study needs the notebook.
CREATE TABLE rivals (
    owner TEXT NOT NULL,
    win_length INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    rival TEXT NOT NULL,
    notebook TEXT,
    PRIMARY KEY (owner, win_length)
) STRICT;

-- The rival's reader takes the old weights over, and with them the ideas that this rank counts.
INSERT INTO rivals (owner, win_length, rank, rival)
SELECT owner, win_length, iif(win_length = 3, 2, 8),
       '{"heirloom":{"win_length":' || win_length || ',"shapes":' || weights || '}}'
FROM shapes;
DROP TABLE shapes;

-- The rival and the ladder each remember only their own games.
CREATE TABLE new_lessons (
    -- Grows each time a lesson is written, so the lowest is the one to drop.
    seq INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    pupil TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT REFERENCES games (id) ON DELETE SET NULL,
    lesson TEXT NOT NULL,
    UNIQUE (owner, pupil, position)
) STRICT;

-- Hard and Master heeded the learner's lessons too, and one whose game is gone may be anybody's.
INSERT INTO new_lessons (owner, pupil, position, game, lesson)
SELECT lessons.owner, pupils.value, position, games.id, lesson
FROM lessons LEFT JOIN games ON games.id = lessons.game, json_each('["rival", "ladder"]') AS pupils
WHERE pupils.value = 'ladder' OR ifnull(games.opponent, 'learner') = 'learner'
ORDER BY lessons.seq;
DROP TABLE lessons;
ALTER TABLE new_lessons RENAME TO lessons;
CREATE INDEX lessons_by_age ON lessons (owner, pupil, seq);
CREATE INDEX lessons_by_game ON lessons (game);

-- The learner's games are studied again, for their ideas; the old findings may say what is not so.
DELETE FROM studies WHERE opponent != 'learner' AND findings IS NOT NULL;
UPDATE studies SET findings = NULL;
UPDATE learners SET format = 2 WHERE format = 1;
