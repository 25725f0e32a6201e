import { CHAT, addButton, bubbles, delayWasm, startReply, stored, talk } from './support/keeping.js';
import { carousel, mug, questions } from './support/products.js';
import { expect, test } from './support/shop.js';

const message = (role, text) => ({ id: `${role}-1`, role, parts: [{ type: 'text', text }] });
const EARLIER = [message('user', 'Earlier'), message('assistant', 'Answered')];
const INLINE = '<aisle-chat endpoint="/chat" layout="inline"></aisle-chat>';

const part = (page, name) => page.locator(`aisle-chat [part~=${name}]`);
const setAttribute = (chat, ...pair) => chat.element.evaluate((element, pair) => element.setAttribute(...pair), pair);

test.describe('attributes', () => {
  test('come from the script tag, and show in the panel', async ({ chat, page, backend, shop }) => {
    const attributes = {
      open: '',
      heading: 'Ask Ada',
      greeting: 'Good day',
      starters: 'Boots | Tents',
      'privacy-url': '/privacy',
    };
    await chat.visit({ attributes });
    await expect(page.getByRole('dialog', { name: 'Ask Ada' }).getByRole('heading')).toHaveText('Ask Ada');
    await expect(part(page, 'greeting')).toHaveText('Good day');
    await expect(page.getByRole('link', { name: 'Privacy' })).toHaveAttribute('href', `${shop.url}/privacy`);
    await expect(part(page, 'suggestion')).toHaveText(['Boots', 'Tents']);
    await chat.button('Tents').click();
    expect((await backend.next()).said).toBe('Tents');
  });

  test('may change in mid-reply, which keeps the reply, the draft and the focus', async ({ chat, page }) => {
    await chat.open();
    const reply = await startReply(chat);
    await page.keyboard.type('Half');
    await setAttribute(chat, 'heading', 'Ask Ada');
    await setAttribute(chat, 'lang', 'de');
    await expect(chat.box).toHaveAccessibleName('Nachricht');
    await expect(part(page, 'header')).toHaveText('Ask Ada');
    reply.text(' two');
    await expect(chat.log).toContainText('One two');
    await page.keyboard.type(' a thought');
    await expect(chat.box).toHaveValue('Half a thought');
  });

  test.describe('lang', () => {
    test.use({ locale: 'de-AT' });
    for (const [own, pages, expected] of [
      ['FR_ca', 'es', 'fr-CA'],
      ['', 'es', 'es'],
      ['tlh', '', 'de-AT'],
    ]) {
      test(`"${own}" on a page in "${pages}" with a German browser is ${expected}`, async ({ chat, shop }) => {
        await chat.open({ attributes: { lang: own }, lang: pages });
        expect((await chat.say('Hello')).body.messages[0].metadata).toEqual({ locale: expected });
        expect(shop.fetched.filter((path) => path.endsWith('.ftl')).map((path) => path.slice(-6))).toEqual([
          `${expected.slice(0, 2)}.ftl`,
        ]);
      });
    }
  });

  test('launcher="left" moves the launcher and the panel', async ({ chat, page }) => {
    await chat.visit({ attributes: { launcher: 'left' } });
    expect((await chat.launcher.boundingBox()).x).toBe(20);
    await chat.launcher.click();
    expect((await part(page, 'panel').boundingBox()).x).toBe(20);
  });

  test('link-target and cart reach the cards', async ({ chat, page }) => {
    await chat.open({ attributes: { 'link-target': '_top', cart: 'none' } });
    await chat.show('product_carousel', carousel(mug));
    await expect(page.getByRole('link', { name: 'Camp mug', exact: true })).toHaveAttribute('target', '_top');
    await expect(part(page, 'view-product')).toBeVisible();
    await expect(part(page, 'add-to-cart')).toHaveCount(0);
  });

  test('history="last" sends only the new message, after any outputs not yet delivered', async ({ chat }) => {
    const roles = (request) => request.body.messages.map(({ role }) => role);
    await chat.open({ attributes: { history: 'last' } });
    await talk(chat, 'Hello', 'Welcome in');
    expect(roles((await chat.say('Help')).call('clarifying_questions', questions).finish())).toEqual(['user']);
    await chat.button('Skip').waitFor();
    const typed = await talk(chat, 'Never mind', 'Fine');
    expect([roles(typed), typed.calls[0].output]).toEqual([['assistant', 'user'], { status: 'set_aside' }]);
    expect(roles(await chat.say('Bye'))).toEqual(['user']);
  });

  test('page-signal tells the backend the page that each message was sent from', async ({ chat, page, shop }) => {
    await chat.open({ attributes: { 'page-signal': '' } });
    await page.evaluate(() => history.pushState(null, '', '/products/mug'));
    expect((await chat.say('Hello')).body.messages[0].metadata.page).toEqual({
      url: `${shop.url}/products/mug`,
      title: 'Shop',
    });
  });

  for (const [address, sent] of [
    ['/?product=mug&email=a%40b.example#reviews', '/?product=mug'],
    ['/products/cart-cover?token=1', '/products/cart-cover'],
    ['/cart'],
    ['/de/checkouts/abc/thank_you'],
    ['/my-account/view-order/7/'],
    ['/?s=private'],
  ]) {
    test(`page-signal sends ${sent ?? 'nothing'} from ${address}`, async ({ chat, page, shop }) => {
      await chat.open({ attributes: { 'page-signal': '' } });
      await page.evaluate((address) => history.pushState(null, '', address), address);
      expect((await chat.say('Hello')).body.messages[0].metadata.page?.url).toBe(sent && shop.url + sent);
    });
  }

  test('a missing endpoint is a failure that the integrator is told of', async ({ chat }) => {
    await chat.open({ body: '<aisle-chat></aisle-chat>' });
    await chat.element.evaluate((element) => element.send('Hello'));
    await chat.button('Retry').waitFor();
    expect(await chat.events('error')).toEqual([{ message: 'The endpoint attribute is missing.' }]);
  });
});

