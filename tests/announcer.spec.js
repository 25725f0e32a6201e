import { addButton, box, embedCard } from './support/cards.js';
import { carousel, comparison, detail, jacket, lamp, mug, questions } from './support/products.js';
import { expect, test } from './support/shop.js';

/** Records what the live region is given from now on, since lines leave it again after a while. */
async function listen(chat) {
  const heard = await chat.announcer.evaluateHandle((region) => {
    const lines = [];
    const note = ({ addedNodes }) => lines.push(...[...addedNodes].map((node) => node.textContent.trim()));
    new MutationObserver((records) => records.forEach(note)).observe(region, { childList: true, subtree: true });
    return lines;
  });
  return () => heard.evaluate((lines) => lines.flatMap((line) => line.split(/\s*\n\s*/)));
}

test('one hidden region speaks the tool status, then the finished reply once with its cards', async ({ chat }) => {
  await chat.open();
  const heard = await listen(chat);
  const reply = (await chat.say('Jackets?')).call('search_products');
  await expect.poll(heard).toEqual(['Searching the catalog…']);
  reply.output({}).text('Here are **two** [ideas](/ideas).').card('product_carousel', carousel(jacket, mug));
  reply.card('product_comparison', comparison(mug, lamp)).card('product_detail', detail(lamp));
  await chat.log.getByRole('heading', { name: 'Lantern' }).waitFor();
  expect(await heard()).toEqual(['Searching the catalog…']);
  reply.finish();
  await expect
    .poll(heard)
    .toEqual(['Searching the catalog…', 'Here are two ideas.', '2 products', 'Comparison of 2 products', 'Lantern']);

  const live = chat.element.locator('[aria-live], [role=log], [role=status], [role=alert], output');
  await expect(live).toHaveCount(1);
  await expect(live.getByRole('article')).toHaveCount(0);
  expect((await box(live)).width).toBeLessThanOrEqual(1);
});

test('a reply that goes on after questions is not read again from its start', async ({ chat, backend }) => {
  await chat.open();
  const heard = await listen(chat);
  (await chat.say('Help')).text('Tell me more.').call('clarifying_questions', questions).finish();
  await chat.button('Skip').click();
  (await backend.next()).text('Try fleece.').finish();
  await expect.poll(heard).toEqual(['Tell me more.', '2 quick questions', 'Try fleece.']);
});

test('a failure is spoken', async ({ chat }) => {
  await chat.open();
  const heard = await listen(chat);
  (await chat.say('Help')).refuse(500);
  await expect.poll(heard).toEqual(['Something went wrong on our side. Please try again.']);
});

test('what the cart refused is spoken, and so is its failure', async ({ chat, backend }) => {
  await chat.open();
  await chat.element.evaluate((element) => {
    const problems = [{ variant_id: 'mug-1', message: 'Sold out.' }];
    const carts = [{ lines: [], total: { amount: 0, currency: 'USD' }, problems }];
    element.cartHandler = async () => carts.pop() ?? Promise.reject(new Error('down'));
  });
  const heard = await listen(chat);
  for (const expected of [/^Your cart\|Couldn’t be added: Sold out\.\|Sorry$/, /\|[^|]*cart could[^|]*\|Sorry$/]) {
    (await chat.say('Add it')).call('update_cart', { lines: [{ variant_id: 'mug-1', quantity: 1 }] }).finish();
    await chat.button('Confirm').press('Enter');
    (await backend.next()).text('Sorry').finish();
    await expect.poll(async () => (await heard()).slice(-3).join('|')).toMatch(expected);
  }
});

test('a chosen variant is spoken with its price, and so is an add', async ({ chat }) => {
  const host = await embedCard(chat, 'product_detail', detail(jacket));
  await expect(chat.announcer).toBeEmpty();
  const heard = await listen(chat);
  for (const name of [/^L/, /^Blue/, /^S/]) await host.getByRole('radio', { name }).check();
  await addButton(host).click();
  await expect.poll(heard).toEqual(['Red / L: $120.00 (out of stock)', 'Not available', 'Blue / S: $99.00', 'Added: Rain jacket']);
});

test('an earlier reply is not spoken again on the next page', async ({ chat, page }) => {
  await chat.open();
  (await chat.say('Hello')).text('Hi there.').finish();
  await expect(chat.announcer).toHaveText('Hi there.');
  await page.reload();
  await expect(chat.log.getByText('Hi there.')).toBeVisible();
  expect(await chat.announcer.textContent()).toBe('');
});
