-- The last day on which each player opened a page, in days since 1970, UTC.
CREATE TABLE visits (
    player TEXT PRIMARY KEY,
    day INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