test.describe('config', () => {
  const body = '<aisle-chat config="/config.json" heading="Ours"></aisle-chat>';

  test('is fetched on opening, and yields to attributes', async ({ chat, page, shop, backend }) => {
    let fetches = 0;
    const config = {
      endpoint: '/chat/configured',
      heading: 'Theirs',
      greeting: '',
      starters: ['A | B'],
      uploads: false,
      'page-signal': true,
      launcher: 'left',
    };
    shop.routes['/config.json'] = (_, response) => (fetches++, response.end(JSON.stringify(config)));
    await chat.visit({ body });
    await chat.launcher.hover();
    await backend.staysQuiet();
    expect(fetches).toBe(0);
    await chat.launcher.click();
    await chat.button('A | B').click();
    expect(await backend.next()).toMatchObject({
      url: '/chat/configured',
      body: { messages: [{ metadata: { page: { title: 'Shop' } } }] },
    });
    await expect(part(page, 'header')).toHaveText('Ours');
    await expect(page.locator('[part=greeting], .attach, [launcher]')).toHaveCount(0);
    await page.reload();
    await expect(bubbles(chat)).toHaveText(['A | B']);
  });

  test('can turn storage off before anything is stored', async ({ chat, page, shop }) => {
    shop.routes['/config.json'] = JSON.stringify({ endpoint: '/chat', storage: 'none' });
    await chat.open({ body });
    await talk(chat, 'Hello', 'Welcome in');
    expect(await stored(page)).toEqual({});
  });

  test('that cannot be read makes the chat unavailable', async ({ chat, page }) => {
    await chat.visit({ body: '<aisle-chat config="/broken.json" open></aisle-chat>' });
    await expect(page.getByRole('alert')).toHaveText('The chat is unavailable.');
    expect(await chat.events('error')).toContainEqual({ message: 'Error: 404 /broken.json' });
  });
});

