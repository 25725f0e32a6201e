import {
  addButton,
  box,
  card,
  coloursIn,
  embed,
  embedCard,
  photosIn,
  priceIn,
  reply,
  slide,
  viewLink,
} from '../support/cards.js';
import { carousel, comparison, detail, jacket, mug, photo, product, usd } from '../support/products.js';
import { expect, test } from '../support/shop.js';

const priced = (id, price, more) => product(id, id, { variants: [{ id, title: 'Default', price, ...more }] });
const select = (within, option) => within.getByRole('combobox', { name: new RegExp(`^${option}`) });
const radio = (within, name) => within.getByRole('radio', { name, exact: true });

test.describe('prices', () => {
  const amounts = carousel(...['USD', 'JPY', 'KWD'].map((currency) => priced(currency, { amount: 123450, currency })));

  test("have their currency's own decimals, written the way of the panel's language", async ({ chat }) => {
    const host = await embedCard(chat, 'product_carousel', amounts);
    await expect(priceIn(host)).toHaveText(['$1,234.50', '¥123,450', 'KWD 123.450']);
    await host.evaluate((element) => (element.lang = 'de'));
    await expect(priceIn(host)).toHaveText(['1.234,50 $', '123.450 ¥', '123,450 KWD']);
  });

  test('strike the list price through only when it is higher, and say which is which', async ({ chat }) => {
    const products = [3000, 2000, 1000].map((list) => priced(`p${list}`, usd(2000), { list_price: usd(list) }));
    const host = await embedCard(chat, 'product_carousel', carousel(...products));
    await expect(priceIn(host)).toHaveText([/^Sale price\s+\$20\.00\s*Regular price\s+\$30\.00$/, '$20.00', '$20.00']);
    await expect(host.getByText('$30.00')).toHaveCSS('text-decoration-line', 'line-through');
    expect((await box(host.getByText('Regular price'))).width).toBeLessThanOrEqual(1);
  });
});

