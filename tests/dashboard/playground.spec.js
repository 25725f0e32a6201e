import { expect, say, test } from './support.js';

const JACKETS = 'I need a rain jacket under $150';
const chat = (page) => page.locator('aisle-chat');
const call = (page, tool) => page.locator('.calls li', { has: page.locator('code', { hasText: tool }) }).first();

test('it lists each tool call with its arguments, result and time, until a new conversation', async ({
  dashboard,
  page,
}) => {
  await dashboard.open('playground');
  await expect(dashboard.main).toContainText('not a language model');
  await say(page, JACKETS);
  const search = call(page, 'search_products');
  await expect(search.locator('summary')).toContainText(/\d m?s$/);
  await search.locator('summary').click();
  await expect(search.getByRole('group', { name: 'Arguments' })).toContainText('jacket');
  await expect(search.getByRole('group', { name: 'Result' })).toContainText('Squall Rain Jacket');
  await expect(page.getByRole('link', { name: 'Squall Rain Jacket' }).first()).toHaveAttribute('target', '_blank');
  await say(page, 'compare the first two');
  await expect(call(page, 'product_comparison')).toBeVisible();
  await expect(page.locator('.calls details[open]')).toHaveCount(1);
  await dashboard.expectAccessible();

  await page.reload();
  await expect(call(page, 'product_comparison')).toBeVisible();
  await dashboard.button('New conversation', page.locator('.page-header')).click();
  await expect(dashboard.card('Tool calls')).toContainText('No calls yet');
  await expect(chat(page).locator('.bubble')).toHaveCount(0);
  expect((await dashboard.api('GET', 'conversations')).conversations).toEqual([]);
  expect((await dashboard.api('GET', 'agents'))[0].live.is_locked).toBe(false);
});

test('the stand-in cart adds up, for a member who can only view agents', async ({ dashboard, page }) => {
  await dashboard.signInAs({ agents: 'view' });
  await dashboard.open('playground');
  await say(page, JACKETS);
  await dashboard.button(/^Add to cart.*Squall/).press('Enter');
  await expect(chat(page).locator('.total')).toContainText('$149.00');
  await dashboard.button(/^Add to cart.*Drizzle/).press('Enter');
  await expect(chat(page).locator('.total').last()).toContainText('$228.00');
  await expect(call(page, 'update_cart')).toContainText('22800');
  await dashboard.button(/^Increase quantity.*Drizzle/).press('Enter');
  await expect(chat(page).locator('.total').last()).toContainText('$307.00');
  await dashboard.button(/^Remove.*Squall/).press('Enter');
  await expect(chat(page).locator('.total').last()).toContainText('$158.00');
  await dashboard.button(/^Add to cart.*Squall/).press('Enter');
  await expect(chat(page).locator('.total').last()).toContainText('$307.00');
});

test('it opens with a detail card in two columns, and follows its width, language and theme', async ({
  dashboard,
  page,
}) => {
  await dashboard.open('playground');
  await say(page, 'Tell me about the Squall Rain Jacket');
  const style = (part, name) =>
    chat(page)
      .locator(part)
      .evaluate((node, name) => getComputedStyle(node)[name], name);
  const columns = async () => (await style('.detail', 'gridTemplateColumns')).split(' ').length;
  await expect.poll(columns).toBe(2);
  await dashboard.field('Phone').check();
  await expect.poll(columns).toBe(1);
  await dashboard.field('Dark').check();
  await expect.poll(() => style('.panel', 'backgroundColor')).toBe('rgb(25, 27, 26)');
  await dashboard.field('Language').selectOption('Français');
  await expect(dashboard.button(/^Ajouter au panier/)).toBeVisible();
  await expect(page).toHaveURL(/language=fr/);
});

test('a draft answers with its own tools and capabilities, in the site’s look', async ({ dashboard, page }) => {
  const [{ id, live }] = await dashboard.api('GET', 'agents');
  const tools = live.spec.tools.filter((tool) => tool !== 'product_carousel');
  const spec = { ...live.spec, tools, capabilities: ['file_upload'] };
  const draft = await dashboard.api('POST', `agents/${id}/drafts`, spec);
  await dashboard.api('PUT', 'settings/look', { heading: 'Ask Ada' });
  await dashboard.open(`playground?version=${draft.id}`);
  await expect(dashboard.field('Version').locator('option:checked')).toContainText('unsaved draft');
  await expect(chat(page).getByRole('heading', { name: 'Ask Ada' })).toBeVisible();
  await expect(dashboard.button(/^Attach/)).toBeVisible();
  await say(page, JACKETS);
  await expect(chat(page).locator('.log')).toContainText('Squall');
  await expect(call(page, 'search_products')).toBeVisible();
  await expect(call(page, 'product_carousel')).toHaveCount(0);

  await dashboard.field('Version').selectOption({ index: 1 });
  await expect(page).toHaveURL(new RegExp(`version=${live.id}`));
  await expect(dashboard.button(/^Attach/)).toHaveCount(0);
  await say(page, JACKETS);
  await expect(call(page, 'product_carousel')).toBeVisible();

  await dashboard.open('playground?version=gone');
  await expect(dashboard.main).toContainText('This version no longer exists');
});
