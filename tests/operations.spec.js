// Stopping the server, and what its operator can see.
import { scriptedModel } from './support/model.js';
import { serveWith } from './support/server.js';
import { expect, test } from './support/shop.js';
import { Visitor, gate } from './support/visitor.js';

let model;
test.beforeEach(async () => (model = await scriptedModel()));
test.afterEach(() => model.stop());

const isHealthy = ({ url }) => fetch(`${url}/healthz`).then(({ ok }) => ok, () => false);

for (const signal of ['SIGTERM', 'SIGINT']) {
  test(`after ${signal} the health check fails, and a running reply finishes`, async () => {
    const [server, held] = [await serveWith({ env: model.env }), gate()];
    model.script.push({ text: 'Nearly', until: held });
    const reply = await new Visitor().say(server, 'Hello');
    await reply.until('Nearly');
    const stopped = server.stop(signal);
    await expect.poll(() => isHealthy(server)).toBe(false);
    held.open();
    expect(await reply.all()).toContain('"type":"finish"');
    expect(await stopped).toBe(0);
  });
}

test('a reply that outlasts the grace period fails, and its repeat runs at once', async () => {
  const [other, visitor] = [await serveWith({ env: model.env }), new Visitor()];
  try {
    const server = await serveWith({ env: model.env, data: other.data, flags: ['--grace', '0'] });
    model.script.push({ text: 'Endless', until: gate() }, { text: 'Again' });
    const reply = await visitor.say(server, 'Hello');
    await reply.until('Endless');
    expect(await server.stop('SIGTERM')).toBe(0);
    expect(await reply.all()).toContain('"type":"error"');
    expect(await (await visitor.repeat(other)).all()).toContain('Again');
  } finally {
    await other.stop();
  }
});

test('metrics have their own address, and they and the JSON log hold nothing of a shopper', async () => {
  const flags = ['--metrics', '127.0.0.1:0', '--log', 'json', '--log-level', 'debug'];
  const [server, visitor, held] = [await serveWith({ env: model.env, flags, keepsLog: true }), new Visitor(), gate()];
  const scrape = async () => (await fetch(/Metrics: (\S+)/.exec(server.printed)[1])).text();
  try {
    model.script.push({ calls: [['search_products', { query: 'xylophone' }]] }, { text: 'None', until: held });
    const reply = await visitor.say(server, 'A xylophone, please');
    await reply.until('None');
    expect(await scrape()).toContain('aisle_running_replies 1');
    held.open();
    await reply.all();
    await (await visitor.resume(server)).all();
    const api = await server.owner();
    await api('GET', 'conversations?search=xylophone');

    await expect.poll(scrape).toContain('aisle_tokens_total{site="default"} 240');
    const metrics = await scrape();
    expect(metrics).toContain('aisle_requests_total{route="/api/chat/{id}/stream",status="200"} 1');
    expect(metrics).toContain('aisle_first_chunk_seconds_count 1');
    expect(metrics).toContain('aisle_tool_calls_total{tool="search_products",outcome="ok"} 2');
    expect((await fetch(`${server.url}/metrics`)).status).toBe(404);

    model.script.push({ status: 400, text: 'Cannot answer "A xylophone, please".' });
    await (await visitor.say(server, 'A xylophone, please')).all();
    expect((await api('GET', 'notices'))[0].detail).toContain('xylophone');
    await expect.poll(server.log).toMatch(/"route":"none"[^]*the owner has a notice[^]*\n$/);
    const lines = server.log().trim().split('\n').map((line) => JSON.parse(line));
    expect(lines).toContainEqual(expect.objectContaining({ method: 'POST', route: '/api/chat', status: 200 }));
    for (const secret of ['xylophone', visitor.id, visitor.key, api.cookie.split('=')[1]]) {
      expect(metrics + server.log()).not.toContain(secret);
    }
  } finally {
    await server.stop();
  }
});
