-- The person who made an invitation or an API key, or empty.
ALTER TABLE links ADD COLUMN issuer_id TEXT NOT NULL DEFAULT '';
ALTER TABLE memberships ADD COLUMN issuer_id TEXT NOT NULL DEFAULT '';
