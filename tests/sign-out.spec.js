// A conversation ends when its customer signs out.
import { CHAT, bubbles, openTab, stored, talk } from './support/keeping.js';
import { expect, test } from './support/shop.js';

const token = (sub) => `e30.${Buffer.from(JSON.stringify({ sub, name: '¿ÿ?>>~', at: Math.random() })).toString('base64url')}.c2ln`;
const endings = (backend) => backend.streamCalls.filter(({ url }) => url.endsWith('/key'));

/** Each makes the shop's pages those of a customer, or of a guest. */
const SHOPS = {
  Shopify: (shop, id) => `window.Shopify = {}; window.__st = ${JSON.stringify({ cid: id })}`,
  WooCommerce(shop, id) {
    shop.routes['/wp-json/wc/store/v1/cart'] = (request, response) =>
      response.writeHead(200, { 'user-id': id ?? 0 }).end('{"items":[]}');
    return `document.body.className = 'woocommerce-js ${id ? 'logged-in' : ''}';
      document.head.append(Object.assign(document.createElement('link'), { rel: 'https://api.w.org/', href: '/wp-json/' }))`;
  },
  'a shop with tokens': (shop, id) =>
    id ? `document.querySelector('aisle-chat').headers = async () => ({ 'x-aisle-customer': '${token(id)}' })` : '',
};

/** Loads a page with the chat closed. */
async function arrive(chat, script, body = CHAT) {
  if (await chat.box.isVisible()) {
    await chat.button('Close chat').click();
    await expect.poll(async () => Object.keys(await stored(chat.page)).join()).not.toContain('aisle.open');
  }
  await chat.visit({ body, script });
}

async function openAs(chat, script, body) {
  await arrive(chat, script, body);
  await chat.launcher.click();
  await chat.log.waitFor();
}

const untilNoted = (page, id) => expect.poll(async () => (await stored(page))['aisle.customer-id:/chat']).toContain(`"${id}"`);

test.beforeEach(({ backend }) => (backend.headers = { 'x-aisle-server': '1' }));

for (const [name, pageFor] of Object.entries(SHOPS)) {
  test.describe(`on ${name}`, () => {
    let first;
    test.beforeEach(async ({ chat, shop, page }) => {
      await openAs(chat, pageFor(shop, 41));
      first = await talk(chat, 'A secret', 'Noted');
      await chat.box.fill('Half a secret');
      await untilNoted(page, 41);
    });

    test('signing out erases it and ends it on the server, with the chat never opened', async ({ chat, shop, page, backend }) => {
      await arrive(chat, pageFor(shop));
      await expect.poll(async () => JSON.stringify(await stored(page))).not.toMatch(/secret|"41"/);
      await expect.poll(() => endings(backend)).toMatchObject([
        { method: 'DELETE', url: `/chat/${first.body.id}/key`, headers: { 'x-aisle-key': first.body.key } },
      ]);
      shop.fetched.length = 0;
      await arrive(chat, pageFor(shop));
      await backend.staysQuiet();
      expect(shop.fetched).toEqual(['aisle.js']);
    });

    test('another customer who signs in straight after never sees it', async ({ chat, shop }) => {
      await openAs(chat, pageFor(shop, 42));
      expect(await chat.log.textContent()).not.toContain('secret');
      await expect(chat.box).toHaveValue('');
      expect((await chat.say('Hello')).body.id).not.toBe(first.body.id);
    });

    test('the same customer keeps it, and pays for no widget until they open it', async ({ chat, shop, backend }) => {
      shop.fetched.length = 0;
      await arrive(chat, pageFor(shop, 41));
      await backend.staysQuiet();
      expect(shop.fetched).toEqual(['aisle.js']);
      await chat.launcher.click();
      await expect(bubbles(chat)).toHaveText(['A secret']);
      expect((await chat.say('More')).body.id).toBe(first.body.id);
    });

    test('signing out in another tab empties this one', async ({ chat, shop }) => {
      shop.setPage({ body: CHAT, script: pageFor(shop) });
      await openTab(chat);
      await expect(bubbles(chat)).toHaveCount(0);
    });

    test('sign-out="keep" keeps it', async ({ chat, shop }) => {
      await openAs(chat, pageFor(shop), '<aisle-chat endpoint="/chat" sign-out="keep"></aisle-chat>');
      await expect(bubbles(chat)).toHaveText(['A secret']);
    });
  });
}

