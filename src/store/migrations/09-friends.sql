-- A game between friends is a row for each of them, so that each history, total and delete is their
-- own. The inviter's row has the game's id, and the other's has that id with '+copy' after it.
-- But for `forfeit` in an import, these columns are NULL in other games.

-- The side whose player has deleted the game.
ALTER TABLE games ADD COLUMN left_by TEXT;
-- 'time' or 'absence', if the side in `resigned` lost so and did not resign.
ALTER TABLE games ADD COLUMN forfeit TEXT;
ALTER TABLE games ADD COLUMN board_revision INTEGER;
-- This and the other moments below are milliseconds since 1970, UTC.
ALTER TABLE games ADD COLUMN turn_since INTEGER;
ALTER TABLE games ADD COLUMN clock_seconds INTEGER;
ALTER TABLE games ADD COLUMN increment_seconds INTEGER;
-- The milliseconds that each side had when its clock last stopped.
ALTER TABLE games ADD COLUMN x_time INTEGER;
ALTER TABLE games ADD COLUMN o_time INTEGER;
-- When the side to move runs out of time, while its clock runs.
ALTER TABLE games ADD COLUMN deadline INTEGER;
-- draw, takeback or rematch.
ALTER TABLE games ADD COLUMN offer TEXT;
ALTER TABLE games ADD COLUMN offered_by TEXT;
ALTER TABLE games ADD COLUMN offered_at INTEGER;
ALTER TABLE games ADD COLUMN offer_declined INTEGER;
-- The game that an accepted rematch began.
ALTER TABLE games ADD COLUMN rematch TEXT;

CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX friends_by_x ON games (x_player, o_player, owner) WHERE opponent = 'friend';
CREATE INDEX friends_by_o ON games (o_player) WHERE opponent = 'friend';
CREATE INDEX friends_in_play ON games (owner, seq) WHERE opponent = 'friend' AND standing = 'playing';

-- When the server was last known to be up with a clock running.
CREATE TABLE heartbeat (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    at INTEGER NOT NULL
) STRICT;
