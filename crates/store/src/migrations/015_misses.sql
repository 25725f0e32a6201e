-- A reply that fell short. It holds a shopper's words, so it goes with its conversation.
CREATE TABLE misses (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    -- 1 for the shopper's rating, and 0 for what the reply itself shows.
    is_rating BIGINT NOT NULL,
    kind TEXT NOT NULL,
    question TEXT NOT NULL,
    -- What is compared: the thing searched for, or else the question.
    subject TEXT NOT NULL,
    product_id TEXT NOT NULL,
    language TEXT NOT NULL,
    -- The search that found nothing, as JSON, until it has been grouped.
    search TEXT NOT NULL,
    -- Empty until it has been grouped.
    group_id TEXT NOT NULL DEFAULT '',
    -- The subject's, as base64. Empty while it has been grouped by words alone.
    vector TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL DEFAULT 'open',
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, message_id, is_rating),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX misses_by_group ON misses (site_id, state, group_id, created_at, kind, conversation_id);
CREATE INDEX misses_by_age ON misses (site_id, created_at);
CREATE INDEX misses_to_group ON misses (site_id, created_at) WHERE group_id = '';
CREATE INDEX misses_to_embed ON misses (site_id, created_at) WHERE vector = '';