for (const name of ['Shopify', 'WooCommerce']) {
  test(`on ${name} a guest's conversation lasts through signing in, and ends at signing out`, async ({ chat, shop, page }) => {
    await openAs(chat, SHOPS[name](shop));
    await talk(chat, 'A secret', 'Noted');
    await arrive(chat, SHOPS[name](shop, 41));
    await untilNoted(page, 41);
    expect(JSON.stringify(await stored(page))).toContain('A secret');
    await openAs(chat, SHOPS[name](shop));
    await expect(bubbles(chat)).toHaveCount(0);
  });
}

test('a tab from before the sign-in does not take it for a sign-out', async ({ chat, shop }) => {
  await openAs(chat, SHOPS.Shopify(shop));
  await talk(chat, 'Hello', 'Welcome in');
  shop.setPage({ body: CHAT, script: SHOPS.Shopify(shop, 41) });
  await untilNoted((await openTab(chat)).page, 41);
  await chat.button('Close chat').click();
  await chat.launcher.click();
  await talk(chat, 'More', 'Certainly');
  await expect(bubbles(chat)).toHaveText(['Hello', 'More']);
});

test('a cached WooCommerce page that looks signed out ends nothing', async ({ chat, shop, page }) => {
  const script = SHOPS.WooCommerce(shop, 41);
  await openAs(chat, script);
  await talk(chat, 'Hello', 'Welcome in');
  await untilNoted(page, 41);
  await openAs(chat, script.replace('logged-in', ''));
  await expect(bubbles(chat)).toHaveText(['Hello']);
});

test.describe('in a page that never reloads', () => {
  const setToken = (page, value) => page.evaluate((value) => (window.token = value), value);
  test.beforeEach(async ({ chat, page }) => {
    const script = `document.querySelector('aisle-chat').headers = () => ({ 'x-aisle-customer': window.token })`;
    await openAs(chat, script);
    await setToken(page, token('ada'));
    await talk(chat, 'A secret', 'Noted');
  });

  test('taking the headers away ends it at once', async ({ chat }) => {
    await chat.element.evaluate((element) => (element.headers = {}));
    await expect(bubbles(chat)).toHaveCount(0);
  });

  test('the next customer’s message begins a new conversation, and goes once', async ({ chat, page, backend }) => {
    await setToken(page, token('bob'));
    const request = await talk(chat, 'Hello', 'Welcome in');
    expect(request.body.messages).toHaveLength(1);
    await expect(bubbles(chat)).toHaveText(['Hello']);
    expect(backend.said).toEqual(['A secret', 'Hello']);
    await expect.poll(() => endings(backend)).toHaveLength(1);
    expect(endings(backend)[0].headers).not.toHaveProperty('x-aisle-customer');
  });
});

test('while the token cannot be had, the conversation is neither shown nor erased', async ({ chat, shop, page }) => {
  await openAs(chat, SHOPS['a shop with tokens'](shop, 41));
  await talk(chat, 'A secret', 'Noted');
  await arrive(chat, `document.querySelector('aisle-chat').headers = () => Promise.reject(Error('Offline'))`);
  await chat.launcher.click();
  await expect(page.getByRole('alert')).toContainText('unavailable');
  await openAs(chat, SHOPS['a shop with tokens'](shop, 41));
  await expect(bubbles(chat)).toHaveText(['A secret']);
});
