-- Attached files and a model's reasoning, kept until the shopper's next message.
CREATE TABLE asides (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, kind),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

-- Another replica wants the turn stopped. Its own server does that, since only it knows what the shopper has seen.
ALTER TABLE turns ADD COLUMN is_stop_asked BIGINT NOT NULL DEFAULT 0;

CREATE INDEX turns_to_stop ON turns (id) WHERE is_stop_asked = 1 AND state = 'running';