test.describe('properties', () => {
  const assign = `Object.assign(document.querySelector('aisle-chat'), {
    open: true, messages: ${JSON.stringify(EARLIER)}, strings: 'send = Go', headers: { authorization: 'Bearer 1' },
  })`;
  async function expectAssigned(chat) {
    await expect(chat.log).toContainText('Answered');
    await expect(chat.button('Go')).toBeVisible();
    const request = await chat.say('More');
    expect(request.headers.authorization).toBe('Bearer 1');
    expect(request.body.messages.slice(0, 2)).toEqual(EARLIER);
  }

  test('take effect when set before the script has run', async ({ chat, page, shop }) => {
    shop.setPage({ body: CHAT, script: assign });
    shop.html = `<!doctype html>${CHAT}<script src="/shop.js"></script><script src="${shop.script}"></script>`;
    await page.goto(shop.url);
    await expectAssigned(chat);
  });

  test('take effect when set before the WebAssembly has loaded, and read back meanwhile', async ({
    chat,
    page,
    shop,
  }) => {
    const arrive = delayWasm(shop);
    await chat.visit();
    await page.evaluate(`void ${assign}`);
    expect(await chat.element.evaluate(({ open, messages, strings }) => [open, messages, strings])).toEqual([
      true,
      EARLIER,
      'send = Go',
    ]);
    arrive();
    await expectAssigned(chat);
  });

  test('take effect when set before the element is on the page', async ({ chat, page }) => {
    await chat.visit({ body: '' });
    await page.evaluate(async (messages) => {
      const element = Object.assign(document.createElement('aisle-chat'), { messages });
      await element.reset();
      element.messages = messages;
      document.body.append(element);
    }, EARLIER);
    await chat.button('Open chat').click();
    await expect(bubbles(chat)).toHaveText(['Earlier']);
  });

  test('messages reads the conversation, and reports what it cannot take', async ({ chat }) => {
    await chat.open();
    await talk(chat, 'Hello', 'Welcome in');
    await chat.element.evaluate((element) => (element.messages = 'nonsense'));
    expect(await chat.element.evaluate((element) => element.messages)).toMatchObject([
      { role: 'user', parts: [{ type: 'text', text: 'Hello' }] },
      { role: 'assistant', parts: [{ type: 'text', text: 'Welcome in' }] },
    ]);
    await chat.element.evaluate((element, messages) => (element.messages = [{ role: 'cat' }, ...messages]), EARLIER);
    await expect(bubbles(chat)).toHaveText(['Earlier']);
    expect(await chat.events('error')).toEqual([
      { message: 'messages must be an array.' },
      { message: expect.stringContaining('left out') },
    ]);
  });

  test('a headers function is asked before each request, and may fail', async ({ chat, backend }) => {
    await chat.open();
    await chat.element.evaluate((element) => {
      let calls = 0;
      element.headers = async () => (++calls === 2 ? Promise.reject(new Error('No token')) : { 'x-token': calls });
    });
    expect((await talk(chat, 'Hello', 'Welcome in')).headers['x-token']).toBe('1');
    await chat.element.evaluate((element) => element.send('More'));
    await chat.button('Retry').click();
    expect((await backend.next()).headers['x-token']).toBe('3');
    expect(await chat.events('error')).toEqual([{ message: 'Error: No token' }]);
  });

  test('strings may change at any time, and reach the launcher', async ({ chat }) => {
    await chat.open();
    await chat.element.evaluate((element) => (element.strings = 'open-chat = Ask Ada\nclose-chat = Goodbye'));
    await chat.button('Goodbye').click();
    await expect(chat.launcher).toHaveAccessibleName('Ask Ada');
  });

  test('a transcript follows its own lang, and stores nothing', async ({ chat, page }) => {
    await chat.visit({ body: '<aisle-transcript lang="he"></aisle-transcript>' });
    const transcript = page.locator('aisle-transcript');
    await transcript.evaluate((element, messages) => (element.messages = messages), EARLIER);
    await expect(page.locator('article').first()).toHaveCSS('direction', 'rtl');
    await transcript.evaluate((element) => (element.lang = 'en'));
    await expect(page.getByRole('article', { name: 'You' })).toHaveCSS('direction', 'ltr');
    expect(await transcript.evaluate((element) => element.messages)).toEqual(EARLIER);
    expect(await stored(page)).toEqual({});
  });
});

