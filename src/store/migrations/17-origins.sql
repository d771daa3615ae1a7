-- An import says why it is under its rule.
UPDATE games SET kind = json_remove(
    json_set(kind, '$.imported.rule', iif(kind ->> '$.imported.is_rule_inferred', 'plays_past_overline', 'named')),
    '$.imported.is_rule_inferred')
WHERE kind LIKE '{"imported"%' AND json_valid(kind);

-- A remark names only the game that the computer remembers. The rest is read from that game.
UPDATE games SET remark = nullif(
    json_object('remembers', ifnull(remark ->> '$.lesson.taught_by', remark ->> '$.lost_from_here.taught_by')),
    '{"remembers":null}')
WHERE (remark LIKE '{"lesson"%' OR remark LIKE '{"lost_from_here"%') AND json_valid(remark);

-- The corrections that take more than SQL. A server makes them at its next start, and deletes the row.
CREATE TABLE corrections_due (name TEXT PRIMARY KEY) STRICT;
INSERT INTO corrections_due SELECT 'ratings' WHERE EXISTS (SELECT 1 FROM ratings);
INSERT INTO corrections_due SELECT 'playok' WHERE EXISTS (SELECT 1 FROM seats WHERE partner IS NOT NULL);
