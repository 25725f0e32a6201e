// What waiting shoppers cost a server, and how fast a message crosses between two replicas.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveWith } from '../../../support/server.js';
import { cpuSeconds, peakMemory, spread, timed } from '../measure.js';

const ASKING_AT_ONCE = 20;

async function say(server, id, text, more = []) {
  const message = { id: crypto.randomUUID(), role: 'user', parts: [{ type: 'text', text }, ...more] };
  const body = JSON.stringify({ id, key: id, messages: [message] });
  const reply = await (await fetch(`${server.url}/api/chat`, { method: 'POST', body })).text();
  if (!reply.includes('data-hand_over')) throw new Error(`It was not handed over: ${reply}`);
}

/** `until(test)` resolves with the next event that passes. `texts` are the messages so far. */
async function follow(server, id, after = 0) {
  const asking = request(`${server.url}/api/chat/${id}/events?after=${after}`, { headers: { 'x-aisle-key': id } });
  const [response] = await once(asking.on('error', () => {}).end(), 'response');
  const [texts, lines] = [[], createInterface(response).on('error', () => {})];
  let awaited;
  lines.on('line', (line) => {
    const event = line.startsWith('data: ') && JSON.parse(line.slice(6));
    if (event.message) texts.push(event.message.parts[0].text);
    if (event && awaited?.test(event)) awaited.resolve(event);
  });
  const until = (test) => new Promise((resolve) => (awaited = { test, resolve }));
  await until((event) => event.type === 'status');
  return { texts, until, close: () => asking.destroy() };
}

async function wait(server, id) {
  await say(server, id, 'Talk to a person', [{ type: 'data-person_request', data: {} }]);
  return follow(server, id);
}

const memory = async (pid) => /VmRSS:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

export async function run({ isSmall, report }) {
  const staffs = await serveWith();
  const shoppers = await serveWith({ data: staffs.data });
  const feeds = [];
  try {
    const api = await staffs.owner();
    const feed = await wait(shoppers, 'timed');
    const [count, before] = [isSmall ? 40 : 2000, await memory(shoppers.pid)];
    while (feeds.length < count) {
      feeds.push(...(await Promise.all(Array.from({ length: ASKING_AT_ONCE }, () => wait(shoppers, crypto.randomUUID())))));
    }
    report(`memory that ${count} waiting shoppers add`, `${Math.round((await peakMemory(shoppers.pid)) - before)} MB`);
    const [seconds, used] = [isSmall ? 1 : 15, await cpuSeconds(shoppers.pid)];
    await sleep(seconds * 1000);
    report('their share of a core', `${((((await cpuSeconds(shoppers.pid)) - used) / seconds) * 100).toFixed(1)}%`);

    const [toShopper, toStaff, path] = [[], [], 'conversations/timed'];
    const reply = (text) => api('POST', `${path}/replies`, { id: text, text });
    for (let number = 1; number <= (isSmall ? 3 : 60); number++) {
      // At an uneven pace, or each message would meet the replica's poll at the same point.
      await sleep(Math.random() * 100);
      toShopper.push(await timed(() => Promise.all([feed.until((event) => event.number === number), reply(`${number}`)])));
      await sleep(Math.random() * 100);
      let { take_over } = await api('GET', `${path}/take-over`);
      const watch = async () => {
        while (take_over.latest_text !== `Text ${number}`) ({ take_over } = await api('GET', `${path}/take-over?after=${take_over.change}`));
      };
      toStaff.push(await timed(() => Promise.all([watch(), say(shoppers, 'timed', `Text ${number}`)])));
    }
    report('meanwhile, from staff on one replica to a shopper on the other', spread(toShopper));
    report('and from the shopper to staff', spread(toStaff));

    const total = toShopper.length + 20;
    const writing = (async () => {
      for (let number = toShopper.length + 1; number <= total; number++) await reply(`${number}`);
    })();
    await feed.until((event) => event.message);
    await Promise.all([shoppers.stop('SIGKILL'), writing]);
    const again = await follow(staffs, 'timed', feed.texts.length);
    feeds.push(again);
    const texts = [...feed.texts, ...again.texts];
    if (texts.length !== total || texts.some((text, at) => text !== `${at + 1}`)) throw new Error(`Not each once: ${texts}`);
    report("messages lost or doubled when the shopper's replica is killed", `0 of ${total}`);
  } finally {
    feeds.forEach((feed) => feed.close());
    await shoppers.stop();
    await staffs.stop();
  }
}
