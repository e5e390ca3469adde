CREATE VIEW sales AS FROM read_csv('../data-in/sales.txt', auto_detect = false, delim = '|', header = true,
    columns = {sale_id: 'BIGINT', sold_on: 'DATE', customer_id: 'INTEGER', product_id: 'INTEGER', store_id: 'INTEGER', quantity: 'INTEGER', price: 'DECIMAL(12,2)', channel: 'VARCHAR', receipt: 'VARCHAR'});

CREATE VIEW customers AS FROM read_csv('../data-in/customers.txt', auto_detect = false, delim = '|', header = true,
    columns = {customer_id: 'INTEGER', name: 'VARCHAR', email: 'VARCHAR', region: 'VARCHAR', segment: 'VARCHAR'});

CREATE VIEW products AS FROM read_csv('../data-in/products.txt', auto_detect = false, delim = '|', header = false,
    columns = {product_id: 'INTEGER', product: 'VARCHAR', category: 'VARCHAR'});

CREATE VIEW stores AS FROM read_csv('../data-in/stores.txt', auto_detect = false, delim = '|', header = false,
    columns = {store_id: 'INTEGER', store: 'VARCHAR', city: 'VARCHAR'});

COPY (
    SELECT sale_id, sold_on, name, region, product, category, store, quantity, quantity * price AS amount
    FROM sales JOIN customers USING (customer_id) JOIN products USING (product_id) JOIN stores USING (store_id)
    ORDER BY sale_id
) TO 'data-out/facts.txt' (DELIMITER '|', HEADER true);
