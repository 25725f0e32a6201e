// Cards show the shop's own price and stock, whatever the backend sent.
import { addButton, card, priceIn, reply, viewLink } from './support/cards.js';
import { JACKET, LANTERN, MUG, asLines, cartCard, item, open, outcome, tapShown } from './support/carts.js';
import { carousel, comparison, detail, product } from './support/products.js';
import { expect, test } from './support/shop.js';
import { Shopify } from './support/shopify.js';
import { WooCommerce } from './support/woocommerce.js';

for (const [Platform, [mugId, jacketId, lanternId], list] of [
  [Shopify, [MUG, JACKET, LANTERN], 'variants'],
  [WooCommerce, ['11', '22', '33'], 'products'],
]) {
  const mug = item(mugId, 'Camp mug', 'mug');
  const jacket = item(jacketId, 'Rain jacket', 'jacket');
  const lantern = item(lanternId, 'Lantern', 'lantern');
  const gone = item('404', 'Kettle', 'kettle');

  test.describe(Platform.name, () => {
    test('price, currency and stock are replaced on every card, and nothing moves', async ({ chat, page }) => {
      await page.setViewportSize({ width: 900, height: 2400 });
      const store = await open(chat, Platform, { currency: 'EUR' });
      Object.assign(store[list][mugId], { price: 129900, regular: 149900 });
      Object.assign(store[list][jacketId], { stock: 0, backorders: true });
      let answer;
      const answered = new Promise((resolve) => (answer = resolve));
      store.onLookup = () => answered;
      const cards = [
        card('product_carousel', carousel(mug, jacket, lantern, gone)),
        card('product_comparison', comparison(mug, jacket, lantern, gone)),
        card('product_detail', detail(lantern)),
      ];
      await chat.element.evaluate((element, messages) => void (element.messages = messages), [reply(...cards)]);
      await expect(priceIn(chat.log)).toHaveText(Array(9).fill('$25.00'));
      const boxes = () =>
        chat.log.locator('.photo, .price, .buttons').evaluateAll((all) => {
          const top = all[0].getBoundingClientRect().top;
          return all.map((part) => part.getBoundingClientRect()).map(({ y, height }) => [y - top, height].map(Math.round));
        });
      const before = await boxes();
      answer();
      const row = [/€1,299\.00.*€1,499\.00/, '€120.00', '€40.00', '$25.00'];
      await expect(priceIn(chat.log)).toHaveText([...row, ...row, '€40.00']);
      await expect(chat.button('Not available: Kettle').first()).toBeDisabled();
      await expect(chat.log.getByText('On backorder')).toHaveCount(2);
      await expect(chat.log.getByText('Out of stock')).toHaveCount(3);
      await expect(addButton(chat.log)).toHaveCount(4);
      expect(await boxes()).toEqual(before);
    });

    test('an add that costs something else says so, and its card follows', async ({ chat }) => {
      const store = await open(chat, Platform);
      Object.assign(store[list][mugId], { price: 2000 });
      await chat.show('product_carousel', carousel(mug));
      await expect(priceIn(chat.log)).toHaveText('$20.00');
      store[list][mugId].price = 2900;
      await tapShown(chat);
      await outcome(chat);
      await expect(cartCard(chat)).toContainText('It was shown at $20.00, and costs $29.00 in your cart.');
      await expect(priceIn(chat.log)).toHaveText('$29.00');
    });

    test('an add at the price shown gets no notice', async ({ chat }) => {
      const store = await open(chat, Platform);
      store[list][mugId].price = 2900;
      await chat.show('product_carousel', carousel(mug));
      await expect(priceIn(chat.log)).toHaveText('$29.00');
      await tapShown(chat);
      await outcome(chat);
      await expect(cartCard(chat)).toContainText('Total $29.00');
      await expect(cartCard(chat)).not.toContainText('shown at');
    });

    test('a shop that does not answer leaves the card as it came', async ({ chat }) => {
      const store = await open(chat, Platform);
      store.onLookup = async (response) => (store.answer(response, 503, 'Busy'), true);
      await chat.show('product_carousel', carousel(gone));
      await expect.poll(() => store.lookups.length).toBeGreaterThan(0);
      await chat.show('product_carousel', carousel(item('405', 'Pan', 'pan')));
      await expect(addButton(chat.log)).toHaveCount(2);
    });

    test('a product that is not for this cart is never called unavailable', async ({ chat }) => {
      const store = await open(chat, Platform);
      store[list][mugId].price = 2900;
      await chat.show('product_carousel', { items: [gone, mug].map((product) => ({ product, can_add_to_cart: false })) });
      await expect(priceIn(chat.log)).toHaveText(['$25.00', '$29.00']);
      await expect(viewLink(chat.log)).toHaveCount(2);
    });

    test("the card starts on a variant in stock, and its link opens that variant's page", async ({ chat }) => {
      const store = await open(chat, Platform);
      Object.assign(store[list][lanternId], { handle: 'jacket', variation: { Size: 'S' } });
      const variants = [lantern, jacket].map(({ variants, title }) => ({ ...variants[0], title }));
      await chat.show('product_detail', detail(product('jacket', 'Rain jacket', { variants })));
      await expect(chat.log.getByRole('radio', { name: 'Rain jacket' })).toBeChecked();
      await expect(chat.log.getByRole('radio', { name: 'Lantern (out of stock)' })).toBeVisible();
      await expect(viewLink(chat.log)).toHaveAttribute('href', new RegExp(`variant=${jacketId}$|attribute_pa_size=m$`));
    });
  });
}

