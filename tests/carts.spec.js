import { JACKET, LANTERN, MUG, cartCard, held, open, outcome, propose, quantities, tap, tapShown, update } from './support/carts.js';
import { usd } from './support/products.js';
import { expect, test } from './support/shop.js';
import { Shopify, gid } from './support/shopify.js';
import { dropConnection, inPage } from './support/stand-in.js';
import { WooCommerce } from './support/woocommerce.js';

const UNREACHABLE = 'Your cart couldn’t be reached. Check it before adding again.';

test.describe('choosing the cart', () => {
  const cases = [
    ['finds Shopify and its currency', Shopify, undefined, { cart: 'shopify', can_change_cart: true, currency: 'EUR' }],
    ['finds WooCommerce and its currency', WooCommerce, 'auto', { cart: 'woocommerce', can_change_cart: true, currency: 'EUR' }],
    ['takes a named platform over the one found', Shopify, 'woocommerce', { cart: 'woocommerce', can_change_cart: true }],
    ['uses none when told to', Shopify, 'none', {}],
  ];
  for (const [name, Platform, attribute, expected] of cases) {
    test(name, async ({ chat }) => {
      await open(chat, Platform, { currency: 'EUR' });
      if (attribute) await chat.element.evaluate((element, value) => element.setAttribute('cart', value), attribute);
      expect((await chat.say('Hello')).body.messages[0].metadata).toEqual({ locale: 'en', ...expected });
    });
  }

  test('a named Shopify needs none of its globals', async ({ chat, shop }) => {
    const store = new Shopify(shop);
    await chat.open({ attributes: { cart: 'shopify' } });
    await update(chat, [MUG, 1]);
    expect(held(store)).toEqual({ [MUG]: 1 });
  });

  test('cartHandler wins over the platform', async ({ chat, backend }) => {
    const store = await open(chat, Shopify);
    await chat.useCart();
    expect(quantities((await update(chat, [MUG, 2])).output)).toEqual([[MUG, 2]]);
    expect(backend.requests[0].body.messages[0].metadata).toEqual({ locale: 'en', cart: 'custom' });
    expect(store.writes).toEqual([]);
  });
});