test.describe('the picker', () => {
  test('has one control for each option, picks by title without options, and is absent for one variant', async ({
    chat,
  }) => {
    const variants = ['Small', 'Large'].map((title, index) => ({ id: title, title, price: usd(1000 + index * 500) }));
    const host = await embedCard(chat, 'product_carousel', carousel(jacket, product('pot', 'Pot', { variants }), mug));
    await expect(select(slide(host, '1 of 3'), 'Colour').getByRole('option')).toHaveText(['Red', 'Blue']);
    await expect(select(host, 'Size').getByRole('option')).toHaveText(['S', 'M', 'L (out of stock)']);
    await slide(host, '2 of 3').getByRole('combobox').selectOption('Large');
    await expect(priceIn(slide(host, '2 of 3'))).toHaveText('$15.00');
    await expect(slide(host, '3 of 3').locator('select, input')).toHaveCount(0);
  });

  test('swaps the photo and price of its own card alone, and asks the backend nothing', async ({ chat, backend }) => {
    const twins = card('product_carousel', carousel(jacket, jacket));
    const page = card('product_detail', detail(jacket));
    const host = await embed(chat, [reply(twins, page, page)]);
    await select(slide(host, '1 of 2'), 'Colour').selectOption('Blue');
    await radio(host, 'Blue').last().check();
    await expect(priceIn(host)).toHaveText([/\$99\.00/, '$120.00', '$120.00', /\$99\.00/]);
    expect(await photosIn(host)).toEqual(['blue', 'red', 'red', 'hood', 'pocket', 'blue', 'hood', 'pocket']);
    await expect(radio(host, 'Red').first()).toBeChecked();
    expect(backend.requests).toEqual([]);
  });

  test('marks what is not made with the other choices, and a pick changes no other choice', async ({ chat }) => {
    const parts = [card('product_carousel', carousel(jacket)), card('product_detail', detail(jacket))];
    const host = await embed(chat, [reply(...parts)]);
    const row = slide(host, '1 of 1');
    await select(host, 'Size').selectOption({ index: 2 });
    await select(host, 'Colour').selectOption('Blue (not available)');
    await expect(select(host, 'Size')).toHaveValue('L (not available)');
    await expect(row.getByRole('button', { name: 'Not available: Rain jacket' })).toBeDisabled();
    expect(await photosIn(row)).toEqual(['blue']);
    await select(host, 'Size').selectOption('M');
    await expect(select(host, 'Colour')).toHaveValue('Blue');
    await expect(addButton(row)).toBeEnabled();

    await radio(host, 'Blue').check();
    await radio(host, 'L (not available)').check();
    await expect(radio(host, 'Blue (not available)')).toBeChecked();
    await expect(host.locator('[part~=detail]').getByRole('button', { name: /^Not available/ })).toBeDisabled();
  });

  test('keeps its choice on the next page, until a new conversation', async ({ chat, page }) => {
    await chat.open();
    await chat.show('product_carousel', carousel(jacket, jacket));
    await select(page, 'Colour').first().selectOption('Blue');
    await expect.poll(() => page.evaluate(() => localStorage['aisle.head:/chat'])).toMatch(/"choices":{"/);
    await page.reload();
    await expect(priceIn(page)).toHaveText([/\$99\.00/, '$120.00']);
    await chat.element.evaluate((element) => element.reset());
    await chat.show('product_carousel', carousel(jacket));
    await expect(priceIn(page)).toHaveText('$120.00');
  });

  test('reaches the last of 250 variants, and the card stays short', async ({ chat, backend }) => {
    const variants = Array.from({ length: 250 }, (_, index) => {
      const [colour, size] = [`Shade ${index % 25}`, `${30 + Math.floor(index / 25)}`];
      const options = [
        { name: 'Colour', label: colour },
        { name: 'Size', label: size },
      ];
      return { id: `v${index}`, title: `${colour} / ${size}`, price: usd(1000 + index), options };
    });
    const host = await embedCard(chat, 'product_detail', detail(product('shoe', 'Shoe', { variants })));
    await expect(host.getByRole('option')).toHaveCount(35);
    await select(host, 'Colour').selectOption('Shade 24');
    await select(host, 'Size').selectOption('39');
    await expect(priceIn(host)).toHaveText('$12.49');
    expect((await box(host.locator('[part~=detail]'))).height).toBeLessThan(600);
    await addButton(host).click();
    expect((await backend.next()).said).toBe('Please add Shoe (Shade 24 / 39) to my cart.');
  });

  test('starts on the variant that the assistant named, else on the first available one', async ({ chat }) => {
    const soldOutFirst = { ...jacket, variants: [jacket.variants[2], ...jacket.variants.slice(3)] };
    const items = [
      { product: jacket, variant_id: 'jacket-blue-m' },
      { product: jacket, variant_id: 'jacket-red-l' },
      { product: soldOutFirst },
      { product: soldOutFirst, variant_id: 'unknown' },
    ];
    const host = await embedCard(chat, 'product_carousel', { items });
    const chosen = await host.getByRole('combobox').evaluateAll((all) => all.map(({ value }) => value.split(' ')[0]));
    expect(chosen.join(' ')).toBe('Blue M Red L Blue S Blue S');
  });
});

test.describe('"View product"', () => {
  const offers = (more) =>
    reply(
      card('product_carousel', { items: [{ product: mug, ...more }] }),
      card('product_comparison', { items: comparison(mug, jacket).items.map((item) => ({ ...item, ...more })) }),
      card('product_detail', { ...detail(mug), ...more }),
    );

  for (const [reason, offer, attributes] of [
    ['the product cannot go to the cart', { can_add_to_cart: false }, ''],
    ['the shop has no cart', {}, 'cart="none"'],
  ]) {
    test(`replaces "Add to cart" on every card when ${reason}`, async ({ chat }) => {
      const host = await embed(chat, [offers(offer)], { attributes });
      await expect(viewLink(host)).toHaveCount(4);
      await expect(addButton(host)).toHaveCount(0);
    });
  }

  test('stands in while a sold-out variant is chosen, and opens a new tab', async ({ chat, context, page, shop }) => {
    const host = await embedCard(chat, 'product_carousel', carousel(jacket));
    await select(host, 'Size').selectOption({ index: 2 });
    await expect(host.getByText('Out of stock', { exact: true })).toBeVisible();
    await expect(addButton(host)).toHaveCount(0);
    const [tab] = await Promise.all([context.waitForEvent('page'), viewLink(host).click()]);
    await expect(tab).toHaveURL(`${shop.url}/products/jacket`);
    await expect(page).toHaveURL(shop.url);

    await select(host, 'Size').selectOption('M');
    await expect(addButton(host)).toHaveAccessibleName('Add to cart: Rain jacket');
    await expect(viewLink(host)).toHaveCount(0);
  });
});

test.describe('photos', () => {
  const pictured = (url) => product(url, 'Mug', { media: [{ url }] });
  const isLoaded = (image) => image.complete && image.naturalWidth > 0;

  test("that are missing or broken leave a placeholder of a photo's size", async ({ chat }) => {
    const products = [mug, product('bare', 'Bare', { media: [] }), pictured('/photos/broken.svg')];
    const host = await embedCard(chat, 'product_carousel', carousel(...products), { width: 900 });
    await expect(slide(host, '3 of 3').locator('img')).toHaveCSS('opacity', '0');
    const frames = await host.locator('[part~=photo]').all();
    const [whole, missing, broken] = await Promise.all(frames.map(box));
    expect(whole.height).toBeGreaterThan(150);
    for (const frame of [missing, broken]) {
      expect(frame).toMatchObject({ width: expect.closeTo(whole.width, 1), height: expect.closeTo(whole.height, 1) });
    }
    for (const frame of frames.slice(1)) await expect(frame.locator('svg')).toBeVisible();
  });

  test('show again when the shopper leaves a variant whose photo is broken', async ({ chat }) => {
    const variants = ['broken', 'blue'].map((id) => ({ id, title: id, price: usd(100), media: [photo(id)] }));
    const host = await embedCard(chat, 'product_carousel', carousel(product('cap', 'Cap', { variants })));
    await expect(host.locator('img')).toHaveCSS('opacity', '0');
    await host.getByRole('combobox').selectOption('blue');
    await expect(host.locator('img')).toHaveCSS('opacity', '1');
  });

  test('of the variant just left do not linger while the next one loads', async ({ chat, page, shop }) => {
    shop.routes['/photos/blue.svg'] = () => {};
    const host = await embedCard(chat, 'product_carousel', carousel(jacket));
    const middle = async () => {
      const { x, y, width } = await box(host.locator('img'));
      return coloursIn(page, { x: x + width / 3, y: y + width / 3, width: 1, height: 1 });
    };
    await expect.poll(() => host.locator('img').evaluate(isLoaded)).toBe(true);
    const red = await middle();
    await select(host, 'Colour').selectOption('Blue');
    await expect(priceIn(host)).toContainText('$99.00');
    expect(await middle()).not.toEqual(red);
  });

  test('move nothing when they arrive', async ({ chat, page, shop }) => {
    await page.setViewportSize({ width: 800, height: 1800 });
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    shop.routes['/tall.svg'] = async (_, response) => {
      await arrival;
      response.writeHead(200, { 'content-type': 'image/svg+xml' });
      response.end('<svg xmlns="http://www.w3.org/2000/svg" width="300" height="1200"/>');
    };
    const tall = pictured('/tall.svg');
    const host = await embed(chat, [
      reply(
        card('product_carousel', carousel(tall)),
        card('product_comparison', comparison(tall, mug)),
        card('product_detail', detail(tall)),
      ),
    ]);
    const boxes = () =>
      host
        .locator('[part~=photo], [part~=price], [part~=button]')
        .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    const before = await boxes();
    arrive();
    for (const image of await host.locator('img').all()) await expect.poll(() => image.evaluate(isLoaded)).toBe(true);
    expect(await boxes()).toEqual(before);
  });

  test('far off screen are fetched only when the shopper gets near', async ({ chat }) => {
    const products = Array.from({ length: 24 }, (_, index) => product(`p${index}`, `Product ${index}`));
    const host = await embedCard(chat, 'product_carousel', carousel(...products));
    const [first, last] = [host.locator('img').first(), host.locator('img').last()];
    await expect.poll(() => first.evaluate(isLoaded)).toBe(true);
    expect(await last.evaluate((image) => image.currentSrc)).toBe('');
    await addButton(host).last().focus();
    await expect.poll(() => last.evaluate(isLoaded)).toBe(true);
  });

  for (const density of [1, 2]) {
    test.describe(`on a ${density}x screen`, () => {
      test.use({ deviceScaleFactor: density });

      test("come from Shopify's CDN once, at about the size shown", async ({ chat, page }) => {
        await page.setViewportSize({ width: 1000, height: 1400 });
        const fetched = [];
        await page.route('https://cdn.shopify.com/**', (route) => {
          fetched.push(new URL(route.request().url()));
          return route.fulfill({ contentType: 'image/svg+xml', body: '<svg xmlns="http://www.w3.org/2000/svg"/>' });
        });
        const hosted = (name) => pictured(`https://cdn.shopify.com/s/files/1/${name}.jpg?v=17&width=4000`);
        const parts = [card('product_carousel', carousel(hosted('a'))), card('product_detail', detail(hosted('b')))];
        const host = await embed(chat, [reply(...parts)], { width: 900 });
        await expect.poll(() => fetched.length).toBe(2);
        for (const name of ['a', 'b']) {
          const shown = (await box(host.locator(`img[src*="/${name}.jpg"]`))).width * density;
          const { searchParams } = fetched.find((url) => url.pathname.endsWith(`/${name}.jpg`));
          expect(searchParams.get('v')).toBe('17');
          expect(searchParams.get('width') / shown).toBeGreaterThanOrEqual(1);
          expect(searchParams.get('width') / shown).toBeLessThanOrEqual(1.5);
        }
      });
    });
  }
});
