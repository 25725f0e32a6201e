-- What the search model made of each text, by the text's hash. `source` is 'catalog' or 'pages'.
CREATE TABLE vectors (
    site_id TEXT NOT NULL REFERENCES sites (id),
    source TEXT NOT NULL,
    hash TEXT NOT NULL,
    vector TEXT NOT NULL,
    PRIMARY KEY (site_id, source, hash)
);
