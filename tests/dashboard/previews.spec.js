import { expect, test } from './support.js';

const chat = (page) => page.locator('aisle-chat');
const editor = (dashboard) => dashboard.field('The card’s JSON');

const PRODUCT_STATES = {
  'On sale': '.card :is(s, del)',
  'Sold out': '.card:has-text("Out of stock")',
  'Cannot go to the cart': '.card:not(:has([part~=add-to-cart]))',
  'No photo': '.card:not(:has(img))',
};
/** For each card, what tells each of its states. */
const STATES = {
  Carousel: {
    Usual: '[aria-label="5 products"]',
    'One product': '[aria-label="1 product"]',
    ...PRODUCT_STATES,
    'No options': '.card:not(:has(select, [type=radio]))',
  },
  Comparison: {
    Usual: '[part~=comparison] [part~=badge]',
    'Two products': '[part~=comparison]:has-text("Ridgeline"):not(:has-text("Drizzle"))',
    'Four products': '[part~=comparison] [part~=title] >> nth=3',
    'No pick': '[part~=comparison]:not(:has([part~=badge]))',
    ...PRODUCT_STATES,
  },
  Detail: {
    Usual: '.detail:has-text("Benefit 3")',
    ...PRODUCT_STATES,
    'No options': '.detail:not(:has(select, [type=radio]))',
  },
  Questions: {
    Usual: 'form.questions',
    Answered: ':text("Your answers")',
    Skipped: ':text("Questions skipped")',
    Closed: ':text("Questions closed")',
    'Set aside': ':text("Questions set aside")',
  },
  Cart: {
    Usual: '.total',
    'An item refused': '.problem',
    Empty: ':text("Your cart is empty")',
    'Asking to confirm': 'button:has-text("Confirm")',
    Declined: ':text("wasn’t changed")',
    Failed: ':text("couldn’t be reached")',
  },
};

for (const [card, states] of Object.entries(STATES)) {
  test(`the ${card} tab shows each of its states, with no complaint about its data`, async ({ dashboard, page }) => {
    await dashboard.open('previews');
    await dashboard.main.getByRole('link', { name: card, exact: true }).click();
    const all = { ...states, Loading: card === 'Cart' ? '.status:has-text("Checking your cart")' : '.placeholder' };
    await expect(dashboard.field('State').locator('option')).toHaveText(Object.keys(all));
    for (const [state, sign] of Object.entries(all)) {
      await dashboard.field('State').selectOption(state);
      await expect(chat(page).locator('.log').locator(sign).first(), state).toBeVisible();
      await expect(page.locator('.field-problem')).toHaveCount(0);
      if (state === 'Usual') await dashboard.expectAccessible();
    }
  });
}

test('the width follows a drag and the keys, and the card follows the width', async ({ dashboard, page }) => {
  await dashboard.open('previews?card=detail&products=squall');
  const handle = page.getByRole('slider');
  const width = async () => (await chat(page).boundingBox()).width;
  const columns = () =>
    page.locator('.detail').evaluate((card) => getComputedStyle(card).gridTemplateColumns.split(' ').length);
  await expect.poll(columns).toBe(2);
  await dashboard.field('Wide').check();
  await expect.poll(width).toBe(720);
  await handle.press('Home');
  await handle.press('ArrowRight');
  await expect(handle).toHaveAttribute('aria-valuenow', '300');
  expect([await width(), await columns()]).toEqual([300, 1]);

  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x + 10, Math.max(y, 0) + 100);
  await page.mouse.down();
  await page.mouse.move(x + 110, Math.max(y, 0) + 100);
  await page.mouse.up();
  await expect.poll(width).toBe(500);

  await expect(dashboard.field('Language').locator('option')).toHaveCount(12);
  await dashboard.field('Language').selectOption('العربية');
  await expect(chat(page).locator('.frame')).toHaveAttribute('dir', 'rtl');
  await expect(page.locator('.detail')).toContainText('الميزة');
});

test('edited JSON redraws the card, and a mistake is named with its place', async ({ dashboard, page }) => {
  await dashboard.open('previews?card=detail&products=squall');
  const title = chat(page).locator('[part~=title]');
  await expect(title).toHaveText('Squall Rain Jacket');
  const payload = JSON.parse(await editor(dashboard).inputValue());
  payload.product.title = 'Edited <i>title</i>';
  await editor(dashboard).fill(JSON.stringify(payload));
  await expect(title).toHaveText('Edited <i>title</i>');

  await editor(dashboard).fill('{\n  "product": ,\n}');
  await expect(editor(dashboard)).toHaveAccessibleDescription('This is not JSON: see line 2, column 14.');
  await expect(title).toHaveText('Edited <i>title</i>');
  payload.product.variants[1].price.amount = 'ten';
  await editor(dashboard).fill(JSON.stringify(payload));
  await expect(editor(dashboard)).toHaveAccessibleDescription(/product\.variants\[1\]\.price\.amount: This must be a whole number/);
  await expect(page.locator('.field-problem')).toBeInViewport();
  payload.product.variants[1].price.amount = -1;
  await editor(dashboard).fill(JSON.stringify(payload));
  await expect(editor(dashboard)).toHaveAccessibleDescription(/price is not valid/);

  await dashboard.button('Reset').click();
  await expect(title).toHaveText('Squall Rain Jacket');
  await expect(editor(dashboard)).toHaveAccessibleDescription('');
  await dashboard.button(/^Add to cart/).click();
  await expect(chat(page).locator('.total')).toContainText('$149.00');
});

test('a site with no catalog is told so', async ({ dashboard }) => {
  const site = await dashboard.api('POST', '/api/sites', { name: 'Second shop' });
  await dashboard.open(`../${site.id}/previews`);
  await expect(dashboard.main).toContainText('There are no products to show');
});
