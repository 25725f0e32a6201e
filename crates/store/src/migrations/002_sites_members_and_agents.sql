ALTER TABLE sites ADD COLUMN name TEXT NOT NULL DEFAULT 'My shop';
ALTER TABLE sites ADD COLUMN address TEXT NOT NULL DEFAULT '';
-- The agent that answers shoppers. The server gives a site without one its first.
ALTER TABLE sites ADD COLUMN agent_id TEXT NOT NULL DEFAULT '';

-- Small things that are read whole and never searched: settings, roles, instruction blocks, notices.
CREATE TABLE records (
    site_id TEXT NOT NULL REFERENCES sites (id),
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, kind, id)
);

-- A total for the current period, shared by every replica: sign-in attempts, tokens, a chore's turn.
CREATE TABLE counters (
    site_id TEXT NOT NULL,
    name TEXT NOT NULL,
    period_end BIGINT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (site_id, name, period_end)
);

-- People, and API keys, which have no email or password.
CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    email TEXT UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    language TEXT NOT NULL DEFAULT ''
);

CREATE TABLE memberships (
    site_id TEXT NOT NULL REFERENCES sites (id),
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    role_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, account_id)
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

-- One-time links.
CREATE TABLE links (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    site_id TEXT NOT NULL REFERENCES sites (id),
    purpose TEXT NOT NULL,
    email TEXT NOT NULL,
    role_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE agents (
    site_id TEXT NOT NULL REFERENCES sites (id),
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    is_online BIGINT NOT NULL,
    live_version_id TEXT NOT NULL,
    last_number BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id)
);

CREATE TABLE agent_versions (
    site_id TEXT NOT NULL,
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    -- 0 for a draft.
    number BIGINT NOT NULL,
    is_locked BIGINT NOT NULL,
    spec TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id),
    FOREIGN KEY (site_id, agent_id) REFERENCES agents (site_id, id) ON DELETE CASCADE
);

-- The latest import or crawl of each site.
CREATE TABLE jobs (
    site_id TEXT NOT NULL REFERENCES sites (id),
    kind TEXT NOT NULL,
    run_id TEXT NOT NULL,
    -- 0 once it has ended.
    lease_until BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, kind)
);

CREATE TABLE tool_calls (
    site_id TEXT NOT NULL,
    id TEXT NOT NULL,
    -- NULL for a call from the test panel.
    conversation_id TEXT,
    custom_tool_id TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX tool_calls_by_conversation ON tool_calls (site_id, conversation_id, created_at);
CREATE INDEX tool_calls_by_tool ON tool_calls (site_id, custom_tool_id, created_at);

-- Why a person should look at it, or empty.
ALTER TABLE conversations ADD COLUMN needs_person TEXT NOT NULL DEFAULT '';
