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
    await expect(page.getByRole('table', { name: 'Comparison of 2 products' })).toContainText('It weighs 340 g');
    await ask(chat, 'tell me more about the first one');
    await expect(page.getByRole('group', { name: 'Photos of Squall Rain Jacket' })).toBeVisible();
    await ask(chat, 'Help me find something');
    await page.getByRole('form').getByRole('radio').first().check();
    await chat.button('Submit').click();
    await expect(page.getByRole('heading', { name: 'Your answers' })).toBeVisible();
    await expect(page.getByRole('group', { name: /^\d+ products?$/ })).toHaveCount(2);
  });

  test("a product's page has its own starters, and its listing answers them", async ({ page, chat }) => {
    await page.goto(new URL('/demo/products/squall-rain-jacket?utm_source=mail', page.url()).href);
    await chat.element.evaluate((element) => element.show());
    await chat.button('Is it waterproof?').click();
    await expect(chat.log.locator('blockquote')).toContainText('15,000 mm waterproof rating');
  });

  test('a typed add takes what the pickers show, and "yes" confirms each change', async ({ page, chat }) => {
    const confirm = async (request, yes) => {
      await chat.box.fill(request);
      await chat.box.press('Enter');
      await chat.log.locator('.sheet button.primary').waitFor();
      await chat.box.fill(yes);
      await chat.box.press('Enter');
    };
    await ask(chat, 'tell me about the Squall');
    await chat.log.getByRole('radio', { name: 'Pine' }).check();
    await chat.log.getByRole('radio', { name: 'L', exact: true }).check();
    await confirm('add the Squall', 'Yes');
    await expect(chat.log).toContainText('Added Squall Rain Jacket (Pine / L).');
    await confirm('make it two', 'yes, please!');
    await expect(page.locator('[data-cart-count]')).toHaveText('2');
  });

  test("a page's table is quoted as a table", async ({ chat }) => {
    await ask(chat, 'How long does delivery take?');
    await expect(chat.log.getByRole('row', { name: 'Standard 3 to 5 working days' })).toBeVisible();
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
