-- Times are milliseconds since 1970. Bodies are JSON.

CREATE TABLE sites (
    id TEXT PRIMARY KEY,
    -- The generation being served, or 0 before the first import.
    catalog_generation BIGINT NOT NULL DEFAULT 0,
    -- The newest generation that an import has begun to write.
    claimed_generation BIGINT NOT NULL DEFAULT 0
);

INSERT INTO sites (id) VALUES ('default');

CREATE TABLE catalogs (
    site_id TEXT NOT NULL REFERENCES sites (id),
    generation BIGINT NOT NULL,
    currency TEXT NOT NULL,
    cart_ids TEXT NOT NULL,
    imported_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, generation)
);

CREATE TABLE products (
    site_id TEXT NOT NULL REFERENCES sites (id),
    generation BIGINT NOT NULL,
    position BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, generation, position)
);

CREATE TABLE conversations (
    site_id TEXT NOT NULL REFERENCES sites (id),
    id TEXT NOT NULL,
    -- Empty for a conversation begun without a key.
    key_hash TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id)
);

CREATE TABLE messages (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, position),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

-- One run of the assistant, in answer to one request.
CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    -- What the request brought, by which a repeat is known.
    cause TEXT NOT NULL,
    -- The message that the turn writes, and that message as the turn found it.
    message_position BIGINT NOT NULL,
    message_before TEXT NOT NULL,
    -- running, finished, failed or stopped. Anyone can stop a turn by changing it.
    state TEXT NOT NULL,
    lease_until BIGINT NOT NULL,
    batch_count BIGINT NOT NULL,
    UNIQUE (site_id, conversation_id, number),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE TABLE chunk_batches (
    site_id TEXT NOT NULL,
    turn_id TEXT NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    -- A chunk on each line.
    chunks TEXT NOT NULL,
    is_last BIGINT NOT NULL,
    PRIMARY KEY (turn_id, number)
);
