-- Changes to stored JSON, which the two databases' SQL cannot both make. The server makes each and deletes its row.
CREATE TABLE pending_data_migrations (name TEXT PRIMARY KEY);

INSERT INTO pending_data_migrations VALUES ('search prices');
