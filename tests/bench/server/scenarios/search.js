// Product search beside Meilisearch: relevance on labelled searches, refusals, and speed on a large catalog.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { BINARY, serveWith } from '../../../support/server.js';
import { Visitor } from '../../../support/visitor.js';
import { cpuSeconds, onEmptyDatabase, peakMemory, spread, timed } from '../measure.js';
import { withMeilisearch } from '../meilisearch.js';
import { madeUpCatalog, shopifyCsv } from '../products.js';
import { shopperQueries } from '../prose.js';

const SHARED = fileURLToPath(new URL('../../../../../shared/', import.meta.url));
/** A folder of sets. Each has products.tsv, queries.tsv and labels.tsv, as docs/search.md describes. */
const SETS = process.env.AISLE_LABELLED_SETS ?? join(SHARED, 'relevance');
const WITH_MEANING = { AISLE_SEARCH_MODEL: undefined };

async function table(file) {
  const [header, ...rows] = (await readFile(file, 'utf8')).split(/\r?\n/).filter(Boolean);
  return rows.map((row) => Object.fromEntries(header.split('\t').map((name, at) => [name, row.split('\t')[at]])));
}

function ndcg(ranking, grades, depth) {
  const dcg = (inOrder) => inOrder.slice(0, depth).reduce((sum, grade, at) => sum + (2 ** grade - 1) / Math.log2(at + 2), 0);
  return dcg(ranking.map((id) => grades.get(id) ?? 0)) / dcg([...grades.values()].sort((a, b) => b - a));
}

/** Imports a Shopify CSV into a new data folder, which `work` may serve as often as it likes. */
async function withImport(csv, work) {
  const data = await mkdtemp(join(tmpdir(), 'aisle-'));
  const file = join(data, 'products.csv');
  await writeFile(file, csv);
  const store = () => promisify(execFile)(BINARY, ['import', file, '--currency', 'USD', '--data', data]);
  await onEmptyDatabase(async () => work(data, await timed(store))).finally(() => rm(data, { recursive: true }));
}

async function withShop(data, env, work) {
  let server;
  const started = await timed(async () => (server = await serveWith({ data, env, flags: ['--log-level', 'warn'] })));
  try {
    const api = await server.owner();
    const search = async (query, limit = 10) =>
      (await api('GET', `catalog/products?${new URLSearchParams({ query, limit })}`)).products.map((it) => it.product.id);
    const reply = async (text) => (await new Visitor().say(server, text)).all();
    const untilReady = async (meanwhile = () => sleep(500)) => {
      while ((await api('GET', 'catalog')).is_indexing) await meanwhile();
    };
    await work({ pid: server.pid, started, search, reply, untilReady });
  } finally {
    await server.stop();
  }
}

/** The products on a reply's first card. */
function shown(reply) {
  const events = reply.split('\n').filter((line) => line.startsWith('data: {'));
  const card = events.map((line) => JSON.parse(line.slice(6)).output).find((output) => output?.items || output?.product);
  return card ? (card.items ?? [card]).map((offer) => offer.product.id) : [];
}

async function relevance(name, { isSmall, report }) {
  const [rows, allQueries, labels] = await Promise.all(
    ['products', 'queries', 'labels'].map((file) => table(join(SETS, name, `${file}.tsv`))),
  );
  const products = rows.slice(0, isSmall ? 20 : undefined).map((row) => ({ ...row, id: row.product_id }));
  const gradesOf = new Map(allQueries.map(({ query_id }) => [query_id, new Map()]));
  for (const { query_id, product_id, grade } of labels) gradesOf.get(query_id)?.set(product_id, Number(grade));
  const queries = allQueries.filter(({ query_id }) => [...gradesOf.get(query_id).values()].some(Boolean));
  const score = async (what, find) => {
    const [sums, asked] = [[0, 0], queries.slice(0, isSmall ? 3 : undefined)];
    for (const { query_id, query } of asked) {
      const ranking = await find(query);
      [10, 6].forEach((depth, at) => (sums[at] += ndcg(ranking, gradesOf.get(query_id), depth) / asked.length));
    }
    report(`${name}: ${what}`, `nDCG@10 ${sums[0].toFixed(3)}, nDCG@6 ${sums[1].toFixed(3)}`);
  };
  await withMeilisearch(products, ({ search }) => score('Meilisearch', search));
  await withImport(shopifyCsv(products), async (data) => {
    await withShop(data, {}, ({ search }) => score('by words', search));
    if (isSmall) return;
    await withShop(data, WITH_MEANING, async ({ search, reply, untilReady }) => {
      await untilReady();
      await score('by words and meaning', search);
      await score('the built-in assistant', async (query) => shown(await reply(query)));
    });
  });
}

