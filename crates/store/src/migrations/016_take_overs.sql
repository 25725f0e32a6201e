-- A site's inbox. Its row is locked for each change, so that changes are numbered in the order of their commits.
CREATE TABLE inboxes (
    site_id TEXT PRIMARY KEY REFERENCES sites (id) ON DELETE CASCADE,
    last_change BIGINT NOT NULL DEFAULT 0,
    -- When someone who may reply last had the dashboard open.
    watched_at BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE take_overs (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    state TEXT NOT NULL,
    asked_at BIGINT NOT NULL,
    last_change BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX take_overs_by_change ON take_overs (site_id, last_change);
CREATE INDEX take_overs_by_state ON take_overs (site_id, state, asked_at);

-- What people wrote to the shopper. In `messages` they would break up the pairs of a question and its reply.
CREATE TABLE team_messages (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    id TEXT NOT NULL,
    -- The id of the reply that it comes after.
    follows TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, number),
    FOREIGN KEY (site_id, conversation_id) REFERENCES take_overs (site_id, conversation_id) ON DELETE CASCADE
);

-- Apart from all that a shopper or a model is given.
CREATE TABLE team_notes (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, number),
    FOREIGN KEY (site_id, conversation_id) REFERENCES take_overs (site_id, conversation_id) ON DELETE CASCADE
);

-- Emails and webhook requests that have yet to be sent.
CREATE TABLE deliveries (
    site_id TEXT NOT NULL,
    id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    body TEXT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id),
    FOREIGN KEY (site_id, conversation_id) REFERENCES take_overs (site_id, conversation_id) ON DELETE CASCADE
);

CREATE INDEX deliveries_by_time ON deliveries (site_id, due_at);
CREATE INDEX deliveries_of_a_conversation ON deliveries (site_id, conversation_id);
