-- Whether a busy server cut one of the computer's searches short. Such a game is not rated.
ALTER TABLE games ADD COLUMN cut_short INTEGER NOT NULL DEFAULT 0;
