-- No view imports the data store

SELECT i.file, i.line, s.element
FROM imports i
JOIN sources s ON s.file = i.file AND s.element LIKE 'ux.view.%'
WHERE i.target IN (SELECT file FROM sources WHERE element LIKE 'data-store.%')
