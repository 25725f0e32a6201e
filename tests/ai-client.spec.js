// The AI SDK's own client, with no browser, against the real binary and a scripted model.
import { expect, test } from '@playwright/test';
import * as ai5 from 'ai5';
import * as ai7 from 'ai7';
import { scriptedModel } from './support/model.js';
import { serveWith } from './support/server.js';

const [JACKET, RAINCOAT] = ['squall-rain-jacket', 'harbour-long-raincoat'];
const BENEFITS = ['Dry', 'Light', 'Small'].map((label) => ({ label, detail: `It is ${label}.` }));

let model, server;

async function start(options) {
  const started = await serveWith({ env: model.env, ...options });
  const api = await started.owner();
  const [agent] = await api('GET', 'agents');
  const spec = { ...agent.live.spec, capabilities: ['suggested_replies'] };
  if (!agent.live.is_locked) await api('PUT', `agents/${agent.id}/versions/${agent.live.id}`, spec);
  return started;
}

test.beforeAll(async () => {
  model = await scriptedModel();
  server = await start();
});
test.afterEach(() => expect(model.script.splice(0)).toEqual([]));
test.afterAll(async () => {
  await server?.stop();
  model?.stop();
});

/** What `useChat` builds, without React. `toolCalls` are those that it would hand to the page. */
function chatOf(ai, { id = crypto.randomUUID(), messages = [], url = server.url } = {}) {
  const state = {
    status: 'ready',
    messages,
    pushMessage: (message) => (state.messages = [...state.messages, message]),
    popMessage: () => (state.messages = state.messages.slice(0, -1)),
    replaceMessage: (index, message) => (state.messages = state.messages.with(index, structuredClone(message))),
    snapshot: structuredClone.bind(globalThis),
  };
  const toolCalls = [];
  const chat = new ai.AbstractChat({
    id,
    state,
    transport: new ai.DefaultChatTransport({ api: `${url}/api/chat` }),
    sendAutomaticallyWhen: ai.lastAssistantMessageIsCompleteWithToolCalls,
    onToolCall: ({ toolCall }) => void toolCalls.push(toolCall),
  });
  return Object.assign(chat, { toolCalls });
}

const partsOf = (chat, type) => chat.lastMessage.parts.filter((part) => part.type === type);
const textOf = (chat) => Array.from(partsOf(chat, 'text'), (part) => part.text).join('|');

async function ask(chat, ...answers) {
  model.script.push(...answers);
  await chat.sendMessage({ text: 'I need a jacket' });
  expect(chat.error).toBeUndefined();
  return chat;
}

/** Sends a message whose reply stays open until `finish` is called. */
async function begin(chat) {
  let finish;
  model.script.push({ text: 'Let me see', until: new Promise((resolve) => (finish = resolve)) });
  const sending = chat.sendMessage({ text: 'I need a jacket' });
  await expect.poll(() => chat.lastMessage?.role === 'assistant' && textOf(chat)).toBe('Let me see');
  return { sending, finish };
}

