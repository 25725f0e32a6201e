import {
  addButton,
  box,
  embedCard,
  expectTopToBottom,
  expectWithin,
  painted,
  photosIn,
  priceIn,
  resize,
  tabTo,
} from '../support/cards.js';
import { comparison, jacket, lamp, mug, tent } from '../support/products.js';
import { expect, test } from '../support/shop.js';

const show = (chat, payload, options) => embedCard(chat, 'product_comparison', payload, options);
const cellsOf = (host, name) =>
  host
    .getByRole('row')
    .filter({ has: host.page().getByRole('rowheader', { name }) })
    .getByRole('cell');

test('a column has the photo, title, price, picker, stars, take and button, in a real table', async ({ chat }) => {
  const table = (await show(chat, comparison(jacket, mug))).locator('table');
  await expect(table.getByRole('columnheader')).toHaveText([/Rain jacket/, 'Camp mug']);
  const parts = [
    table.locator('img').first(),
    table.getByText('Rain jacket', { exact: true }),
    table.getByText('$120.00'),
    table.getByRole('combobox', { name: 'Colour: Rain jacket' }),
    table.getByRole('img', { name: '5 out of 5 stars' }),
    table.getByText('Our view of Rain jacket.'),
    addButton(table).first(),
  ];
  await expectTopToBottom(...parts);
  for (const part of parts) await expectWithin(part, table.getByRole('columnheader').first());
});

test('stars are filled up to the rating, to the half', async ({ chat }) => {
  const items = [1, 3.5].map((rating) => ({ product: mug, rating, take: 'Fine.' }));
  const host = await show(chat, { items });
  const fills = (name) =>
    host
      .getByRole('img', { name })
      .locator('[data-fill]')
      .evaluateAll((stars) => stars.map((star) => star.dataset.fill / 2));
  expect(await fills('1 out of 5 stars')).toEqual([1, 0, 0, 0, 0]);
  expect(await fills('3.5 out of 5 stars')).toEqual([1, 1, 1, 0.5, 0]);
});

test("the assistant's stars are named as its own, apart from customers' reviews", async ({ chat }) => {
  const ratings = [{ value: 9.2, scale_max: 10, count: 1280 }, { value: 0, scale_max: 5, count: 0 }, 'rubbish'];
  const host = await show(chat, comparison(...ratings.map((rating) => ({ ...mug, rating }))));
  await expect(host.getByText('Assistant’s rating')).toHaveCount(3);
  await expect(host.getByRole('img', { name: 'Assistant’s rating: 4 out of 5 stars' })).toBeVisible();
  await expect(host.locator('[part~=reviews]')).toHaveText([/^Customer reviews: 4\.6 out of 5 stars.*\(1,280\)$/]);
});

test("a choice changes its own column's photo, price and button", async ({ chat, backend }) => {
  const host = await show(chat, comparison(jacket, jacket));
  await host
    .getByRole('combobox', { name: /^Colour/ })
    .last()
    .selectOption('Blue');
  await expect(priceIn(host)).toHaveText(['$120.00', /\$99\.00/]);
  expect(await photosIn(host)).toEqual(['red', 'blue']);
  await addButton(host).last().click();
  expect((await backend.next()).said).toBe('Please add Rain jacket (Blue / S) to my cart.');
});

test('extra rows compare named attributes, and the name shows at any width', async ({ chat }) => {
  const rows = [{ label: 'Weight', values: ['1 kg', null, '3 kg'] }];
  const host = await show(chat, { ...comparison(mug, lamp, tent), rows });
  await expect(cellsOf(host, 'Weight')).toHaveText([/1 kg$/, /–$/, /3 kg$/]);
  for (const width of [280, 1000]) {
    await resize(host, width);
    const widths = await host.getByText('Weight').evaluateAll((all) => all.map((label) => label.offsetWidth));
    expect(Math.max(...widths)).toBeGreaterThan(25);
  }
});

test("the assistant's pick stands out in words and in colour", async ({ chat }) => {
  const host = await show(chat, { ...comparison(mug, lamp, tent), pick: 'lamp' });
  await expect(host.getByText('Top pick')).toBeVisible();
  await expect(host.getByRole('columnheader', { name: /Top pick/ })).toContainText('Lantern');
  const [first, pick, last] = await cellsOf(host, 'Price').evaluateAll((cells) =>
    cells.map((cell) => getComputedStyle(cell).backgroundColor),
  );
  expect(first).toBe(last);
  expect(pick).not.toBe(first);
});

test('a table too wide for its card scrolls inside it', async ({ chat, page }) => {
  const host = await show(chat, comparison(jacket, mug, lamp, tent), { width: 320 });
  const card = host.locator('[part~=comparison]');
  const before = await box(card);
  expect(before.right).toBeLessThanOrEqual(320);
  expect((await box(host.getByRole('table'))).width).toBeGreaterThan(500);
  await card.hover();
  await painted(card);
  await page.mouse.wheel(1000, 0);
  await expectWithin(host.getByRole('columnheader').last(), card);
  expect(await box(card)).toMatchObject({ left: before.left, right: before.right });
});

test('Tab brings each button of a wide table fully into view', async ({ chat }) => {
  const host = await show(chat, comparison(jacket, mug, lamp, tent), { width: 400 });
  const card = await box(host.locator('[part~=comparison]'));
  for (const button of await addButton(host).all()) {
    await tabTo(button);
    const { left, right } = await box(button);
    expect(Math.max(card.left - left, right - card.right), 'pixels out of view').toBeLessThan(1);
  }
});
