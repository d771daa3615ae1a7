-- A review holds only for the revision of the game and the format that it was made for.
CREATE TABLE reviews (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    format INTEGER NOT NULL,
    review TEXT NOT NULL
) STRICT;
