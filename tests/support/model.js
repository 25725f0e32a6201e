// An OpenAI-compatible model on loopback that follows a script. Start `aisle serve` with its `env`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * `script` is a list of answers, or a function from a request's body to one. An answer has any of:
 * `text`; `calls`, a list of `[name, input]`, where an input that is a string is sent as it is; `status`, to refuse with `text`;
 * `pause`, in milliseconds between words; `until`, a promise to wait for before the end; and `isCut`.
 */
export async function scriptedModel(script = []) {
  const requests = [];
  const isListed = Array.isArray(script);
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    if (request.url.endsWith('/models')) return response.end(JSON.stringify({ data: [{ id: 'scripted' }] }));
    const body = await json(request);
    if (isListed) requests.push(body);
    const answer = (isListed ? script.shift() : await script(body)) ?? { status: 400 };
    await send(response, answer, body.stream);
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const stop = () => server.close().closeAllConnections();
  return { url, script, requests, stop, env: { AISLE_MODEL: 'scripted', AISLE_MODEL_URL: url, OPENAI_API_KEY: '' } };
}

let callsMade = 0;

async function send(response, { text = '', calls = [], status, pause, until, isCut }, isStreamed) {
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
  if (status || !isStreamed) {
    const choices = [{ index: 0, message: { role: 'assistant', content: text }, finish_reason: 'stop' }];
    response.writeHead(status ?? 200, { 'content-type': 'application/json' });
    return response.end(JSON.stringify(status ? { error: { message: text || 'The script says no.' } } : { choices, usage }));
  }
  const event = (fields) => response.write(`data: ${JSON.stringify({ object: 'chat.completion.chunk', ...fields })}\n\n`);
  const write = (delta, reason = null) => event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const content of text.split(/(?<= )/)) {
    if (response.destroyed) return;
    write({ content });
    if (pause) await sleep(pause);
  }
  calls.forEach(([name, input], index) => {
    write({ tool_calls: [{ index, id: `call_${++callsMade}`, type: 'function', function: { name, arguments: '' } }] });
    write({ tool_calls: [{ index, function: { arguments: typeof input === 'string' ? input : JSON.stringify(input) } }] });
  });
  await until;
  if (isCut) return response.end();
  write({}, calls.length > 0 ? 'tool_calls' : 'stop');
  event({ choices: [], usage });
  response.end('data: [DONE]\n\n');
}
