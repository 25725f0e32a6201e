// The conversation's id on a Shopify cart, and the report of a click.
import { json } from 'node:stream/consumers';
import { MUG, item, open, update } from './support/carts.js';
import { carousel } from './support/products.js';
import { expect, test } from './support/shop.js';
import { Shopify } from './support/shopify.js';

/** Opens a shop whose privacy API loads on demand, as Shopify's does. Returns the attributes that its cart is sent. */
async function openShop(chat, isAllowed) {
  const written = [];
  chat.shop.routes['/cart/update.js'] = async (request, response) => {
    written.push((await json(request)).attributes);
    response.end('{}');
  };
  await open(chat, Shopify);
  await chat.page.evaluate((isAllowed) => {
    window.isAllowed = isAllowed;
    window.Shopify.loadFeatures = ([{ name }], done) => {
      if (name === 'consent-tracking-api')
        window.Shopify.customerPrivacy = { analyticsProcessingAllowed: () => window.isAllowed };
      done();
    };
  }, isAllowed);
  return written;
}

const decide = (page, isAllowed) =>
  page.evaluate((isAllowed) => {
    window.isAllowed = isAllowed;
    document.dispatchEvent(new CustomEvent('visitorConsentCollected'));
  }, isAllowed);

test('a Shopify cart is tagged only while its shopper consents', async ({ chat, backend, page }) => {
  backend.headers = { 'x-aisle-server': '1' };
  const written = await openShop(chat, false);
  const request = await chat.say('Hello');
  request.text('Hello.').finish();
  await page.waitForFunction(() => window.Shopify.customerPrivacy);
  await decide(page, true);
  await expect.poll(() => written).toEqual([{ __aisle: request.body.id }]);
  await decide(page, false);
  await expect.poll(() => written).toEqual([{ __aisle: request.body.id }, { __aisle: '' }]);
});

test('a shopper who has consented is tagged after a reply', async ({ chat, backend }) => {
  backend.headers = { 'x-aisle-server': '1' };
  const written = await openShop(chat, true);
  const request = await chat.say('Hello');
  request.text('Hello.').finish();
  await expect.poll(() => written).toEqual([{ __aisle: request.body.id }]);
});

test('with another backend, no cart is tagged and no click is posted', async ({ chat, page }) => {
  const written = await openShop(chat, true);
  const posted = [];
  page.on('request', (request) => request.url().endsWith('/clicks') && posted.push(request.url()));
  await chat.show('product_carousel', carousel(item(MUG, 'Camp mug')));
  await page.evaluate(() => document.addEventListener('click', (event) => event.preventDefault()));
  await chat.log.getByRole('link').first().click();
  await update(chat, [MUG, 1]);
  expect(await chat.events('product-click')).toHaveLength(1);
  expect({ written, posted }).toEqual({ written: [], posted: [] });
});