test.describe('Shopify', () => {
  test('adds under a locale-prefixed root and shows discounted prices', async ({ chat }) => {
    const store = await open(chat, Shopify, { root: '/fr-ca/' });
    store.cart.set(Number(JACKET), 1);
    store.variants[MUG].discount = 500;
    store.cartDiscount = 1000;
    await tap(chat, gid(MUG));
    expect((await outcome(chat)).output).toEqual({
      lines: [
        {
          variant_id: JACKET,
          title: 'Rain jacket - Red / M',
          quantity: 1,
          price: usd(12000),
          image: `/photos/${JACKET}.svg`,
        },
        { variant_id: gid(MUG), title: 'Camp mug', quantity: 1, price: usd(2000), image: `/photos/${MUG}.svg` },
      ],
      total: usd(13000),
      checkout_url: '/fr-ca/checkout',
    });
    expect(store.writes).toEqual([{ items: [{ id: MUG, quantity: 1 }] }]);
    await expect(cartCard(chat)).toContainText('$130.00');
  });

  for (const [currency, hundredths, amount, shown] of [
    ['JPY', 100000, 1000, '¥1,000'],
    ['KWD', 1250, 12500, '12.500'],
  ]) {
    test(`converts hundredths of ${currency} to its minor unit`, async ({ chat }) => {
      const store = await open(chat, Shopify, { currency });
      store.variants[MUG].price = hundredths;
      store.cart.set(Number(MUG), 1);
      expect((await update(chat)).output).toMatchObject({
        lines: [{ price: { amount, currency } }],
        total: { amount, currency },
      });
      await expect(cartCard(chat)).toContainText(shown);
      expect(store.writes).toEqual([]);
    });
  }

  test('a 422 that added some is reported for its own line, and the rest go in', async ({ chat }) => {
    await open(chat, Shopify);
    const { output } = await update(chat, [gid(JACKET), 5], ['404', 1], [MUG, 2]);
    expect(quantities(output)).toEqual([
      [gid(JACKET), 2],
      [MUG, 2],
    ]);
    expect(output.problems).toEqual([
      { variant_id: gid(JACKET), message: 'Only 2 items were added to your cart due to availability.' },
      { variant_id: '404', message: 'Cannot find variant' },
    ]);
  });

  for (const actions of [false, true]) {
    const way = actions ? 'the standard actions' : 'the Ajax cart';

    test(`a sold-out variant resets its button, through ${way}`, async ({ chat }) => {
      await open(chat, Shopify, { theme: 'horizon', actions });
      await tap(chat, gid(LANTERN));
      await outcome(chat);
      await expect(cartCard(chat)).toContainText("The product 'Lantern' is already sold out.");
      await expect(chat.button(/^Add to cart/)).toBeVisible();
    });

    test(`Horizon's badge shows the whole count, through ${way}`, async ({ chat, page }) => {
      const store = await open(chat, Shopify, { theme: 'horizon', actions });
      store.cart.set(Number(JACKET), 1);
      await update(chat, [MUG, 2]);
      await expect(page.locator('cart-icon')).toHaveText('3');
    });
  }

  test("Dawn's badge and drawer are redrawn under Trusted Types", async ({ chat, page }) => {
    await open(chat, Shopify, { theme: 'dawn', root: '/de/' });
    await update(chat, [MUG, 2]);
    await expect(page.locator('#cart-icon-bubble > .cart-count-bubble')).toHaveText('2');
    await expect(page.locator('cart-drawer:not(.is-empty) > .drawer__inner')).toHaveText('Camp mug');
    await expect.poll(() => page.evaluate(() => window.published)).toEqual([['cart-update', 2]]);
  });

  test('an action takes all lines at once, and its warning goes to the line that fell short', async ({ chat }) => {
    const store = await open(chat, Shopify, { theme: 'horizon', actions: true });
    const { output } = await update(chat, [gid(MUG), 1], [JACKET, 3]);
    expect(store.writes).toEqual([
      {
        lines: [
          { merchandiseId: MUG, quantity: 1 },
          { merchandiseId: JACKET, quantity: 3 },
        ],
      },
    ]);
    expect(output.problems).toEqual([
      { variant_id: JACKET, message: 'Only 2 items were added to your cart due to availability.' },
    ]);
  });

  test("an action's error refuses every line", async ({ chat }) => {
    await open(chat, Shopify, { theme: 'horizon', actions: true });
    const message = `The merchandise with id ${gid(404)} does not exist.`;
    expect((await update(chat, [MUG, 1], ['404', 1])).output.problems).toEqual([
      { variant_id: MUG, message },
      { variant_id: '404', message },
    ]);
  });

  test('an action that fails after writing is not repeated through the Ajax cart', async ({ chat }) => {
    const store = await open(chat, Shopify, { theme: 'horizon', actions: true });
    store.afterWrite = dropConnection;
    expect(quantities((await update(chat, [MUG, 1])).output)).toEqual([[MUG, 1]]);
    expect(store.writes).toHaveLength(1);
  });

  test('an action that reloads the page adds once, and the next page reads the cart', async ({ chat, page }) => {
    const store = await open(chat, Shopify, { actions: true });
    // Some browsers fail a leaving page's requests before the page has gone.
    let hasReloaded = false;
    page.on('framenavigated', () => (hasReloaded = true));
    store.onRead = async (response) => store.count > 0 && !hasReloaded && (dropConnection(response), true);
    await tap(chat, MUG);
    expect(quantities((await outcome(chat)).output)).toEqual([[MUG, 1]]);
    expect([hasReloaded, store.writes.length]).toEqual([true, 1]);
    await expect(cartCard(chat)).toContainText('Camp mug');
  });
});

