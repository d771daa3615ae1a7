-- Migration 5 wrapped the 830 weights of release 0.1.0 as an "heirloom". This makes each an ordinary Rival.
-- A malformed one is left as it is, and is reported as damaged when it is read.
WITH RECURSIVE
    terms (term) AS (SELECT 0 UNION ALL SELECT term + 1 FROM terms WHERE term < 1047),
    -- The last 252 of the 1,048 policy weights are for nearness, which 0.1.0 lacked. They start as a new Rival's.
    nearness (term, weight) AS (
        SELECT term, iif(term < 922, 0.0, '[0.0, 0.4, 0.25, 0.15, 0.05, 0.0, 0.25, 0.1, 0.05]' ->> ((term - 922) % 9))
        FROM terms WHERE term >= 796
    )
UPDATE rivals SET rival = json_object(
    -- That learner saw short wins by threats from its first game on, so the Rival knows those ideas.
    'ideas', json((
        SELECT json_group_array(json_object('idea', value, 'example', NULL) ORDER BY key)
        FROM json_each(iif(
            win_length = 3,
            '["double-four", "run-of-fours"]',
            '["open-three", "broken-three", "double-four", "double-three", "four-three",
              "run-of-fours", "threat-sequence", "long-sequence"]'
        ))
    )),
    'judgement', json_object(
        -- The old weights keep their order. Those from 88 to 117 and from 826 on have no place any more.
        'policy', json((
            SELECT json_group_array(weight ORDER BY term) FROM (
                SELECT iif(key < 88, key, key - 30) AS term, value AS weight
                FROM json_each(rival, '$.heirloom.shapes.weights')
                WHERE key < 88 OR key BETWEEN 118 AND 825
                UNION ALL SELECT term, weight FROM nearness
            )
        )),
        'value', json((SELECT json_group_array(0.0) FROM terms WHERE term < 601))
    )
)
WHERE CASE WHEN json_valid(rival) THEN
    json_array_length(rival, '$.heirloom.shapes.weights') = 830
    AND NOT EXISTS (
        SELECT 1 FROM json_each(rival, '$.heirloom.shapes.weights') WHERE type NOT IN ('real', 'integer')
    )
END;
