CREATE VIEW invoices AS FROM read_csv('../data-in/invoices.csv', auto_detect = false, header = true, quote = '"', escape = '"', new_line = '\r\n',
    columns = {invoice_id: 'BIGINT', issued: 'DATE', customer_id: 'INTEGER', amount: 'DECIMAL(12,2)', status: 'VARCHAR', remark: 'VARCHAR'});

CREATE VIEW customers AS FROM read_csv('../data-in/customers.txt', auto_detect = false, delim = '|', header = true,
    columns = {customer_id: 'INTEGER', name: 'VARCHAR', email: 'VARCHAR', region: 'VARCHAR', segment: 'VARCHAR'});

COPY (
    SELECT coalesce(region, 'Unknown') AS region, name AS customer, invoice_id, issued, amount, remark
    FROM invoices LEFT JOIN customers USING (customer_id)
    WHERE status != 'void' AND amount > 0
    ORDER BY 1, amount DESC, invoice_id
) TO 'data-out/report.csv' (HEADER true, FORCE_QUOTE *, NEW_LINE '\r\n');

COPY (
    FROM invoices WHERE status = 'void' OR amount <= 0
) TO 'data-out/rejected.csv' (HEADER true, FORCE_QUOTE *, NEW_LINE '\r\n');
