// Meilisearch as installed, on loopback.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { timed } from './measure.js';

const BINARY = process.env.MEILISEARCH ?? 'meilisearch';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Calls `work` once the products are indexed. Does nothing but say so where Meilisearch is not installed. */
export async function withMeilisearch(products, work) {
  if (spawnSync(BINARY, ['--version']).error) return console.log('  skipped Meilisearch: set MEILISEARCH to its binary');
  const [address, cwd] = [`127.0.0.1:${await freePort()}`, await mkdtemp(join(tmpdir(), 'meilisearch-'))];
  const flags = ['--http-addr', address, '--no-analytics', '--log-level', 'OFF', '--http-payload-size-limit', '1GB'];
  const child = spawn(BINARY, flags, { cwd, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const ask = async (path, body) => {
    // Aisle does not compress a search's answer either, and a compressed one waits 40 ms for TCP.
    const headers = { 'content-type': 'application/json', 'accept-encoding': 'identity' };
    const request = { method: body ? 'POST' : 'GET', body, headers };
    return (await fetch(`http://${address}/${path}`, request)).json();
  };
  try {
    while (!(await ask('health').catch(() => child.exitCode !== null))) await sleep(50);
    // It gets the text that Aisle searches, and no prices or stock.
    const documents = products.map(({ id, title, description, vendor, type, tags, variants }) => {
      const options = variants && [...new Set(variants.flatMap(({ colour, size }) => [colour, size]))];
      return { id, title, type, vendor, tags, options, description };
    });
    const body = JSON.stringify(documents);
    const indexed = await timed(async () => {
      const { taskUid } = await ask('indexes/products/documents?primaryKey=id', body);
      for (let task; task?.status !== 'succeeded'; await sleep(50)) {
        task = await ask(`tasks/${taskUid}`);
        if (task.error || task.code) throw new Error(JSON.stringify(task));
      }
    });
    const search = async (q) =>
      (await ask(`indexes/products/search?${new URLSearchParams({ q, limit: 10 })}`)).hits.map((hit) => hit.id);
    await work({ search, indexed, pid: child.pid });
  } finally {
    child.kill();
    await exited;
    await rm(cwd, { recursive: true });
  }
}
