// The ranked list of misses, over conversations in which the built-in assistant found nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { serveWith } from '../../../support/server.js';
import { Visitor } from '../../../support/visitor.js';
import { spread, timed } from '../measure.js';
import { writer } from '../prose.js';

export async function run({ isSmall, report }) {
  const [count, rounds, sentence] = [isSmall ? 200 : 20_000, isSmall ? 3 : 50, writer(11)];
  const server = await serveWith();
  try {
    const api = await server.owner();
    let made = 0;
    const shop = async () => {
      while (made++ < count) await (await new Visitor().say(server, `Do you sell ${sentence(1)}?`)).all();
    };
    await Promise.all(Array.from({ length: 8 }, shop));
    // Misses are grouped in the background, every 10 seconds.
    await sleep(isSmall ? 0 : 30_000);
    for (const query of ['', 'kind=no_match&days=7', 'offset=100']) {
      const times = [];
      while (times.length < rounds) times.push(await timed(() => api('GET', `insights/misses?${query}`)));
      report(`${count} conversations, misses?${query}`, spread(times));
    }
  } finally {
    await server.stop();
  }
}
