// `/mcp`, through the official client.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from '@playwright/test';
import { serve } from './support/server.js';
import { Visitor, request } from './support/visitor.js';

const REQUEST = { product_id: 'mug', variant_id: 'mug-blue', variant_label: 'Blue' };
const visitor = new Visitor();
let server, api;

test.beforeAll(async () => {
  server = await serve();
  api = await server.owner();
  const parts = [
    { type: 'text', text: 'Add the mug to my cart' },
    { type: 'data-add_to_cart_request', data: REQUEST },
  ];
  visitor.message = { id: 'tap', role: 'user', parts };
  await (await visitor.repeat(server)).all();
});
test.afterAll(() => server?.stop());

const keyFor = async (role_id, site = 'default') =>
  `Bearer ${(await api('POST', `/api/sites/${site}/keys`, { name: 'Reports', role_id })).secret}`;

async function connect(headers) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit: { headers } }));
  return client;
}

test('lists and reads conversations, with an add-to-cart message as two blocks', async () => {
  const client = await connect({ authorization: await keyFor('viewer') });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['get_conversation', 'get_insights', 'list_conversations']),
  );
  const found = await client.callTool({ name: 'list_conversations', arguments: { search: 'MUG', asked_for_cart: true } });
  const [{ id }] = found.structuredContent.conversations;
  const read = await client.callTool({ name: 'get_conversation', arguments: { conversation_id: id } });
  expect(read.structuredContent.messages[0].blocks).toEqual([
    { type: 'text', text: 'Add the mug to my cart' },
    { type: 'add_to_cart_request', ...REQUEST },
  ]);
  expect(JSON.parse(read.content[0].text)).toEqual(await api('GET', `conversations/${id}`));
  const refused = await client.callTool({ name: 'list_conversations', arguments: { limit: 'many' } });
  expect(refused).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('limit') }] });
});

test('lists misses, and lists answers and checks to a key that may view agents', async () => {
  await (await new Visitor().say(server, 'Do you sell pianos?')).all();
  await api('POST', 'insights/answers', { questions: ['Do you engrave?'], text: 'Yes.' });
  const client = await connect({ authorization: await keyFor('viewer') });
  const read = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  expect(await read('list_misses', { kind: 'no_match' })).toMatchObject({ groups: [{ subject: 'pianos' }] });
  expect(await read('list_answers')).toMatchObject({ answers: [{ text: 'Yes.' }] });
  expect(await read('list_checks')).toEqual({ checks: [], run: null });
  expect(JSON.stringify(await client.listTools())).not.toContain('$ref');

  const role = await api('POST', 'roles', { name: 'Reader', permissions: { conversations: 'view' } });
  const reader = await connect({ authorization: await keyFor(role.id) });
  expect(await reader.callTool({ name: 'list_checks' })).toMatchObject({ isError: true });
});

test('needs a key that may view conversations, and sees only its own site', async () => {
  await expect(connect({})).rejects.toThrow('API key');
  await expect(connect({ cookie: api.cookie })).rejects.toThrow('API key');
  const role = await api('POST', 'roles', { name: 'Agents only', permissions: { agents: 'edit' } });
  await expect(connect({ authorization: await keyFor(role.id) })).rejects.toThrow('Conversations: View');

  const second = await api('POST', '/api/sites', { name: 'Second' });
  const client = await connect({ authorization: await keyFor('admin', second.id) });
  const read = await client.callTool({ name: 'get_conversation', arguments: { conversation_id: visitor.id } });
  expect(read).toMatchObject({ isError: true, content: [{ text: 'There is no such conversation.' }] });
});

test('answers under a proxy’s host name, with no session', async () => {
  const headers = {
    host: 'chat.shop.example',
    authorization: await keyFor('viewer'),
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  expect(await (await request(`${server.url}/mcp`, { method: 'POST', headers, body })).all()).toContain('get_conversation');
});
