-- A member's trial, which shoppers' endpoints and the list never see.
ALTER TABLE conversations ADD COLUMN is_playground BIGINT NOT NULL DEFAULT 0;
-- The verified customer that it belongs to, or empty.
ALTER TABLE conversations ADD COLUMN customer_id TEXT NOT NULL DEFAULT '';
-- The version that answered last.
ALTER TABLE conversations ADD COLUMN version_id TEXT NOT NULL DEFAULT '';
-- Each request raises the revision, and the summary catches up once the reply has ended.
ALTER TABLE conversations ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;
ALTER TABLE conversations ADD COLUMN summarized_revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN has_turns BIGINT NOT NULL DEFAULT 1;

CREATE INDEX conversations_by_age ON conversations (site_id, updated_at);
CREATE INDEX conversations_with_turns ON conversations (site_id, has_turns, updated_at);
CREATE INDEX conversations_to_summarize ON conversations (site_id, is_playground, updated_at)
    WHERE revision <> summarized_revision;
CREATE INDEX conversations_for_a_person ON conversations (site_id, id, needs_person) WHERE needs_person <> '';

ALTER TABLE sites ADD COLUMN last_summary_number BIGINT NOT NULL DEFAULT 0;

-- A conversation's row in the list.
CREATE TABLE summaries (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    -- Its lasting place in the list: when the conversation began, then six digits that break ties.
    place BIGINT NOT NULL,
    -- Rises with each write, in the order of commits, so that a replica can ask what is new.
    number BIGINT NOT NULL,
    cart_requests BIGINT NOT NULL,
    body TEXT NOT NULL,
    -- Each word that was said, once, without case or accents.
    words TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id),
    UNIQUE (site_id, place),
    UNIQUE (site_id, number),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX summaries_with_cart_requests ON summaries (site_id, place, cart_requests) WHERE cart_requests > 0;

-- An upgrade deletes nothing: a site that already has conversations keeps them until its owner sets a period.
INSERT INTO records (site_id, kind, id, body, created_at)
SELECT site_id, 'setting', 'retention', '{"days":0}', MAX(updated_at) FROM conversations GROUP BY site_id;
