// Times a question and a tap in the widget, behind Aisle's server and behind the AI SDK's tool loop, on one model.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../support/chromium.js';
import { serveWith } from '../../support/server.js';
import { pacedModel, PRODUCTS_SHOWN, tokensOf } from './model.js';
import { toolLoop } from './tool-loop.js';

const RUNS = 7;
const QUESTIONS = 30;
const WANTED = ['a jacket', 'a tent', 'socks', 'a backpack', 'boots', 'a fleece', 'a lantern', 'a hat', 'trousers', 'a mug'];
const question = (index) => `Do you have ${WANTED[index % WANTED.length]}?`;

const model = await pacedModel();
const env = { AISLE_MODEL: 'scripted', AISLE_MODEL_URL: model.url, OPENAI_API_KEY: '' };
const aisle = await serveWith({ env, flags: ['--allow-origin', '*'] });
const peer = await toolLoop(model.url, await aisle.owner());
const endpoints = { Aisle: `${aisle.url}/api/chat`, 'AI SDK': peer.url };
const shop = createServer(({ url }, response) => {
  const chat = `<aisle-chat endpoint="${endpoints[decodeURI(url.slice(1))]}" open></aisle-chat>`;
  response.writeHead(200, { 'content-type': 'text/html' });
  response.end(`<!doctype html><html lang="en">${chat}<script src="${aisle.url}/aisle.js"></script>`);
});
await once(shop.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch(launchOptions);

/** Runs in the page, and notes in `marks` when each thing first happens. A card counts from the frame that shows it. */
function watch(count) {
  const [chat, marks] = [document.querySelector('aisle-chat'), (window.marks = {})];
  const mark = (name) => (marks[name] ??= performance.now());
  addEventListener('keydown', () => mark('asked'), true);
  addEventListener('click', () => mark('tapped'), true);
  chat.cartHandler = () => mark('added') && { lines: [], total: { amount: 0, currency: 'USD' } };
  requestAnimationFrame(function look() {
    const cards = chat.shadowRoot.querySelectorAll('[part~=card]').length;
    if (cards > 0) mark('first');
    if (cards < count) requestAnimationFrame(look);
    else mark('all');
  });
}

async function open(name) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${shop.address().port}/${name}`);
  await page.locator('aisle-chat .log').waitFor();
  await page.evaluate(watch, PRODUCTS_SHOWN);
  return page;
}

/** Returns the requests that the model got. */
async function ask(page, text) {
  const [box, count] = [page.locator('aisle-chat textarea'), await page.locator('aisle-chat .markdown').count()];
  model.requests.length = 0;
  await box.fill(text);
  await box.press('Enter');
  await page.locator('aisle-chat .markdown').nth(count).waitFor();
  await page.getByRole('button', { name: 'Send', exact: true }).waitFor();
  return [...model.requests];
}

async function time(name) {
  const page = await open(name);
  await ask(page, question(0));
  await page.getByRole('button', { name: /^Add to cart/ }).first().click();
  await page.waitForFunction(() => window.marks.added);
  const { asked, first, all, tapped, added } = await page.evaluate(() => window.marks);
  await page.getByRole('button', { name: 'Send', exact: true }).waitFor();
  await page.close();
  return { 'First card, ms': first - asked, 'All cards, ms': all - asked, 'Tap to cart, ms': added - tapped };
}

async function count(name) {
  const [page, turns] = [await open(name), []];
  while (turns.length < QUESTIONS) turns.push(await ask(page, question(turns.length)));
  await page.close();
  const tokens = (requests) => requests.reduce((sum, request) => sum + tokensOf(request), 0);
  return { 'Requests, first': turns[0].length, 'Tokens, first': tokens(turns[0]), 'Tokens, last': tokens(turns.at(-1)) };
}

try {
  const names = Object.keys(endpoints);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let run = 0; run < RUNS; run++) for (const name of names) samples[name].push(await time(name));
  model.isPaced = false;
  const table = {};
  for (const name of names) {
    const median = (key) => Math.round(samples[name].map((sample) => sample[key]).toSorted((a, b) => a - b)[RUNS >> 1]);
    table[name] = { ...Object.fromEntries(Object.keys(samples[name][0]).map((key) => [key, median(key)])), ...(await count(name)) };
  }
  console.log(`Medians of ${RUNS} runs. Tokens are those read for the first and the last of ${QUESTIONS} questions.`);
  console.table(table);
} finally {
  await browser.close();
  shop.close();
  [peer, model].forEach((server) => server.stop());
  await aisle.stop();
}
