// A scripted model at the pace of a hosted one. It decides only from the request, in the same way for every backend.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';

const FIRST_TOKEN_MS = 600;
const TOKENS_A_SECOND = 60;
/** What a chat template adds around each message. */
const TOKENS_A_MESSAGE = 4;
export const PRODUCTS_SHOWN = 4;

const tokenizer = new Tiktoken(o200k);

const textOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text).join('\n') : (content ?? ''));

/** How many tokens a request has: its messages, their calls, and the tools' definitions as JSON. */
export function tokensOf({ messages, tools }) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  const texts = [JSON.stringify(tools), ...messages.map(textOf), ...calls.flatMap((call) => Object.values(call.function))];
  return texts.reduce((sum, text) => sum + tokenizer.encode(text).length, messages.length * TOKENS_A_MESSAGE);
}

/** Shows products if the latest message holds any, and searches if it holds none. */
function decide(messages) {
  const last = messages.at(-1);
  const text = textOf(last);
  const answered = last.role === 'tool' && messages.at(-2).tool_calls[0].function.name;
  if (answered === 'update_cart') return { text: 'It is in your cart.' };
  if (answered === 'product_carousel') return { text: 'Tell me if you want to see others.' };
  const [, variant_id] = /add.to.cart[^]*?"variant_id":"([^"]+)"/i.exec(answered ? '' : text) ?? [];
  if (variant_id) return { call: ['update_cart', { lines: [{ variant_id, quantity: 1 }] }] };
  const ids = Array.from(text.matchAll(/"product_id":"([^"]+)"/g), ([, id]) => id).slice(0, PRODUCTS_SHOWN);
  if (!ids.length) return answered ? { text: 'We have none.' } : { call: ['search_products', { query: text.split('\n')[0] }] };
  const items = ids.map((product_id) => ({ product_id, pitch: 'Light, well made, and a good fit for what you asked.' }));
  return { text: 'Here are a few that should suit you.', call: ['product_carousel', { items }] };
}

/** With `isPaced` off it answers at once, for counting tokens. */
export async function pacedModel() {
  const model = { requests: [], isPaced: true };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const began = performance.now();
    model.requests.push(body);
    const { text = '', call } = decide(body.messages);
    const tokens = (whole) => tokenizer.encode(whole).map((token) => tokenizer.decode([token]));
    const deltas = tokens(text).map((content) => ({ content }));
    if (call) {
      const opening = { id: crypto.randomUUID(), type: 'function', function: { name: call[0], arguments: '' } };
      const pieces = tokens(JSON.stringify(call[1])).map((piece) => ({ function: { arguments: piece } }));
      deltas.push(...[opening, ...pieces].map((piece) => ({ tool_calls: [{ index: 0, ...piece }] })));
    }
    const write = (delta, finish_reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [index, delta] of deltas.entries()) {
      const due = began + FIRST_TOKEN_MS + (index * 1000) / TOKENS_A_SECOND;
      if (model.isPaced) await sleep(Math.max(0, due - performance.now()));
      write(delta);
    }
    write({}, call ? 'tool_calls' : 'stop');
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return Object.assign(model, { url, stop: () => server.close().closeAllConnections() });
}
