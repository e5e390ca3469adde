CREATE VIEW history AS FROM read_csv('../data-in/history.csv', auto_detect = false, delim = ';', header = false,
    columns = {version_id: 'BIGINT', account_id: 'INTEGER', changed: 'TIMESTAMP', status: 'VARCHAR', balance: 'DECIMAL(12,2)', clerk: 'VARCHAR'});

COPY (
    FROM history
    QUALIFY row_number() OVER (PARTITION BY account_id ORDER BY changed DESC, version_id) = 1
    ORDER BY account_id
) TO 'data-out/accounts.csv' (DELIMITER ';', HEADER false);
