CREATE VIEW lines AS FROM read_csv('../data-in/postings.dat', auto_detect = false, header = false,
    columns = {line: 'VARCHAR'});

CREATE VIEW customers AS FROM read_csv('../data-in/holders.txt', auto_detect = false, delim = '|', header = false,
    columns = {customer_id: 'INTEGER', name: 'VARCHAR', email: 'VARCHAR', region: 'VARCHAR', segment: 'VARCHAR'});

CREATE VIEW postings AS SELECT line, line[1:10]::BIGINT AS posting_id, line[11:20] AS booked, line[21:29]::INTEGER AS customer_id,
    line[31:41]::BIGINT * if(line[30] = 'D', -0.01, 0.01) AS amount
FROM lines;

COPY (
    SELECT rpad(posting_id::VARCHAR, 10, ' ') || booked || rpad(name, 24, ' ') || rpad(segment, 12, ' ') || rpad(amount::VARCHAR, 12, ' ')
    FROM postings JOIN customers USING (customer_id)
    ORDER BY posting_id
) TO 'data-out/ledger.dat' (HEADER false);

COPY (
    SELECT line FROM postings ANTI JOIN customers USING (customer_id) ORDER BY posting_id
) TO 'data-out/unknown.dat' (HEADER false);