test.describe('WooCommerce', () => {
  test('adds a variation, and totals the items after their coupon and without delivery', async ({ chat, shop, page }) => {
    const store = await open(chat, WooCommerce);
    store.coupon = 2000;
    await tap(chat, '22');
    expect((await outcome(chat)).output).toEqual({
      lines: [
        {
          variant_id: '22',
          title: 'Rain jacket - Red & black / M',
          quantity: 1,
          price: usd(12000),
          image: '/photos/22-small.svg',
        },
      ],
      total: usd(10000),
      checkout_url: `${shop.url}/pay/`,
    });
    expect(store.writes).toEqual([{ id: '22', quantity: 1 }]);
    await expect(page.locator('.mini-cart')).toHaveText('1');
  });

  test('a classic theme has its mini-cart refreshed, and links to the checkout', async ({ chat, shop, page }) => {
    await open(chat, WooCommerce, { settings: 'classic' });
    expect((await update(chat, ['11', 3])).output.checkout_url).toBe(`${shop.url}/pay/`);
    await expect(page.locator('.mini-cart')).toHaveText('3');
  });

  for (const [name, settings] of [
    ["a block theme's page", 'interactivity'],
    ['a page that does not name it', 'nowhere'],
  ]) {
    test(`finds the checkout on ${name}`, async ({ chat, shop }) => {
      await open(chat, WooCommerce, { settings });
      expect((await update(chat, ['11', 1])).output.checkout_url).toBe(`${shop.url}/pay/`);
    });
  }

  test('a variation with an "Any" attribute is added by the name of its term, whatever the slug', async ({ chat }) => {
    const store = await open(chat, WooCommerce);
    const ids = ['44?Size=Large', '44?Size=7%22+-+wide'];
    const { output } = await update(chat, [ids[0], 1], [ids[1], 2]);
    expect([quantities(output).flat(), output.problems]).toEqual([[ids[0], 1, ids[1], 2], undefined]);
    expect(held(store)).toEqual({ '44 Large': 1, '44 7" - wide': 2 });
  });

  test('a quantity that is capped without a word is explained', async ({ chat }) => {
    const store = await open(chat, WooCommerce);
    store.products[11].maximum = 1;
    expect((await update(chat, ['11', 3])).output.problems).toHaveLength(1);
    await expect(cartCard(chat)).toContainText('The shop limits the quantity: Camp mug Your cart has 1.');
  });

  test('the plugin names the checkout where the theme does not', async ({ chat, shop }) => {
    const store = await open(chat, WooCommerce, { settings: 'plugin' });
    store.hasOwnMiniCart = true;
    expect((await update(chat, ['11', 1])).output.checkout_url).toBe(`${shop.url}/pay/`);
  });

  test("a theme whose mini-cart has no checkout link gets the cart page's", async ({ chat, shop }) => {
    const store = await open(chat, WooCommerce, { settings: 'classic' });
    store.hasOwnMiniCart = true;
    expect((await update(chat, ['11', 1])).output.checkout_url).toBe(`${shop.url}/basket/`);
  });

  const roots = {
    'in a sub-directory': { home: '/store/' },
    'with plain permalinks': { root: '/index.php?rest_route=/' },
    'with a language in the query': { root: '/wp-json/?lang=fr' },
    'with no link to it': { home: '/store/', root: '/store/?rest_route=/', hasLink: false },
  };
  for (const [name, options] of Object.entries(roots)) {
    test(`finds the API ${name}`, async ({ chat }) => {
      await open(chat, WooCommerce, options);
      expect(quantities((await update(chat, ['11', 1])).output)).toEqual([['11', 1]]);
    });
  }

  for (const [currency, decimals, price, amount] of [
    ['JPY', 2, 100000, 1000],
    ['USD', 0, 25, 2500],
    ['KWD', 3, 12505, 12505],
    ['EUR', 3, 1996, 200],
  ]) {
    test(`converts ${currency} shown with ${decimals} decimals to its minor unit`, async ({ chat }) => {
      const store = await open(chat, WooCommerce, { currency, decimals });
      store.products[11].price = price;
      store.cart.set(11, 1);
      expect((await update(chat)).output).toMatchObject({
        lines: [{ price: { amount, currency } }],
        total: { amount, currency },
      });
    });
  }

  test('names and refusals become plain text', async ({ chat }) => {
    const store = await open(chat, WooCommerce);
    store.products[11].name =
      'Jo&#8217;s <b>mug</b> &#038; lid &#x2615; &lt;1&nbsp;l&gt; &trade; R&D; < 5 &#99999999999; &amp;lt;';
    const { output } = await update(chat, ['33', 1], ['44', 1], ['11', 1]);
    expect(output.lines.map((line) => line.title)).toEqual([
      'Jo’s mug & lid ☕ <1\u00a0l> ™ R&D; < 5 &#99999999999; &lt;',
    ]);
    expect(output.problems).toEqual([
      { variant_id: '33', message: 'You cannot add "Lantern" to the cart because the product is out of stock.' },
      { variant_id: '44', message: 'Missing variation data for variable product. Size is a required field' },
    ]);
  });

  test('a stale nonce is replaced by the one that came with the refusal', async ({ chat }) => {
    const store = await open(chat, WooCommerce);
    store.cachedNonce = 'n0';
    expect((await update(chat, ['11', 1], ['22', 1])).output.problems).toBeUndefined();
    expect(store.writes.map((write) => write.id)).toEqual(['11', '11', '22']);
    expect(held(store)).toEqual({ 11: 1, 22: 1 });
  });

  for (const [name, code, tries] of [
    ['a nonce that is never accepted', 'woocommerce_rest_invalid_nonce', 2],
    ['any other 403', 'firewall', 1],
  ]) {
    test(`gives up on ${name}`, async ({ chat }) => {
      const store = await open(chat, WooCommerce);
      store.insteadOfWrite = (response) => store.answer(response, 403, { code, message: 'No.' });
      expect((await update(chat, ['11', 1])).errorText).toBe('The cart did not confirm adding 11.');
      expect(store.writes).toHaveLength(tries);
    });
  }

  test('an id that only starts with a number adds no other product', async ({ chat }) => {
    const store = await open(chat, WooCommerce);
    expect((await update(chat, ['11-blue', 1])).errorText).toBe('11-blue is not a woocommerce variant id.');
    expect(store.writes).toEqual([]);
  });
});

