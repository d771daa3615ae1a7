ALTER TABLE games ADD COLUMN rule TEXT NOT NULL DEFAULT 'freestyle';

-- What an imported game remembers of its record.
ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
-- 2026-03-14, or only the month or the year.
ALTER TABLE games ADD COLUMN played_on TEXT;
-- x, o or draw, where only the record's word ends the game.
ALTER TABLE games ADD COLUMN stated TEXT;
-- Whether the rule is exact only because the record plays on past an overline.
ALTER TABLE games ADD COLUMN rule_inferred INTEGER NOT NULL DEFAULT 0;

-- Only an import is touched from the start. The day of its upload is not the day that it was played.
UPDATE games SET imported = 1 WHERE opponent = 'human' AND touched AND NOT assisted AND revision = given;
