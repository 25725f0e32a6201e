-- Each time that a reply asked for a person: why, and what was withheld from the shopper.
CREATE TABLE hand_overs (
    site_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    body TEXT NOT NULL,
    FOREIGN KEY (site_id, conversation_id) REFERENCES conversations (site_id, id) ON DELETE CASCADE
);

CREATE INDEX hand_overs_of_a_conversation ON hand_overs (site_id, conversation_id, position);
