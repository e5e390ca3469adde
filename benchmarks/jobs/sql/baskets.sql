CREATE VIEW baskets AS FROM read_csv('../data-in/baskets.txt', auto_detect = false, delim = '|', header = true,
    columns = {basket_id: 'BIGINT', bought: 'DATE', shopper: 'VARCHAR', articles: 'VARCHAR'});

COPY (
    SELECT article, count(*) AS times, min(bought) AS first_bought, max(bought) AS last_bought, min(basket_id) AS first_basket
    FROM (
        SELECT basket_id, bought, unnest(items) AS article, generate_subscripts(items, 1) AS place
        FROM (SELECT basket_id, bought, string_split(articles, ',') AS items FROM baskets))
    GROUP BY article
    ORDER BY min(basket_id * 10 + place)
) TO 'data-out/articles.txt' (DELIMITER '|', HEADER true);
