// How the view treats cards, on a screen that they do not fit.
import { carousel, comparison, detail, jacket, lamp, mug, questions, tent } from './support/products.js';
import { PHONE, expect, test } from './support/shop.js';
import { addButton, waiting } from './support/shopper.js';

const paragraphs = (name, count) => Array.from({ length: count }, (_, index) => `${name} ${index}.\n\n`).join('');
const wayBack = (chat) => chat.button('Go to the latest message');
const frames = ({ page }) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

test.use({ ...PHONE, viewport: { width: 390, height: 664 } });
test.beforeEach(async ({ chat, page }) => {
  // Only the page's own handler hears of a resize loop.
  await page.addInitScript(() => addEventListener('error', ({ message }) => (window.pageError = message)));
  await chat.open();
  await chat.useCart();
});
test.afterEach(async ({ page }) => expect(await page.evaluate(() => window.pageError)).toBeUndefined());

for (const [name, payload] of [
  ['product_detail', detail(jacket)],
  ['product_comparison', comparison(jacket, mug, lamp)],
  ['product_carousel', carousel(mug, lamp)],
]) {
  test(`a ${name} keeps its top in view, until the reader goes on`, async ({ chat }) => {
    const reply = (await chat.say('Show me')).text(paragraphs('Before', 20)).call(name);
    await chat.log.locator('.placeholder').waitFor();
    reply.output(payload).text(paragraphs('After', 12));
    await expect(chat.log).toContainText('After 11.');
    await expect(wayBack(chat)).toBeVisible();
    const [card, log] = [await chat.log.locator('.slot').boundingBox(), await chat.log.boundingBox()];
    expect(Math.abs(card.y - log.y - 8)).toBeLessThan(2);

    await wayBack(chat).tap();
    reply.text(paragraphs('Last', 12)).finish();
    await expect(chat.log.getByText('Last 11.')).toBeInViewport();
    await expect(wayBack(chat)).toHaveCount(0);
  });
}

test('a tapped card stays under the finger while its messages and replies come', async ({ chat, page, backend }) => {
  (await chat.say('Show me')).text(paragraphs('Before', 20)).card('product_carousel', carousel(mug, lamp, tent)).finish();
  await chat.idle();
  await frames(chat);
  const next = addButton(chat, lamp);
  const before = await next.boundingBox();
  await addButton(chat, mug).tap();
  const reply = (await backend.next()).text(paragraphs('Adding', 4));
  await expect(chat.log).toContainText('Adding 3.');
  await expect(wayBack(chat)).toBeVisible();
  expect(Math.abs((await next.boundingBox()).y - before.y)).toBeLessThan(1);

  await page.touchscreen.tap(before.x + 20, before.y + before.height / 2);
  await expect(waiting(chat)).toHaveText([/Lantern/]);
  reply.finish();
  (await backend.next()).text('Both are in.').finish();
  await expect(chat.log).toContainText('Both are in.');
  await frames(chat);
  expect(Math.abs((await chat.button(/^Added.*Lantern/).boundingBox()).y - before.y)).toBeLessThan(1);

  (await chat.say('Thanks')).text(paragraphs('Welcome', 20));
  await expect(chat.log.getByText('Welcome 19.')).toBeInViewport();
});

test('answering questions follows the reply again', async ({ chat, page, backend }) => {
  (await chat.say('Help')).text(paragraphs('Before', 20)).call('clarifying_questions', questions).finish();
  await page.getByRole('radio', { name: 'City' }).tap();
  await chat.button('Submit').tap();
  (await backend.next()).text(paragraphs('After', 30));
  await expect(chat.log.getByText('After 29.')).toBeInViewport();
});
