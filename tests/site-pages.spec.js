// `aisle crawl` on the demo shop, and the built-in assistant quoting what it read.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BINARY, serve } from './support/server.js';
import { expect, test } from './support/shop.js';

let server;
test.beforeAll(async () => (server = await serve()));
test.afterAll(() => server?.stop());

test('after a crawl, the assistant quotes the returns page and links to it', async ({ page, chat }) => {
  test.slow();
  const { stdout } = await promisify(execFile)(BINARY, ['crawl', `${server.url}/demo`, '--data', server.data]);
  expect(stdout).toMatch(/40 product, .*2 policy, 1 faq/);
  const api = await server.owner();
  await expect.poll(async () => (await api('GET', 'pages/status')).uses_demo_pages).toBe(false);

  await page.goto(`${server.url}/demo/returns`);
  const written = await page.locator('.lead').textContent();
  await page.goto(`${server.url}/demo`);
  await chat.launcher.click();
  await chat.box.fill('What is your returns policy?');
  await chat.box.press('Enter');
  await expect(chat.log.locator('blockquote')).toHaveText(`${written}Pack it unused, with its tags on.`);
  await expect(chat.log.getByRole('link', { name: 'Returns' })).toHaveAttribute('href', `${server.url}/demo/returns`);
  await expect(chat.log).toContainText(/as I read it on \d+ \w+ \d{4}/);
});
