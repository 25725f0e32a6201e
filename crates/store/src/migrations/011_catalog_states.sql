-- writing, held, served, previous or discarded. sites.catalog_generation names the one that is served.
ALTER TABLE catalogs ADD COLUMN state TEXT NOT NULL DEFAULT 'served';
-- While it is being written, the last write. Afterwards, when its source was last read or a person last chose it.
ALTER TABLE catalogs ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
-- A hash of what was imported, by which a refresh knows that nothing changed.
ALTER TABLE catalogs ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '';
-- Why it is held, as JSON.
ALTER TABLE catalogs ADD COLUMN hold TEXT NOT NULL DEFAULT 'null';

UPDATE catalogs SET checked_at = imported_at;
UPDATE catalogs SET state = 'discarded'
    WHERE generation <> (SELECT catalog_generation FROM sites WHERE id = catalogs.site_id);