for (const [Platform, id] of [
  [Shopify, MUG],
  [WooCommerce, '11'],
]) {
  test.describe(`${Platform.name} under faults`, () => {
    test('a write whose answer is lost is found by reading', async ({ chat }) => {
      const store = await open(chat, Platform);
      store.afterWrite = dropConnection;
      const { output } = await update(chat, [id, 1]);
      expect([quantities(output), output.problems, store.writes.length]).toEqual([[[id, 1]], undefined, 1]);
    });

    test('a write that fails unexplained is not repeated, nor mistaken for an earlier one', async ({ chat }) => {
      const store = await open(chat, Platform);
      store.cart.set(Number(id), 1);
      store.insteadOfWrite = (response) => store.answer(response, 502, '<h1>Bad gateway</h1>');
      expect((await update(chat, [id, 1])).errorText).toBe(`The cart did not confirm adding ${id}.`);
      expect(store.writes).toHaveLength(1);
      await expect(chat.log).toContainText(UNREACHABLE);
    });

    test('an add that the browser sent twice is put right', async ({ chat }) => {
      const store = await open(chat, Platform);
      store.cart.set(Number(id), 1);
      // The connection dies before any byte of the answer, on which Chromium sends the request again.
      store.afterWrite = (response) => ((store.afterWrite = undefined), response.socket.destroy());
      const { output } = await update(chat, [id, 2]);
      expect([quantities(output), output.problems, store.writes.length]).toEqual([[[id, 3]], undefined, 3]);
    });

    test('a slow write outlives a reload, and the next waits for it', async ({ chat, page }) => {
      const store = await open(chat, Platform);
      const release = store.holdWrites();
      await tap(chat, id);
      await expect.poll(() => store.writes).toHaveLength(1);
      const read = new Promise((resolve) => (store.onRead = async () => resolve()));
      await page.reload();
      await read;
      release();
      expect(quantities((await outcome(chat)).output)).toEqual([[id, 1]]);
      await expect(chat.button(/^Added/)).toBeVisible();
    });

    test('a reload before the write is sent loses nothing', async ({ chat, page }) => {
      const store = await open(chat, Platform);
      const read = new Promise((resolve) => (store.onRead = () => new Promise(() => resolve())));
      await tap(chat, id);
      await read;
      store.onRead = async () => false;
      await page.reload();
      expect([quantities((await outcome(chat)).output), store.writes.length]).toEqual([[[id, 1]], 1]);
    });

    test('a write that a reload did lose is reported, and can be made again', async ({ chat, page }) => {
      const store = await open(chat, Platform);
      const sent = new Promise((resolve) => (store.insteadOfWrite = resolve));
      await tap(chat, id);
      await sent;
      store.insteadOfWrite = undefined;
      await page.clock.install();
      await page.reload();
      await expect(async () => {
        await page.clock.fastForward(1_000);
        expect(await cartCard(chat).count()).toBe(1);
      }).toPass({ intervals: [50] });
      await outcome(chat);
      await expect(cartCard(chat)).toContainText('The shop didn’t confirm it.');
      await tapShown(chat);
      expect(quantities((await outcome(chat)).output)).toEqual([[id, 1]]);
    });

    test('a reload during the write does not repeat it', async ({ chat, page }) => {
      const store = await open(chat, Platform);
      const written = new Promise((resolve) => (store.afterWrite = resolve));
      await propose(chat, [id, 2]);
      await written;
      await page.reload();
      expect(quantities((await outcome(chat)).output)).toEqual([[id, 2]]);
      expect(store.writes).toHaveLength(1);
    });
  });
}

