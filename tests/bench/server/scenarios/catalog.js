// Imports, and searches through the admin API and the built-in assistant.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { BINARY, serveWith } from '../../../support/server.js';
import { Visitor } from '../../../support/visitor.js';
import { onEmptyDatabase, peakMemory, spread, timed } from '../measure.js';
import { madeUpCatalog, shopifyCsv } from '../products.js';

async function ask(server, text) {
  const reply = await (await new Visitor().say(server, text)).all();
  if (!reply.includes('"finish"')) throw new Error(reply);
}

async function timeEach(queries, work) {
  const times = [];
  for (const query of queries) times.push(await timed(() => work(query)));
  return spread(times);
}

async function measure(count, data, { isSmall, report }) {
  const madeUp = await madeUpCatalog(count);
  const queries = madeUp.queries.slice(0, isSmall ? 20 : undefined);
  const file = join(data, 'products.csv');
  await writeFile(file, shopifyCsv(madeUp.products));
  const flags = ['import', file, '--currency', 'USD', '--data', data, '--json'];
  let variants, server;
  const store = async () => ({ variants } = JSON.parse((await promisify(execFile)(BINARY, flags)).stdout));
  const took = await timed(store);
  report(`${count} products: import`, `${Math.round(variants / (took / 1000))} variants a second`);
  const start = async () => (server = await serveWith({ data }));
  report(`${count} products: load and index`, `${Math.round(await timed(start))} ms`);
  try {
    const api = await server.owner();
    const search = (filters) => (query) =>
      api('GET', `catalog/products?${new URLSearchParams({ query, limit: '6', in_stock: 'true', ...filters })}`);
    const filtered = search({ option: 'navy', max_price: '20000', sort: 'price_ascending' });
    const reply = (query) => ask(server, query);
    report(`${count} products: search, with its HTTP request`, await timeEach(queries, search({})));
    report(`${count} products: search with filters and a sort`, await timeEach(queries, filtered));
    report(`${count} products: the built-in assistant's whole reply`, await timeEach(queries, reply));
    report(`${count} products: peak memory`, `${await peakMemory(server.pid)} MB`);
    const [meanwhile] = await Promise.all([timeEach(queries, reply), store()]);
    report(`${count} products: the same reply during another import`, meanwhile);
  } finally {
    await server.stop();
  }
}

export async function run(settings) {
  for (const count of settings.isSmall ? [300] : [10_000, 100_000]) {
    const data = await mkdtemp(join(tmpdir(), 'aisle-'));
    await onEmptyDatabase(() => measure(count, data, settings)).finally(() => rm(data, { recursive: true }));
  }
}
