// The server's own tag, on a shop of another origin under a strict policy.
import { serveWith } from './support/server.js';
import { expect, test } from './support/shop.js';

let server, api;
test.beforeEach(async () => {
  server = await serveWith({ hasRateLimits: true });
  api = await server.owner();
});
test.afterEach(() => server?.stop());

async function paste(page, shop, change = (tag) => tag) {
  shop.policy = shop.policy.replaceAll(shop.cdn.url, server.url).replace('img-src', `img-src ${server.url}`);
  shop.html = `<!doctype html><html lang="en"><title>Shop</title><body>${await change((await api('GET', 'install')).tag)}`;
  await page.goto(shop.url);
}

test('the launcher has its colour at once, and a later look needs no new tag', async ({ page, shop, chat }) => {
  await api('PUT', 'settings/look', { accent: { light: '#7a1fa2', dark: '#e1bee7' } });
  await paste(page, shop);
  await expect(chat.launcher).toHaveCSS('background-color', 'rgb(122, 31, 162)');

  const accent = { light: '#ffcc00', dark: '#ffcc00' };
  await api('PUT', 'settings/look', { accent, heading: '<b>Ask</b>', starters: ['Tents'] });
  await chat.launcher.click();
  await expect(page.getByRole('heading', { name: '<b>Ask</b>' })).toBeVisible();
  await expect(chat.launcher).toHaveCSS('background-color', 'rgb(255, 204, 0)');
  await expect(chat.launcher).toHaveCSS('color', 'rgb(0, 0, 0)');
  await chat.button('Tents').click();
  await expect.poll(async () => (await chat.events('reply')).length).toBe(1);
});

const addressIn = (tag) => /src="(.*?)"/.exec(tag)[1];
const MISHAPS = {
  'a tag manager strips its attributes': (tag) => `<script src="${addressIn(tag)}"></script>`,
  'a cache plugin joins it to the shop’s own script': async (tag, shop) => {
    shop.routes['/cache/all.js'] = `window.theme = 1;\n${await (await fetch(addressIn(tag))).text()};window.more = 1;`;
    return '<script src="/cache/all.js" data-minify="1" defer></script>';
  },
};
for (const [name, mishap] of Object.entries(MISHAPS)) {
  test(`the chat answers, with its look, after ${name}`, async ({ page, shop, chat }) => {
    await api('PUT', 'settings/look', { accent: { light: '#7a1fa2', dark: '#e1bee7' }, launcher: 'left' });
    await paste(page, shop, (tag) => mishap(tag, shop));
    await expect(chat.launcher).toHaveCSS('background-color', 'rgb(122, 31, 162)');
    expect((await chat.launcher.boundingBox()).x).toBe(20);
    await chat.launcher.click();
    await page.keyboard.type('Tents\n');
    await expect.poll(async () => (await chat.events('reply')).length).toBe(1);
  });
}

test('the tag’s script follows the look, within the loader’s budget, and its own attributes win', async ({ page, shop, chat }) => {
  const address = addressIn((await api('GET', 'install')).tag);
  const get = (headers) => fetch(address, { headers: { 'accept-encoding': 'br', ...headers } });
  const etag = (await get()).headers.get('etag');
  expect((await get({ 'if-none-match': etag })).status).toBe(304);
  await api('PUT', 'settings/look', { accent: { light: '#7a1fa2', dark: '#e1bee7' }, launcher: 'none' });
  const changed = await get({ 'if-none-match': etag });
  expect(await changed.text()).toContain('#7a1fa2');
  expect(Number(changed.headers.get('content-length'))).toBeLessThanOrEqual(6000);
  await paste(page, shop, (tag) => tag.replace(' src', ' data-launcher="right" src'));
  await expect(chat.launcher).toBeVisible();
});

test('"New conversation" closes the old one to its key', async ({ page, shop, chat }) => {
  await paste(page, shop);
  await chat.launcher.click();
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await page.keyboard.type('Tents\n');
  const { id, key } = (await sent).postDataJSON();
  await expect.poll(async () => (await chat.events('reply')).length).toBe(1);
  const ended = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await chat.button('New conversation').click();
  expect((await ended).status()).toBe(204);
  expect((await fetch(`${server.url}/api/chat/${id}/stream`, { headers: { 'x-aisle-key': key } })).status).toBe(403);
});

test('an offline agent shows as unavailable, with the shop’s link', async ({ page, shop, chat }) => {
  await api('PUT', 'settings/look', { fallback_url: '/contact' });
  await api('PATCH', `agents/${(await api('GET', 'agents'))[0].id}`, { is_online: false });
  await paste(page, shop);
  await chat.launcher.click();
  await expect(page.getByRole('alert')).toContainText('The chat is unavailable.');
  await expect(page.getByRole('alert').getByRole('link')).toHaveAttribute('href', '/contact');
});

test('a shopper past the limit is told how long to wait', async ({ page, shop, chat }) => {
  await api('PUT', 'settings/rate-limits', { per_minute: 1 });
  await paste(page, shop);
  await chat.launcher.click();
  for (const text of ['Hello', 'Hello again']) {
    await chat.box.fill(text);
    await chat.box.press('Enter');
    await expect.poll(async () => (await chat.events('reply')).length).toBe(1);
  }
  await expect(chat.log).toContainText(/Try again in \d+ seconds/);
});
