CREATE TABLE custom_tools (
    site_id TEXT NOT NULL REFERENCES sites (id),
    id TEXT NOT NULL,
    slug TEXT NOT NULL,
    status TEXT NOT NULL,
    -- Why the server deactivated it, or empty.
    off_reason TEXT NOT NULL,
    -- As last saved, and as last published (empty until then).
    spec TEXT NOT NULL,
    published TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, id),
    UNIQUE (site_id, slug)
);

-- Named secrets, connections' credentials and the key for customers' tokens.
CREATE TABLE secrets (
    site_id TEXT NOT NULL REFERENCES sites (id),
    name TEXT NOT NULL,
    -- The nonce and the ciphertext, in base64.
    sealed TEXT NOT NULL,
    last_characters TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (site_id, name)
);

-- What scripts have set.
CREATE TABLE conversation_variables (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, name),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

-- A call that writes, as it was put to the shopper.
CREATE TABLE confirmations (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    -- The id of the call that asked.
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    -- Whoever raises it to 1 makes the call.
    claims BIGINT NOT NULL,
    -- Empty until the call has ended.
    result TEXT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, id),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);
