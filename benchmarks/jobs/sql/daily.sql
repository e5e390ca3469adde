CREATE VIEW requests AS FROM read_csv('../data-in/logs/requests-*.csv', auto_detect = false, header = true,
    columns = {request_id: 'BIGINT', received: 'TIMESTAMP', user_id: 'INTEGER', method: 'VARCHAR', path: 'VARCHAR', status: 'INTEGER', bytes: 'INTEGER'});

-- A filter keeps the order of the files.
COPY (
    SELECT request_id, received, user_id, upper(path[2:]) AS page, (bytes + 1023) // 1024 AS kilobytes
    FROM requests
    WHERE status = 200 AND method = 'GET'
) TO 'data-out/page_views.csv' (HEADER true);
