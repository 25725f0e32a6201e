// The whole product: the release binary, its demo shop and the widget inside it.
import { existsSync } from 'node:fs';
import { serve } from './support/server.js';
import { expect, test } from './support/shop.js';

const BICYCLES = new URL('../../shared/data/catalogs/shopify-bicycles.csv', import.meta.url).pathname;

async function ask(chat, text) {
  const replies = (await chat.events('reply')).length;
  await chat.box.fill(text);
  await chat.box.press('Enter');
  await expect.poll(async () => (await chat.events('reply')).length).toBe(replies + 1);
}

function withServer(...flags) {
  let server;
  test.beforeAll(async () => (server = await serve(...flags)));
  test.afterAll(() => server?.stop());
  test.beforeEach(async ({ page, chat }) => {
    await page.goto(`${server.url}/demo`);
    await chat.launcher.click();
  });
}

async function buyABike(page, chat) {
  await ask(chat, 'fixed gear bike under $400');
  const cards = page.getByRole('group', { name: /^\d+ of \d+$/ });
  const prices = await cards.locator('.price > bdi').allTextContents();
  expect(prices.length).toBeGreaterThan(1);
  expect(prices.filter((price) => !(Number(price.slice(1)) <= 400))).toEqual([]);
  await expect(chat.log.locator('.markdown strong').first()).toBeVisible();

  await cards
    .first()
    .getByRole('button', { name: /^Add to cart/ })
    .click();
  await expect(page.getByRole('group', { name: 'Your cart' })).toContainText(`Total ${prices[0]}`);
  await expect(page.locator('[data-cart-count]')).toHaveText('1');
  await chat.idle();
  await page.getByRole('link', { name: 'Go to checkout' }).click();
  await expect(page.locator('[data-cart-total]')).toHaveText(prices[0]);
  await expect(cards.first().getByRole('button', { name: /^Added/ })).toBeAttached();
  return prices;
}

test.describe('the built-in shop', () => {
  withServer();

  test('a shopper finds a bike within budget, adds it, and finds it in the cart', async ({ page, chat }) => {
    expect(await buyABike(page, chat)).toHaveLength(2);
  });

  test('the cart card changes the cart, and another tab follows', async ({ page, chat, context }) => {
    const other = await context.newPage();
    await other.goto(new URL('/demo/cart', page.url()).href);
    await page.bringToFront();
    await ask(chat, 'tell me about the Kiln mug');
    await chat.button(/^Add to cart/).click();
    await chat.button(/^Increase quantity/).press('Enter');
    await expect(other.locator('[data-cart-total]')).toHaveText('$44.00');
    await other.getByRole('main').getByRole('button', { name: /^Remove Kiln/ }).press('Enter');
    await expect(page.locator('[data-cart-count]')).toHaveText('0');
    await page.reload();
    await expect(page.getByRole('group', { name: 'Your cart' })).toContainText('Your cart is empty.');
    await expect(chat.button(/^Add to cart/)).toBeEnabled();
  });

  test('"View product" opens the variant that is chosen', async ({ page, chat }) => {
    await ask(chat, 'tell me about the Squall');
    await chat.log.getByRole('radio', { name: 'Pine' }).check();
    await page.goto(await chat.log.getByRole('link', { name: /^View product/ }).getAttribute('href'));
    await expect(page.locator('form[data-choices]').getByRole('radio', { name: 'Pine' })).toBeChecked();
  });

  test('the assistant compares, tells more, and asks when it needs to', async ({ page, chat }) => {
    await ask(chat, 'Rain jackets under $200');
    await ask(chat, 'compare the first two');
    await expect(page.getByRole('table', { name: 'Comparison of 2 products' })).toContainText('Top pick');
    await ask(chat, 'tell me more about the first one');
    await expect(page.getByRole('group', { name: 'Photos of Squall Rain Jacket' })).toBeVisible();
    await ask(chat, 'Help me find something');
    await page.getByRole('form').getByRole('radio').first().check();
    await chat.button('Submit').click();
    await expect(page.getByRole('heading', { name: 'Your answers' })).toBeVisible();
    await expect(page.getByRole('group', { name: /^\d+ products?$/ })).toHaveCount(2);
  });

  for (const moment of ['before it is sent', 'before it is answered', 'in mid-reply']) {
    test(`a first message left ${moment} is answered on the next page, once`, async ({ page, chat }) => {
      await chat.log.waitFor();
      await chat.element.evaluate((element, moment) => {
        const { fetch } = window;
        const leave = () => new Promise(() => location.assign('/demo/returns'));
        const unread = new ReadableStream({ pull: leave }, { highWaterMark: 0 });
        window.fetch = {
          'before it is sent': leave,
          'before it is answered': (request) => fetch(request).then(leave),
          'in mid-reply': async (request) => new Response(unread, await fetch(request)),
        }[moment];
        element.send('Rain jackets under $200');
      }, moment);
      await page.waitForURL('**/returns');
      await expect(page.getByRole('group', { name: '3 products' })).toHaveCount(1);
      await expect(page.getByRole('article', { name: 'You' })).toHaveCount(1);
    });
  }
});

test.describe('a Shopify export', () => {
  test.skip(!existsSync(BICYCLES), 'the bicycle catalog is not here');
  withServer('--catalog', BICYCLES, '--currency', 'USD');

  test('a shopper buys a bike at the price in the file', async ({ page, chat }) => {
    expect(await buyABike(page, chat)).toContain('$329.00');
  });
});
