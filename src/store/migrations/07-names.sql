-- What the person on each side is called, if they said.
ALTER TABLE games ADD COLUMN x_name TEXT;
ALTER TABLE games ADD COLUMN o_name TEXT;

-- For the running score of two people at one screen.
CREATE INDEX games_at_one_screen ON games (owner, size, win_length, x_name, o_name, standing)
WHERE opponent = 'human' AND counted AND standing IN ('won', 'drawn', 'lost');
