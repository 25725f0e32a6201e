-- Events are counted after a reply has ended, so that no shopper waits. Conversations from before are counted too.
ALTER TABLE conversations ADD COLUMN counted_revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN tokens BIGINT NOT NULL DEFAULT 0;

CREATE INDEX conversations_to_count ON conversations (site_id, is_playground, updated_at)
    WHERE revision <> counted_revision;

-- The time zone in which the days of insight_totals were added up.
ALTER TABLE sites ADD COLUMN insight_zone TEXT NOT NULL DEFAULT '';

-- What a conversation added to the totals. It keeps a repeat from counting, and finds a figure's conversations.
CREATE TABLE insight_events (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    figure TEXT NOT NULL,
    -- Tells apart a conversation's events of one figure.
    cause TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    version_id TEXT NOT NULL,
    product_id TEXT NOT NULL,
    currency TEXT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (site_id, conversation_id, figure, cause),
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX insight_events_by_time ON insight_events (site_id, figure, happened_at);

-- Sums of events, which outlive their conversations.
CREATE TABLE insight_totals (
    site_id TEXT NOT NULL REFERENCES sites (id),
    -- 0: a quarter of an hour, from which the others can be made again in any time zone.
    -- 1: a day, for all products together. 2: a product's day. 3: a product's 16 days.
    span BIGINT NOT NULL,
    -- Counted from 1970.
    period BIGINT NOT NULL,
    figure TEXT NOT NULL,
    product_id TEXT NOT NULL,
    currency TEXT NOT NULL,
    version_id TEXT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (site_id, span, period, figure, product_id, currency, version_id)
);

-- The amounts of each order that followed a conversation, so that a repeat or a later refund corrects the totals.
CREATE TABLE insight_orders (
    site_id TEXT NOT NULL REFERENCES sites (id),
    id_hash TEXT NOT NULL,
    -- Set while only a refund has arrived.
    expires_at BIGINT,
    body TEXT NOT NULL,
    PRIMARY KEY (site_id, id_hash)
);

CREATE INDEX insight_orders_to_expire ON insight_orders (expires_at) WHERE expires_at IS NOT NULL;
