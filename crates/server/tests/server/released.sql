-- Rows as 0.1.0 wrote them. The key is "open sesame".
UPDATE sites SET catalog_generation = 1, claimed_generation = 1;
INSERT INTO catalogs VALUES ('default', 1, 'EUR', '"custom"', 1700000000000);
INSERT INTO products VALUES ('default', 1, 0, '{"id":"kettle","handle":"kettle","title":"Camp Kettle",
    "description":"Boils a litre.","product_type":"Kettles","vendor":"","tags":[],"url":"/demo/products/kettle",
    "media":[],"variants":[{"id":"k1","title":"Steel","price":{"amount":2400,"currency":"EUR"}}],
    "can_add_to_cart":true}');
INSERT INTO conversations VALUES ('default', 'old', '41ef4bb0b23661e66301aac36066912dac037827b4ae63a7b1165a5aa93ed4eb',
    1700000000000, 1700000000000);
INSERT INTO messages VALUES
    ('default', 'old', 0, '{"id":"m","role":"user","metadata":{"locale":"fr"},
        "parts":[{"type":"text","text":"Une théière"}]}'),
    ('default', 'old', 1, '{"id":"a","role":"assistant","parts":[{"type":"tool-search_products","toolCallId":"c",
        "state":"output-available","input":{"query":"théière","max_price":1999},"output":{"total":0,"products":[]}},
        {"type":"text","text":"No match.","state":"done"}]}');
INSERT INTO turns VALUES ('t', 'default', 'old', 1, 'message m', 1, '{"id":"a","role":"assistant","parts":[]}',
    'finished', 1700000010000, 2);
INSERT INTO chunk_batches VALUES
    ('default', 't', 1, '{"type":"start","messageId":"a"}', 0),
    ('default', 't', 2, '{"type":"text-start","id":"0"}
{"type":"text-delta","id":"0","delta":"No match."}
{"type":"text-end","id":"0"}
{"type":"finish"}', 1);
