// The Insights page's requests over a year of a million events, and what recording adds to a reply.
// It writes the events with `sqlite3` or `psql`. With AISLE_BIN_BEFORE, replies are compared with that binary's.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scriptedModel } from '../../../support/model.js';
import { hasPostgres, scratchDatabase } from '../../../support/postgres.js';
import { BINARY, serveWith } from '../../../support/server.js';
import { Visitor } from '../../../support/visitor.js';
import { spread, timed } from '../measure.js';

const DAY = 86_400_000;
const PRODUCTS = 5000;
/** Each figure, and how many in 20 conversations have it. Together that is 5 events to a conversation. */
const EVENTS = [
  ['conversations', 20],
  ['shown', 16],
  ['tokens', 20],
  ['clicks', 18],
  ['adds', 8],
  ['orders', 3],
  ['revenue', 3],
  ['chat_items', 3],
  ['chat_revenue', 3],
  ['good_ratings', 4],
  ['bad_ratings', 1],
  ['hand_overs', 1],
];

function fill(server, conversations) {
  const [start, step] = [Date.now() - 365 * DAY, Math.floor((365 * DAY) / conversations)];
  const figures = EVENTS.map(([figure, share]) => `SELECT '${figure}' AS figure, ${share} AS share`).join(' UNION ALL ');
  // The product of two remainders makes some products far more popular than others.
  const product = `'p' || (c.created_at / ${step} % 4999) * (c.created_at / ${step} * 7919 % 997) / 997 % ${PRODUCTS}`;
  const summary = '{"first_message":"Hello","message_count":2,"cart_requests":0,"language":"en"}';
  const sql = `BEGIN;
    WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${conversations})
    INSERT INTO conversations (site_id, id, key_hash, version_id, created_at, updated_at, summarized_revision, counted_revision, has_turns)
    SELECT 'default', 'c' || n, '', 'v' || n * 12 / ${conversations}, ${start} + n * ${step}, ${Date.now()}, 1, 1, 0 FROM numbers;
    INSERT INTO summaries (site_id, conversation_id, place, number, cart_requests, body, words)
    SELECT site_id, id, created_at * 1000000, -created_at, 0, '${summary}', '' FROM conversations;
    INSERT INTO insight_events
    SELECT c.site_id, c.id, f.figure, '', c.created_at, c.version_id,
      CASE WHEN f.figure IN ('clicks', 'adds', 'chat_items', 'chat_revenue') THEN ${product} ELSE '' END,
      CASE WHEN f.figure LIKE '%revenue' THEN 'USD' ELSE '' END, 1
    FROM conversations c CROSS JOIN (${figures}) f WHERE c.created_at / ${step} % 20 < f.share;
    INSERT INTO insight_totals
    SELECT site_id, 0, happened_at / 900000, figure, product_id, currency, version_id, SUM(amount) FROM insight_events
    GROUP BY site_id, happened_at / 900000, figure, product_id, currency, version_id;
    COMMIT; SELECT COUNT(*) FROM insight_events;`;
  return Number(runSql(server, sql));
}

function runSql(server, sql) {
  const [client, ...flags] = hasPostgres
    ? ['psql', '--no-psqlrc', '--quiet', '--tuples-only', '--set=ON_ERROR_STOP=1', process.env.DATABASE_URL]
    : ['sqlite3', '-bail', '-cmd', '.timeout 30000', join(server.data, 'aisle.db')];
  return execFileSync(client, flags, { input: sql });
}

async function pages({ isSmall, report }) {
  const server = await serveWith();
  try {
    const api = await server.owner();
    const events = fill(server, isSmall ? 400 : 200_000);
    await api('PUT', 'settings/time-zone', { name: 'Europe/Paris' });
    const adding = await timed(() => api('GET', 'insights'));
    // PostgreSQL gathers its statistics by itself, but only a minute or so after so many writes.
    if (hasPostgres) runSql(server, 'ANALYZE insight_totals, insight_events, summaries, conversations;');
    report(`${events} events, adding up every day for a new time zone`, `${(adding / 1000).toFixed(1)} s`);
    for (const route of ['insights', 'insights/conversations']) {
      for (const days of [7, 30, 90, 365]) {
        const [from, times] = [new Date(Date.now() - (days - 1) * DAY).toISOString().slice(0, 10), []];
        while (times.length < (isSmall ? 2 : 20)) times.push(await timed(() => api('GET', `${route}?from=${from}`)));
        report(`${route}, ${days} days`, spread(times));
      }
    }
  } finally {
    await server.stop();
  }
}

/** The servers take turns, so that other work on the machine slows them alike. */
async function replies({ isSmall, report }) {
  const model = await scriptedModel(() => ({ text: 'Hello.' }));
  const runs = [];
  try {
    for (const binary of [BINARY, process.env.AISLE_BIN_BEFORE].filter(Boolean)) {
      const database = hasPostgres ? scratchDatabase() : undefined;
      runs.push({ database, server: await serveWith({ binary, env: { ...model.env, ...database?.env } }), times: [] });
    }
    for (let round = 0; round < (isSmall ? 3 : 500); round++) {
      for (const { server, times } of round % 2 ? runs : runs.toReversed())
        times.push(await timed(async () => (await new Visitor().say(server, 'Hello')).all()));
    }
    runs.forEach(({ times }, index) => report(index ? 'the same with AISLE_BIN_BEFORE' : 'a whole reply', spread(times)));
  } finally {
    for (const { server, database } of runs) await server.stop().finally(database?.drop);
    model.stop();
  }
}

export async function run(options) {
  await pages(options);
  await replies(options);
}