test.describe('methods', () => {
  test('show() and close() follow the open property, with one event for each change', async ({ chat }) => {
    await chat.visit();
    const states = await chat.element.evaluate((element) =>
      ['show', 'show', 'close', 'close'].map((method) => (element[method](), element.open)),
    );
    expect(states).toEqual([true, true, false, false]);
    expect([await chat.events('open'), await chat.events('close')]).toEqual([[null], [null]]);
  });

  test('calls made before the WebAssembly has loaded run in order', async ({ chat, shop, backend }) => {
    const arrive = delayWasm(shop);
    await chat.visit();
    await chat.element.evaluate(
      (element, messages) =>
        void [(element.messages = messages), element.reset(), element.send('One'), element.send('Two')],
      EARLIER,
    );
    arrive();
    expect((await backend.next()).finish().body.messages).toHaveLength(1);
    await backend.next();
    expect(backend.said).toEqual(['One', 'Two']);
    await expect(chat.box).toBeVisible();
  });

  test('send() says whether it took the text', async ({ chat, backend }) => {
    await chat.visit();
    const texts = [' ', 42, 'x'.repeat(8001), 'x'.repeat(8000)];
    expect(
      await chat.element.evaluate((element, texts) => Promise.all(texts.map((text) => element.send(text))), texts),
    ).toEqual([false, false, false, true]);
    expect((await backend.next()).said).toHaveLength(8000);
  });

  test('reset() has emptied messages by the time that it resolves', async ({ chat, page }) => {
    await chat.open();
    await talk(chat, 'Hello', 'Welcome in');
    await page.reload();
    expect(await chat.element.evaluate((element) => element.reset().then(() => element.messages))).toEqual([]);
  });

  test('reset() has erased storage by then, so signing out leaves nothing', async ({ chat, page }) => {
    await chat.open();
    await talk(chat, 'Hello', 'Welcome in');
    await page.reload();
    await chat.log.waitFor();
    const left = await chat.element.evaluate(async (element) => {
      await element.reset();
      element.setAttribute('storage-key', 'guest');
      return JSON.stringify({ ...localStorage });
    });
    expect(left).not.toContain('Hello');
  });
});

test('events tell the page of each step', async ({ chat, page, backend }) => {
  await chat.open();
  await chat.useCart();
  await chat.show('product_carousel', carousel(mug));
  await page.evaluate(() => addEventListener('click', (event) => event.preventDefault()));
  await page.getByRole('link', { name: 'Camp mug', exact: true }).click();
  await addButton(chat, 'Camp mug').click();
  (await backend.next()).call('update_cart', { lines: [{ variant_id: 'mug-1', quantity: 1 }] }).finish();
  (await backend.next()).text('Done').finish();
  await chat.idle();
  (await chat.say('More')).send({ type: 'error', errorText: 'Out of credit' });
  await chat.button('Retry').waitFor();
  const ids = { product_id: 'mug', variant_id: 'mug-1' };
  expect(await page.evaluate('aisleEvents')).toMatchObject([
    { type: 'aisle:open' },
    { type: 'aisle:message', detail: { message: { role: 'user', parts: [{ text: 'Show me' }] } } },
    { type: 'aisle:reply', detail: { status: 'finished', message: { role: 'assistant' } } },
    { type: 'aisle:product-click', detail: { ...ids, url: `${chat.shop.url}/products/mug` } },
    { type: 'aisle:add-to-cart', detail: ids },
    { type: 'aisle:message' },
    { type: 'aisle:cart-change', detail: { cart: { total: { amount: 1000 } } } },
    { type: 'aisle:reply', detail: { status: 'finished' } },
    { type: 'aisle:message' },
    { type: 'aisle:error', detail: { message: 'Out of credit' } },
  ]);
});