test('a cart that cannot be read is not written to', async ({ chat }) => {
  const store = await open(chat, Shopify);
  store.onRead = async (response) => (store.answer(response, 200, '<h1>Enter the password</h1>'), true);
  expect((await update(chat, [MUG, 1])).errorText).toBe('The cart at /cart.js could not be read.');
  expect(store.writes).toEqual([]);
});

test('no write starts once the shopper has been told that the cart is silent', async ({ chat, page }) => {
  await page.clock.install();
  const store = await open(chat, Shopify);
  const nextRead = () => new Promise((resolve) => (store.onRead = () => new Promise(resolve)));
  const firstRead = nextRead();
  await propose(chat, [MUG, 1]);
  const release = await firstRead;
  await page.clock.fastForward(30_000);
  expect((await outcome(chat)).errorText).toBe('The cart did not answer in 30 seconds.');
  const secondRead = nextRead();
  release();
  await secondRead;
  expect(store.writes).toEqual([]);
});

test.describe('cartHandler', () => {
  const withHandler = (handler) => ({
    body: '<aisle-chat endpoint="/chat"></aisle-chat>',
    script: `document.querySelector('aisle-chat').cartHandler = ${handler};`,
  });

  const failures = [
    [
      'throws',
      () => {
        throw new Error('No session');
      },
      /^Error: No session$/,
    ],
    ['rejects', () => Promise.reject('Closed'), /^Closed$/],
    ['returns nothing', async () => {}, /^cartHandler did not return a cart/],
    ['returns rubbish', async () => ({ lines: 'many' }), /^cartHandler did not return a cart/],
  ];
  for (const [name, handler, error] of failures) {
    test(`one that ${name} gives the call an error`, async ({ chat }) => {
      await chat.open(withHandler(handler));
      const { errorText } = await update(chat, ['mug', 1]);
      expect(errorText).toMatch(error);
      expect(await chat.events('error')).toEqual([{ message: errorText }]);
      await expect(chat.log).toContainText(UNREACHABLE);
    });
  }

  test('one that is silent for 30 seconds gives an error, and a late answer reaches only the page', async ({
    chat,
    page,
  }) => {
    await page.clock.install();
    await chat.open(withHandler(() => new Promise((resolve) => (window.answer = resolve))));
    await propose(chat, ['mug', 1]);
    await page.waitForFunction(() => window.answer);
    await page.clock.fastForward(20_000);
    await expect(chat.log).toContainText('Checking your cart…');
    await page.clock.fastForward(10_000);
    expect((await outcome(chat)).errorText).toBe('The cart did not answer in 30 seconds.');
    await page.evaluate((total) => window.answer({ lines: [], total }), usd(0));
    expect(await chat.events('cart-change')).toHaveLength(1);
    await expect(page.getByRole('group', { name: 'Your cart' })).toHaveCount(0);
  });

  test('without one, on no known platform, the call gets an error', async ({ chat }) => {
    await chat.open();
    (await chat.say('Add a mug')).call('update_cart', { lines: [{ variant_id: 'mug', quantity: 1 }] }).finish();
    expect((await outcome(chat)).errorText).toBe('This page has no cart.');
  });

  test('one that reloads the page is next asked only to read', async ({ chat, page }) => {
    const install = (price) => {
      document.querySelector('aisle-chat').cartHandler = ({ lines }) => {
        const calls = [...JSON.parse(sessionStorage.calls ?? '[]'), lines];
        sessionStorage.calls = JSON.stringify(calls);
        if (lines.length) return new Promise(() => location.reload());
        return { lines: calls.flat().map((line) => ({ ...line, title: 'Camp mug', price })), total: price };
      };
    };
    await chat.open({ body: '<aisle-chat endpoint="/chat"></aisle-chat>', script: inPage(install, usd(2500)) });
    await tap(chat, 'mug');
    expect(quantities((await outcome(chat)).output)).toEqual([['mug', 1]]);
    expect(await page.evaluate(() => JSON.parse(sessionStorage.calls))).toEqual([
      [{ variant_id: 'mug', quantity: 1 }],
      [],
    ]);
  });
});
