-- Where the catalog came from. Empty for those imported when a Shopify CSV was the only source.
ALTER TABLE catalogs ADD COLUMN source TEXT NOT NULL DEFAULT '';
