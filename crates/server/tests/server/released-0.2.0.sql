-- Rows that 0.2.0 wrote. The key is "open sesame", and the password is the tests' own.
DELETE FROM sites;
INSERT INTO "sites" VALUES('default',1,1,'My shop','','efc7d54541d44a6894b9fc6bf1495214',1,0,0,'null');
INSERT INTO "accounts" VALUES('d1c39d82db494a22a5fce5114fd4dfd8','owner@shop.example','Owner','$argon2id$v=19$m=19456,t=2,p=1$IRBav5g+pBnPZBBDoywzLg$69Md4eSDh0aAZs/3qFz5QtIYJYtIJt+hgdD/Q2TiWaQ','');
INSERT INTO "memberships" VALUES('default','d1c39d82db494a22a5fce5114fd4dfd8','owner',1798921607137,'');
INSERT INTO "agents" VALUES('default','efc7d54541d44a6894b9fc6bf1495214','Shopping assistant','shopping_assistant',1,'a58a1cdce8514114a4dfa62dfaeb2f60',1,1798921606901);
INSERT INTO "agent_versions" VALUES('default','a58a1cdce8514114a4dfa62dfaeb2f60','efc7d54541d44a6894b9fc6bf1495214',1,1,'{"label":"","model":"","blocks":[{"id":"","kind":"persona","name":"Shopping assistant","text":"You are this shop''s assistant. Help shoppers find what suits them, compare products and decide. Be warm, brief and honest, and stay on the subject of the shop."}],"tools":["product_carousel","product_comparison","product_detail","clarifying_questions","update_cart","site_page_content","site_page_search"],"capabilities":[],"uses_catalog":true,"custom_tools":[]}',1798921606901);
INSERT INTO "catalogs" VALUES('default',1,'USD','"woocommerce"',1798921607151,'{"format":"woo_csv","name":"p.csv","is_live":false,"is_operators":false,"shop_url":""}');
INSERT INTO "products" VALUES('default',1,0,'{"id":"1","handle":"camp-kettle","title":"Camp Kettle","description":"","product_type":"","vendor":"","tags":[],"url":"","media":[],"variants":[{"id":"1","title":"Camp Kettle","price":{"amount":1500,"currency":"USD"},"list_price":{"amount":2000,"currency":"USD"}}],"can_add_to_cart":true,"sales":[{"variant_id":"1","regular":2000,"reduced":1500,"from":null,"until":32503680000000}]}');
INSERT INTO "products" VALUES('default',1,1,'{"id":"2","handle":"tin-mug","title":"Tin Mug","description":"","product_type":"","vendor":"","tags":[],"url":"","media":[],"variants":[{"id":"2","title":"Tin Mug","price":{"amount":800,"currency":"USD"}}],"can_add_to_cart":true}');
INSERT INTO "conversations" VALUES('default','old','41ef4bb0b23661e66301aac36066912dac037827b4ae63a7b1165a5aa93ed4eb',1798921608175,1798921608175,'',0,'','a58a1cdce8514114a4dfa62dfaeb2f60',1,1,1);
INSERT INTO "messages" VALUES('default','old',0,'{"id":"mket","role":"user","parts":[{"type":"text","text":"kettle"}]}');
INSERT INTO "messages" VALUES('default','old',1,'{"id":"656809112b354309a830caaa4b41739c","role":"assistant","parts":[{"type":"step-start"},{"type":"tool-search_products","toolCallId":"call_32a4b91d8faf4dddb775469e52e92154","state":"output-available","input":{"query":"kettle","sort":"relevance","offset":0},"output":{"total":1,"currency":"USD","products":[{"product_id":"1","title":"Camp Kettle","variant_id":"1","price":"15.00 USD","was":"20.00 USD"}]}},{"type":"step-start"},{"type":"text","text":"I found one match: **Camp Kettle**, at $15.","state":"done"},{"type":"tool-product_carousel","toolCallId":"call_d070554415a545f0af3deb8df31644fb","state":"output-available","input":{"items":[{"product_id":"1","variant_id":"1","pitch":"In stock now.","badge":"25% off"}]},"output":{"items":[{"product":{"id":"1","title":"Camp Kettle","url":"http://127.0.0.1:37093/demo/products/camp-kettle","variants":[{"id":"1","title":"Camp Kettle","price":{"amount":1500,"currency":"USD"},"list_price":{"amount":2000,"currency":"USD"}}]},"variant_id":"1","pitch":"In stock now.","badge":"25% off"}]}},{"type":"step-start"}]}');
INSERT INTO "turns" VALUES('0ab7a66308a04a0abd26ab35b2e2eadf','default','old',1,'message mket',1,'{"id":"656809112b354309a830caaa4b41739c","role":"assistant","parts":[]}','finished',1798921618176,2,0);
INSERT INTO "chunk_batches" VALUES('default','0ab7a66308a04a0abd26ab35b2e2eadf',1,'{"type":"start","messageId":"656809112b354309a830caaa4b41739c"}',0);
INSERT INTO "chunk_batches" VALUES('default','0ab7a66308a04a0abd26ab35b2e2eadf',2,'{"type":"start-step"}
{"type":"tool-input-start","toolCallId":"call_32a4b91d8faf4dddb775469e52e92154","toolName":"search_products"}
{"type":"tool-input-available","toolCallId":"call_32a4b91d8faf4dddb775469e52e92154","toolName":"search_products","input":{"query":"kettle","sort":"relevance","offset":0}}
{"type":"tool-output-available","toolCallId":"call_32a4b91d8faf4dddb775469e52e92154","output":{"total":1,"currency":"USD","products":[{"product_id":"1","title":"Camp Kettle","variant_id":"1","price":"15.00 USD","was":"20.00 USD"}]}}
{"type":"finish-step"}
{"type":"start-step"}
{"type":"text-start","id":"0"}
{"type":"text-delta","id":"0","delta":"I found one match: **Camp Kettle**, "}
{"type":"text-delta","id":"0","delta":"at $15."}
{"type":"text-end","id":"0"}
{"type":"tool-input-start","toolCallId":"call_d070554415a545f0af3deb8df31644fb","toolName":"product_carousel"}
{"type":"tool-input-available","toolCallId":"call_d070554415a545f0af3deb8df31644fb","toolName":"product_carousel","input":{"items":[{"product_id":"1","variant_id":"1","pitch":"In stock now.","badge":"25% off"}]}}
{"type":"tool-output-available","toolCallId":"call_d070554415a545f0af3deb8df31644fb","output":{"items":[{"product":{"id":"1","title":"Camp Kettle","url":"http://127.0.0.1:37093/demo/products/camp-kettle","variants":[{"id":"1","title":"Camp Kettle","price":{"amount":1500,"currency":"USD"},"list_price":{"amount":2000,"currency":"USD"}}]},"variant_id":"1","pitch":"In stock now.","badge":"25% off"}]}}
{"type":"finish-step"}
{"type":"start-step"}
{"type":"finish-step"}
{"type":"finish"}',1);
INSERT INTO "summaries" VALUES('default','old',1798921608175000001,1,0,'{"first_message":"kettle","message_count":2,"cart_requests":0,"language":""}','kettle i found one match camp at $15');
INSERT INTO "records" VALUES('default','setting','contact','{"link":"mailto:help@shop.example"}',1798921608200);
INSERT INTO "jobs" VALUES('default','import','bf69bf54841f479e8201af4a15a06fc3',0,'{"kind":"import","state":"done","done":2,"total":2,"started_at":1798921607148,"error":null,"report":{"format":"woo_csv","products":2,"variants":2,"currency":"USD","cart":"woocommerce","view_only":0,"unpublished":0,"problems":0,"skipped":[]}}');
