-- Every threat has a countermeasure

SELECT id
FROM elements
WHERE type = 'threat'
  AND id NOT IN (SELECT target FROM links WHERE predicate = 'mitigates')
