// Changing quantities and removing lines, from the cart card and through the assistant.
import { JACKET, MUG, asLines, cartCard, held, open, outcome, quantities, tap, update } from './support/carts.js';
import { mug, usd } from './support/products.js';
import { expect, test } from './support/shop.js';
import { Shopify } from './support/shopify.js';
import { waiting } from './support/shopper.js';
import { WooCommerce } from './support/woocommerce.js';

const more = (chat, title = '') => chat.button(new RegExp(`^Increase quantity: ${title}`));
const fewer = (chat) => chat.button(/^Decrease quantity/);
const remove = (chat, title = '') => chat.button(new RegExp(`^Remove: ${title}`));
const confirmation = (chat) => chat.page.getByRole('group', { name: 'Change your cart like this?' });

for (const [Platform, mugId, jacketId] of [
  [Shopify, MUG, JACKET],
  [WooCommerce, '11', '22'],
]) {
  test.describe(Platform.name, () => {
    test('the controls change the cart in place, and ask the backend nothing', async ({ chat, backend }) => {
      const store = await open(chat, Platform);
      await tap(chat, mugId);
      await outcome(chat);
      await expect(fewer(chat)).toBeDisabled();
      await more(chat).press('Enter');
      await expect(cartCard(chat)).toContainText('Total $50.00');
      await expect(more(chat)).toBeFocused();
      await expect(chat.announcer).toContainText('Total: $50.00');
      await fewer(chat).click();
      await expect(cartCard(chat)).toContainText('Total $25.00');
      await remove(chat).click();
      await expect(cartCard(chat)).toContainText('Your cart is empty.');
      await expect(chat.button(/^Add to cart/)).toBeEnabled();
      expect([held(store), store.writes.length, backend.requests.length]).toEqual([{}, 4, 3]);
      expect(await chat.events('cart-change')).toHaveLength(4);
    });

    test('quick presses add up, and nothing moves between them', async ({ chat }) => {
      const store = await open(chat, Platform);
      await update(chat, [mugId, 1]);
      const [place, release] = [await more(chat).boundingBox(), store.holdWrites()];
      for (const count of [2, 3, 4, 5]) {
        await more(chat).click();
        await expect(chat.log.getByRole('group', { name: `Quantity: ${count}` })).toBeVisible();
        expect(await more(chat).boundingBox()).toEqual(place);
      }
      release();
      await expect(cartCard(chat)).toContainText('Total $125.00');
      expect(store.writes.slice(1).map((write) => write.quantity)).toEqual([2, 5]);
    });

    test('more than there is in stock is explained', async ({ chat }) => {
      const store = await open(chat, Platform);
      await update(chat, [jacketId, 2]);
      await more(chat).click();
      await expect(cartCard(chat)).toContainText(/Couldn’t be changed: Rain jacket.*maximum quantity/);
      await expect(chat.log.getByRole('group', { name: 'Quantity: 2' })).toBeVisible();
      expect(held(store)).toEqual({ [jacketId]: 2 });
    });

    test('the assistant needs a confirmation, which shows lines that no card has', async ({ chat }) => {
      const store = await open(chat, Platform);
      store.cart.set(Number(mugId), 1).set(Number(jacketId), 1);
      const change = asLines([
        [mugId, 3],
        [jacketId, 0],
      ]);
      (await chat.say('Three mugs, no jacket')).call('change_cart', change).finish();
      await expect(confirmation(chat)).toContainText(/Camp mug.*Quantity: 3.*\$75\.00.*Rain jacket.*Remove/);
      await expect(confirmation(chat).locator('img')).toHaveCount(2);
      expect(store.writes).toEqual([]);
      await chat.button('Confirm').click();
      expect(quantities((await outcome(chat)).output)).toEqual([[mugId, 3]]);
    });

    test('a reload during a change sends it once', async ({ chat, page }) => {
      const store = await open(chat, Platform);
      await update(chat, [mugId, 1]);
      const release = store.holdWrites();
      await more(chat).click();
      await expect.poll(() => store.writes).toHaveLength(2);
      await page.reload();
      release();
      await expect(cartCard(chat)).toContainText('Total $50.00');
      expect(store.writes).toHaveLength(2);
    });

    test('what the shopper removes on the page is "Added" no more, there and on the next', async ({ chat, page }) => {
      await page.clock.install();
      const store = await open(chat, Platform);
      await tap(chat, mugId);
      await outcome(chat);
      store.cart.clear();
      await page.getByRole('heading', { name: 'Shop', exact: true }).click();
      await page.clock.fastForward(2_000);
      await expect(cartCard(chat)).toContainText('Your cart is empty.');
      await expect(chat.button(/^Add to cart/)).toBeEnabled();
      store.cart.set(Number(jacketId), 1);
      await page.reload();
      await expect(cartCard(chat)).toContainText('Rain jacket');
    });
  });
}