async function refusals({ report }) {
  const [file, queries] = [join(SHARED, 'data/catalogs/shopify-bicycles.csv'), await shopperQueries()];
  if (!existsSync(file)) return;
  await withImport(await readFile(file), (data) =>
    withShop(data, WITH_MEANING, async ({ search, untilReady }) => {
      await untilReady();
      let refused = 0;
      for (const query of queries) refused += (await search(query)).length === 0 ? 1 : 0;
      report('furniture searches in a bicycle shop: no match', `${Math.round((100 * refused) / queries.length)}%`);
    }),
  );
}

async function timeEach(queries, work) {
  const times = [];
  for (const query of queries) times.push(await timed(() => work(query)));
  return spread(times);
}

async function speed({ isSmall, report }) {
  const count = isSmall ? 300 : 100_000;
  const { products, queries } = await madeUpCatalog(count);
  const asked = queries.slice(0, isSmall ? 20 : undefined);
  await withMeilisearch(products, async ({ search, pid, indexed }) => {
    report(`${count} products, Meilisearch: index`, `${Math.round(indexed)} ms, ${await cpuSeconds(pid)} s of CPU`);
    report(`${count} products, Meilisearch: search`, await timeEach(asked, search));
  });
  await withImport(shopifyCsv(products), (data, imported) =>
    withShop(data, {}, async ({ search, pid, started }) => {
      report(`${count} products, by words: import`, `${Math.round(imported)} ms`);
      report(`${count} products, by words: load and index`, `${Math.round(started)} ms, ${await cpuSeconds(pid)} s of CPU`);
      report(`${count} products, by words: search`, await timeEach(asked, search));
    }),
  );
  if (isSmall) return;

  // Embedding them all would take most of an hour. Copies of 2,000 share their vectors, and cost a search as much.
  const copies = products.map((product, at) => ({ ...products[at % 2000], id: product.id }));
  await withImport(shopifyCsv(copies), (data) =>
    withShop(data, WITH_MEANING, async ({ search, reply, untilReady, pid }) => {
      const [before, replies] = [await cpuSeconds(pid), []];
      const chat = async () => {
        replies.push(await timed(() => reply(asked[replies.length % asked.length])));
        await sleep(1000);
      };
      const took = Math.round((await timed(() => untilReady(chat))) / 1000);
      report('2000 new texts: ready by meaning', `${took} s, ${Math.round((await cpuSeconds(pid)) - before)} s of CPU`);
      report('2000 new texts: a reply meanwhile', spread(replies));
      const idle = await cpuSeconds(pid);
      report(`${count} products, with meaning: search`, await timeEach(asked, search));
      report(`${count} products, with meaning: CPU a search`, `${Math.round((((await cpuSeconds(pid)) - idle) * 1000) / asked.length)} ms`);
      report(`${count} products, with meaning: peak memory`, `${await peakMemory(pid)} MB`);
    }),
  );
}

export async function run(settings) {
  const folders = existsSync(SETS) ? await readdir(SETS) : [];
  const sets = folders.filter((name) => existsSync(join(SETS, name, 'labels.tsv')));
  if (sets.length === 0) settings.report('relevance', `skipped: no labelled sets in ${SETS}`);
  for (const name of sets.slice(0, settings.isSmall ? 1 : undefined)) await relevance(name, settings);
  if (!settings.isSmall) await refusals(settings);
  await speed(settings);
}