test.describe('styling', () => {
  test('tokens and parts apply', async ({ chat, page }) => {
    const css = `:root {
      --aisle-accent: rgb(1, 2, 3); --aisle-on-accent: rgb(4, 5, 6); --aisle-background: rgb(7, 8, 9); --aisle-text: rgb(10, 11, 12);
      --aisle-font: serif; --aisle-font-size: 18px; --aisle-radius: 0px; --aisle-width: 500px; --aisle-height: 400px;
    }
    aisle-chat::part(header), aisle-chat::part(bubble), aisle-chat::part(add-to-cart) { color: rgb(13, 14, 15) }`;
    await chat.open({ css });
    await chat.show('product_carousel', carousel(mug));
    const expected = {
      launcher: { 'background-color': 'rgb(1, 2, 3)', color: 'rgb(4, 5, 6)' },
      panel: {
        'background-color': 'rgb(7, 8, 9)',
        color: 'rgb(10, 11, 12)',
        'font-family': 'serif',
        'font-size': '18px',
        'border-radius': '0px',
        width: '500px',
        height: '400px',
      },
      ...Object.fromEntries(['header', 'bubble', 'add-to-cart'].map((name) => [name, { color: 'rgb(13, 14, 15)' }])),
    };
    for (const [name, styles] of Object.entries(expected)) {
      for (const [property, value] of Object.entries(styles)) await expect(part(page, name)).toHaveCSS(property, value);
    }
  });

  test("colours follow the shopper's scheme, unless the shop fixes one or the system forces its own", async ({
    chat,
    page,
  }) => {
    await page.emulateMedia({ colorScheme: 'dark' });
    await chat.open();
    await expect(part(page, 'panel')).toHaveCSS('background-color', 'rgb(25, 27, 26)');
    await chat.element.evaluate((element) => element.style.setProperty('--aisle-color-scheme', 'light'));
    await expect(part(page, 'panel')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await page.emulateMedia({ forcedColors: 'active' });
    await expect(part(page, 'send')).not.toHaveCSS('border-top-color', 'rgba(0, 0, 0, 0)');
  });

  const boxes = {
    'is 600 px tall in a box of no set height': ['div { width: 700px }', { width: 700, height: 600 }],
    'fills the box around it': ['div { width: 300px; height: 400px }', { width: 300, height: 400 }],
    'takes a size of its own': ['aisle-chat { width: 500px; height: 450px }', { width: 500, height: 450 }],
    'fills the rest of a page': [
      'div { display: flex; flex-direction: column; min-height: 100vh } aisle-chat { flex: 1 }',
      { width: 1280, height: 720 },
    ],
  };
  for (const [name, [css, size]] of Object.entries(boxes)) {
    test(`an inline chat ${name}, however long the conversation`, async ({ chat, page }) => {
      await chat.visit({ body: `<div>${INLINE}</div>`, css: `body { margin: 0 } main { display: none } ${css}` });
      expect(await part(page, 'panel').boundingBox()).toMatchObject(size);
      await chat.log.waitFor();
      (await chat.say('Hello')).text('Line\n\n'.repeat(60) + 'End').finish();
      await expect(chat.log).toContainText('End');
      await page.keyboard.press('Escape');
      expect(await page.getByRole('dialog', { name: 'Shopping assistant' }).boundingBox()).toMatchObject(size);
      await expect(chat.box).toBeInViewport();
      await expect(chat.button(/^(Open|Close) chat/)).toHaveCount(0);
    });
  }
});