test('only the latest cart card has controls, and a press waits its turn behind a reply', async ({ chat }) => {
  const store = await open(chat, Shopify);
  await update(chat, [MUG, 1]);
  await update(chat, [JACKET, 1]);
  await expect(cartCard(chat).first().getByRole('button')).toHaveCount(0);
  const reply = await chat.say('Thanks');
  await remove(chat, 'Camp mug').press('Enter');
  await more(chat, 'Rain jacket').press('Enter');
  await expect(waiting(chat)).toHaveText(['Camp mug (Remove)', 'Rain jacket - Red / M (Quantity: 2)']);
  await chat.button(/^Withdraw: Camp mug/).press('Enter');
  await expect(waiting(chat)).toHaveCount(1);
  expect(store.writes).toHaveLength(2);
  reply.text('Welcome.').finish();
  await expect.poll(() => held(store)).toEqual({ [MUG]: 1, [JACKET]: 2 });
});

test('a change that the shop does not answer is said to be unconfirmed', async ({ chat }) => {
  const store = await open(chat, Shopify);
  await update(chat, [MUG, 1]);
  store.insteadOfWrite = (response) => store.answer(response, 502, 'Bad gateway');
  await more(chat).click();
  await expect(cartCard(chat)).toContainText(/Couldn’t be changed: Camp mug.*didn’t confirm.*Total \$25\.00/);
});

test('one of two lines of a variant is changed alone', async ({ chat }) => {
  const store = await open(chat, Shopify);
  store.cart.set(Number(MUG), 1).set(`${MUG} engraved`, 1);
  await update(chat);
  await remove(chat).last().click();
  await expect.poll(() => held(store)).toEqual({ [MUG]: 1 });
});

for (const actions of [false, true]) {
  test(`Horizon's badge follows a change, ${actions ? 'with' : 'without'} the actions`, async ({ chat, page }) => {
    await open(chat, Shopify, { theme: 'horizon', actions });
    await update(chat, [MUG, 1]);
    await more(chat).click();
    await expect(page.locator('cart-icon')).toHaveText('2');
  });
}

test.describe('a cart of your own', () => {
  test('with only a cartHandler has no controls, and gets no change', async ({ chat, page, backend }) => {
    await chat.open();
    await chat.useCart();
    await update(chat, ['mug-1', 1]);
    await expect(cartCard(chat).getByRole('button')).toHaveCount(0);
    (await chat.say('Remove it')).call('change_cart', asLines([['mug-1', 0]])).finish();
    expect((await outcome(chat)).errorText).toBe("This page's cart cannot be changed.");
    expect(await page.evaluate('cartCalls')).toEqual([asLines([['mug-1', 1]])]);
    expect(backend.requests[0].body.messages[0].metadata.can_change_cart).toBeUndefined();
  });

  test('is changed through cartChangeHandler', async ({ chat, page, backend }) => {
    await chat.open();
    await chat.useCart();
    await chat.element.evaluate((element, price) => {
      element.cartChangeHandler = async ({ lines }) => {
        const total = { ...price, amount: price.amount * lines[0].quantity };
        return { lines: lines.map((line) => ({ ...line, title: 'Camp mug', price })), total };
      };
    }, usd(1000));
    await update(chat, ['mug-1', 1]);
    await more(chat).click();
    await expect(cartCard(chat)).toContainText('Total $20.00');
    expect(await page.evaluate('cartCalls')).toHaveLength(1);
    expect(backend.requests[0].body.messages[0].metadata.can_change_cart).toBe(true);
  });

  test('has its confirmation described by data-cart_products', async ({ chat }) => {
    await chat.open();
    await chat.useCart();
    const reply = (await chat.say('Add a mug')).send({ type: 'data-cart_products', data: { items: [{ product: mug }] } });
    reply.call('update_cart', asLines([['mug-1', 1]])).finish();
    const sheet = chat.page.getByRole('group', { name: 'Add this to your cart?' });
    await expect(sheet).toContainText(/Camp mug.*\$25\.00/);
    await expect(sheet.locator('img')).toHaveAttribute('src', /mug\.svg$/);
  });
});
