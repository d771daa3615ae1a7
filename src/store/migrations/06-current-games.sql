-- The game that each player last started or moved in. A row outlives its game.
CREATE TABLE current_games (
    -- Grows with every change, so that of two players who become one the later game holds.
    seq INTEGER PRIMARY KEY,
    player TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL
) STRICT;
