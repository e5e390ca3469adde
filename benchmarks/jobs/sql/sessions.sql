CREATE VIEW events AS FROM read_csv(['../data-in/web.tsv', '../data-in/app.tsv'], auto_detect = false, delim = '\t', header = false,
    columns = {event_id: 'BIGINT', session_id: 'INTEGER', happened: 'TIMESTAMP', page: 'VARCHAR', seconds: 'INTEGER', device: 'VARCHAR'});

COPY (
    SELECT session_id, min(happened), max(happened), count(*), sum(seconds),
        array_to_string(list_transform(list_sort(list((happened, event_id, page))), lambda event: event[3]), '>')
    FROM events
    GROUP BY session_id
    ORDER BY session_id
) TO 'data-out/sessions.tsv' (DELIMITER '\t', HEADER false);
