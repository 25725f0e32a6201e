-- The generation of pages being served, or 0 before the first crawl.
ALTER TABLE sites ADD COLUMN pages_generation BIGINT NOT NULL DEFAULT 0;
-- The only generation that may still be written and served.
ALTER TABLE sites ADD COLUMN pages_claimed BIGINT NOT NULL DEFAULT 0;
-- JSON: the served generation's start address, counts and report.
ALTER TABLE sites ADD COLUMN pages_summary TEXT NOT NULL DEFAULT 'null';

CREATE TABLE pages (
    site_id TEXT NOT NULL REFERENCES sites (id),
    generation BIGINT NOT NULL,
    -- The path and query, without what does not change the page.
    path TEXT NOT NULL,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    -- The title and the path in lower case without accents, for the dashboard's list.
    words TEXT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    read_at BIGINT NOT NULL,
    -- How many crawls in a row have failed to read it.
    misses BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, generation, path)
);
