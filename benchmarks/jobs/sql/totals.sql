CREATE VIEW sales AS FROM read_csv('../data-in/sales.txt', auto_detect = false, delim = '|', header = true,
    columns = {sale_id: 'BIGINT', sold_on: 'DATE', customer_id: 'INTEGER', product_id: 'INTEGER', store_id: 'INTEGER', quantity: 'INTEGER', price: 'DECIMAL(12,2)', channel: 'VARCHAR', receipt: 'VARCHAR'});

CREATE VIEW customers AS FROM read_csv('../data-in/customers.txt', auto_detect = false, delim = '|', header = true,
    columns = {customer_id: 'INTEGER', name: 'VARCHAR', email: 'VARCHAR', region: 'VARCHAR', segment: 'VARCHAR'});

COPY (
    SELECT region, segment, count(*) AS sales, sum(quantity) AS items,
        trunc(avg(quantity), 2)::DECIMAL(12,2) AS mean_items, max(quantity) AS most_items,
        sum(quantity * price) AS revenue, trunc(avg(quantity * price), 2)::DECIMAL(12,2) AS mean_amount,
        min(quantity * price) AS least_amount, max(quantity * price) AS most_amount
    FROM sales JOIN customers USING (customer_id)
    GROUP BY region, segment
    ORDER BY region, segment
) TO 'data-out/totals.txt' (DELIMITER '|', HEADER true);