test("WooCommerce's prices have the shopper's own tax, and the total is theirs too", async ({ chat }) => {
  const store = await open(chat, WooCommerce);
  Object.assign(store, { tax: 0.2, coupon: 500 });
  await chat.show('product_carousel', carousel(item('11')));
  await expect(priceIn(chat.log)).toHaveText('$30.00');
  await tapShown(chat);
  await outcome(chat);
  await expect(cartCard(chat)).toContainText(/\$30\.00.*Discounts -\$6\.00.*Total \$24\.00/);
});

test('WooCommerce describes a confirmation by itself, and a backorder stays one in the cart', async ({ chat }) => {
  const store = await open(chat, WooCommerce);
  store.products[33].backorders = true;
  (await chat.say('Add a lantern')).call('update_cart', asLines([['33', 1]])).finish();
  await expect(chat.log.getByRole('listitem')).toHaveText(/Lantern.*On backorder.*\$40\.00/);
  await chat.button('Confirm').click();
  expect((await outcome(chat)).output.lines[0].on_backorder).toBe(true);
  await expect(cartCard(chat)).toContainText('On backorder');
});

test('a Shopify product whose handle has changed can still be added', async ({ chat, shop }) => {
  const store = await open(chat, Shopify);
  const asked = new Promise((resolve) => (shop.routes['/products/kettle'] = (_, response) => resolve(response.end())));
  store.variants[JACKET].price = 100;
  await chat.show('product_carousel', carousel(item(MUG, 'Kettle', 'kettle')));
  await asked;
  await chat.show('product_carousel', carousel(item(JACKET, 'Jacket', 'jacket')));
  await expect(priceIn(chat.log)).toHaveText(['$25.00', '$1.00']);
  await expect(addButton(chat.log)).toHaveCount(2);
});

test('only cards that come into view are looked up', async ({ chat }) => {
  const store = await open(chat, WooCommerce);
  const message = (id) => ({ ...reply(card('product_detail', detail(item(id, 'Item', id)))), id });
  const messages = ['1', '2', '3', '4', '5', '22'].map(message);
  await chat.element.evaluate((element, messages) => void (element.messages = messages), messages);
  await expect(priceIn(chat.log).last()).toHaveText('$120.00');
  expect(store.lookups.map((query) => query.get('include'))).not.toContain('1');
});
