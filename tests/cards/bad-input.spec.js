import { addButton, errorsOf, priceIn, slide } from '../support/cards.js';
import { carousel, comparison, detail, jacket, lamp, mug, product, tent, usd } from '../support/products.js';
import { expect, test } from '../support/shop.js';

/** Streams `payloads` as cards between two sentences, and checks that the conversation goes on after them. */
async function survive(chat, name, ...payloads) {
  await chat.open();
  const reply = (await chat.say('Show me')).text('Before.');
  for (const payload of payloads) reply.card(name, payload);
  reply.text('After.').finish();
  await expect(chat.log.getByText('After.')).toBeVisible();
  await chat.idle();
  (await chat.say('Thanks')).text('Any time.').finish();
  await expect(chat.log).toContainText(/Before\..*After\..*Any time\./s);
}

const titles = (chat) => chat.log.locator('[part~=title]');
const expectError = async (chat, pattern) => expect((await errorsOf(chat)).join('\n')).toMatch(pattern);

for (const name of ['product_carousel', 'product_comparison', 'product_detail']) {
  test(`a ${name} with nothing to show is left out and reported`, async ({ chat }) => {
    const payloads = [{}, 'text', 7, [], { items: [] }, { items: [null, {}] }, { product: { id: 'p' } }];
    await survive(chat, name, ...payloads);
    await expect(chat.log.locator('[part~=card], .placeholder')).toHaveCount(0);
    expect((await errorsOf(chat)).length).toBeGreaterThanOrEqual(payloads.length);
  });
}

test('a product without a title, a variant or a real price costs only itself', async ({ chat }) => {
  const costing = (price) => ({ ...lamp, variants: [{ id: 'v', title: 'V', price }] });
  const prices = [undefined, usd(-5), usd(12.5), usd('12'), { amount: 5, currency: 'dollars' }];
  const broken = [{ ...lamp, title: undefined }, { ...lamp, variants: [] }, ...prices.map(costing)];
  await survive(chat, 'product_carousel', carousel(mug, ...broken, tent));
  await expect(titles(chat)).toHaveText(['Camp mug', 'Tent']);
  await expect(slide(chat.log, '2 products')).toBeVisible();
  expect((await errorsOf(chat)).length).toBeGreaterThanOrEqual(broken.length);
});

test("a product shows without the assistant's words, a link or a photo", async ({ chat }) => {
  const bare = { id: 'bare', title: 'Bare', variants: mug.variants };
  await survive(chat, 'product_detail', { product: bare }, { product: lamp, hook: 7, benefits: 'many' });
  await expect(titles(chat)).toHaveText(['Bare', 'Lantern']);
  await expect(addButton(chat.log)).toHaveCount(2);
});

test('a null where a list is optional counts as no list', async ({ chat }) => {
  const variants = [{ ...mug.variants[0], media: null, options: null, list_price: null }];
  await survive(chat, 'product_carousel', carousel({ ...mug, variants }, { ...lamp, media: null, url: null }));
  expect(await titles(chat).allTextContents()).toEqual(['Camp mug', 'Lantern']);
});

test('a photo without an address or a variant without a price costs only itself', async ({ chat }) => {
  const variants = [...jacket.variants, { id: 'odd', title: 'Odd' }];
  await survive(chat, 'product_carousel', carousel({ ...mug, media: [{ type: 'video' }] }, { ...jacket, variants }));
  expect(await titles(chat).allTextContents()).toEqual(['Camp mug', 'Rain jacket']);
});

test('a product with a blank title leaves no link without a name', async ({ chat }) => {
  await survive(chat, 'product_carousel', carousel(product('blank', ' '), mug));
  expect(await chat.log.getByRole('link', { name: /^$/ }).count()).toBe(0);
});

test('a comparison of one product shows that product, and one of six shows four', async ({ chat }) => {
  await survive(chat, 'product_comparison', comparison(mug), comparison(jacket, lamp, tent, jacket, mug, mug));
  await expect(slide(chat.log, '1 product')).toContainText('Our view of Camp mug.');
  await expect(chat.log.getByRole('columnheader')).toHaveCount(4);
  await expectError(chat, /two products[^]*first 4/);
});

test('a rating of 9 or 0 shows no stars and keeps the take', async ({ chat }) => {
  const items = [9, 0, 4].map((rating) => ({ product: mug, rating, take: `Rated ${rating}.` }));
  await survive(chat, 'product_comparison', { items, pick: 'nobody' });
  await expect(chat.log.getByRole('img', { name: /stars/ })).toHaveAccessibleName(/: 4 out of 5 stars$/);
  await expect(chat.log.getByText(/^Rated/)).toHaveCount(3);
  await expect(chat.log.getByText('Top pick')).toHaveCount(0);
  await expectError(chat, /rating/);
});

test("when a column is left out, the others' values stay under their own products", async ({ chat }) => {
  await survive(chat, 'product_comparison', comparison(mug, { id: 'broken' }, tent));
  await expect(chat.log.getByRole('row', { name: /^Weight/ }).getByRole('cell')).toHaveText([/1 kg$/, /3 kg$/]);
});

test('a faulty extra row does not cost the comparison', async ({ chat }) => {
  const rows = [{ label: 'Litres', values: [20, 35] }, { label: 'Colour' }];
  await survive(chat, 'product_comparison', { ...comparison(mug, tent), rows });
  expect(await titles(chat).allTextContents()).toEqual(['Camp mug', 'Tent']);
});

test('a javascript: address is dropped and reported, and markup stays text', async ({ chat }) => {
  const [url, title] = [' JaVa\tScript:alert(1)', '<img src=x onerror=alert(1)>'];
  const variants = [{ ...mug.variants[0], url }];
  await survive(chat, 'product_detail', detail(product('odd', title, { url, variants, media: [{ url }] })));
  await expect(titles(chat)).toHaveText([title]);
  await expect(priceIn(chat.log)).toHaveText('$25.00');
  await expect(chat.log.locator('[href], img')).toHaveCount(0);
  await expectError(chat, /address/);
});

test('of 500 items the first 24 show', async ({ chat }) => {
  const products = Array.from({ length: 500 }, (_, index) => product(`p${index}`, `Product ${index}`));
  await survive(chat, 'product_carousel', carousel(...products));
  await expect(titles(chat)).toHaveText(products.slice(0, 24).map(({ title }) => title));
  await expectError(chat, /first 24/);
});

test('of six questions the first four are asked', async ({ chat, page }) => {
  const questions = [1, 2, 3, 4, 5, 6].map((number) => ({ text: `Question ${number}?`, options: ['Yes', 'No'] }));
  await chat.open();
  (await chat.say('Help')).call('clarifying_questions', { questions }).finish();
  await expect(page.locator('legend')).toHaveText(questions.slice(0, 4).map(({ text }) => text));
  await expectError(chat, /4 questions/);
});

test('questions that cannot be read are answered with an error, and the assistant goes on', async ({
  chat,
  backend,
}) => {
  await chat.open();
  (await chat.say('Help')).call('clarifying_questions', { questions: 'Which?' }).finish();
  const followUp = await backend.next();
  expect(followUp.calls).toMatchObject([{ state: 'output-error' }]);
  followUp.text('Which one?').finish();
  await expect(chat.log.getByRole('article').last()).toHaveText('Which one?');
});

test('questions that cannot be read are reported', async ({ chat, backend }) => {
  await chat.open();
  (await chat.say('Help')).call('clarifying_questions', { questions: [] }).finish();
  (await backend.next()).finish();
  await chat.idle();
  await expectError(chat, /clarifying_questions/);
});
