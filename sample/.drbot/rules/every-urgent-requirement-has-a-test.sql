-- Every requirement of high or critical priority has a test

SELECT id
FROM elements
WHERE type = 'requirement'
  AND attributes ->> 'priority' IN ('high', 'critical')
  AND id NOT IN (SELECT target FROM links WHERE predicate = 'fulfills-requirements')