for (const [version, ai] of Object.entries({ 5: ai5, 7: ai7 })) {
  test.describe(`ai ${version}`, () => {
    test('reads text and suggestions, and goes on', async () => {
      const chat = await ask(chatOf(ai), { text: 'Grüß dich, 世界. <replies>Tell me more</replies>' });
      expect(textOf(chat)).toBe('Grüß dich, 世界.');
      expect(partsOf(chat, 'data-suggestions')[0].data).toEqual({ replies: ['Tell me more'] });
      await ask(chat, { text: 'Again.' });
      expect(chat.messages.map((message) => message.role)).toEqual(['user', 'assistant', 'user', 'assistant']);
    });

    test('reads each card, and does not follow up on them', async () => {
      const items = [JACKET, RAINCOAT].map((id) => ({ product_id: id, pitch: 'Dry.', take: 'Good.', rating: 4 }));
      const calls = [
        ['product_carousel', { items }],
        ['product_comparison', { items, pick: JACKET }],
        ['product_detail', { product_id: JACKET, hook: 'Dry.', benefits: BENEFITS }],
      ];
      const chat = await ask(chatOf(ai), { calls }, { text: '' });
      const outputs = calls.map(([name]) => partsOf(chat, `tool-${name}`)[0].output);
      expect(outputs.map((card) => (card.items?.[0] ?? card).product.id)).toEqual([JACKET, JACKET, JACKET]);
      expect(chat.status).toBe('ready');
    });

    test('answers questions and a cart call in the same message', async () => {
      const questions = ['clarifying_questions', { questions: [{ text: 'Size?', options: ['S', 'M'] }] }];
      const chat = await ask(chatOf(ai), { calls: [['search_products', { query: 'jacket' }], questions] });
      const { variant_id } = partsOf(chat, 'tool-search_products')[0].output.products[0];
      const answer = async (output, ...answers) => {
        model.script.push(...answers);
        const { toolName, toolCallId } = chat.toolCalls.at(-1);
        await chat.addToolOutput({ tool: toolName, toolCallId, output });
        await expect.poll(() => [model.script.length, chat.status]).toEqual([0, 'ready']);
      };
      const choice = { status: 'answered', answers: [{ question: 'Size?', choices: ['M'] }] };
      await answer(choice, { calls: [['update_cart', { lines: [{ variant_id, quantity: 1 }] }]] });
      await answer({ lines: [], total: { amount: 12900, currency: 'USD' } }, { text: 'Added.' });
      expect([chat.messages.length, textOf(chat)]).toEqual([2, 'Added.']);
      const results = model.requests.at(-1).messages.filter((message) => message.role === 'tool');
      expect(results.slice(1).map((result) => result.content)).toEqual([
        expect.stringContaining('"choices":["M"]'),
        expect.stringContaining('$129.00'),
      ]);
    });

    test('reads failed calls, and is never handed one to run', async () => {
      const calls = [
        ['update_cart', { lines: [{ variant_id: 'unicorn', quantity: 1 }] }],
        ['product_carousel', '{"items": ['],
        ['teleport', {}],
        ['product_carousel', { items: [{ product_id: 'unicorn' }] }],
      ];
      const chat = await ask(chatOf(ai), { calls }, { text: 'Sorry.' });
      const states = chat.lastMessage.parts.filter((part) => part.toolCallId).map((part) => part.state);
      expect(states).toEqual(Array(4).fill('output-error'));
      expect(chat.toolCalls.map((call) => call.toolName)).toEqual(['product_carousel']);
      await ask(chat, { text: 'Still here.' });
    });

    test('reports a cut reply as an error, and regenerates it', async () => {
      const chat = chatOf(ai);
      model.script.push({ text: 'Here is ', isCut: true }, { text: 'Here is one.' });
      await chat.sendMessage({ text: 'I need a jacket' });
      expect(chat.error.message).toBe('The assistant could not finish this reply.');
      await chat.regenerate();
      expect([chat.status, chat.messages.length, textOf(chat)]).toEqual(['ready', 2, 'Here is one.']);
    });

    test('reads a reply that was stopped', async () => {
      const chat = chatOf(ai);
      const { sending } = await begin(chat);
      await fetch(`${server.url}/api/chat/${chat.id}/stream`, { method: 'DELETE' });
      await sending;
      expect([chat.status, chat.error, textOf(chat)]).toEqual(['ready', undefined, 'Let me see']);
    });

    test('resumes nothing, resumes a running reply, and replays an ended one', async () => {
      const chat = chatOf(ai);
      await chat.resumeStream();
      expect([chat.status, chat.messages]).toEqual(['ready', []]);

      const { sending, finish } = await begin(chat);
      const [resumed, repeated] = [1, 2].map(() => chatOf(ai, { id: chat.id, messages: chat.messages.slice(0, 1) }));
      const resuming = resumed.resumeStream();
      await expect.poll(() => textOf(resumed)).toBe('Let me see');
      finish();
      await Promise.all([sending, resuming]);
      await repeated.sendMessage();
      expect([resumed.messages, repeated.messages]).toEqual([chat.messages, chat.messages]);
    });
  });
}

test('a server that is killed in mid-reply loses no accepted message', async () => {
  const data = test.info().outputPath('data');
  const first = await start({ data });
  expect(first.printed).toContain('The assistant is the language model scripted.');
  const before = chatOf(ai7, { url: first.url });
  const { sending } = await begin(before).finally(() => first.stop('SIGKILL'));
  await sending;
  expect(before.status).toBe('error');

  const second = await start({ data });
  try {
    const after = chatOf(ai7, { id: before.id, url: second.url });
    await after.resumeStream();
    expect(after.error.message).toBe('The assistant could not finish this reply.');
    // The repeat is known by its id alone, so the model can only have the words from the database.
    after.messages = [{ ...before.messages[0], parts: [{ type: 'text', text: 'lost' }] }];
    model.script.push({ text: 'Here is one.' });
    await after.sendMessage();
    expect(textOf(after)).toBe('Here is one.');
    expect(model.requests.at(-1).messages.slice(1)).toEqual([{ role: 'user', content: expect.stringMatching(/^I need a jacket/) }]);
  } finally {
    await second.stop();
  }
});
