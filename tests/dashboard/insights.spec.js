// The Insights page and the Overview's headline, from a real chat and from the demo's sample week.
import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { PHONE, expect, say, test } from './support.js';

const tile = (page, name) => page.locator('.insight-tiles a', { hasText: name });

test('a click, an add and a signed order in the demo shop reach the Overview', async ({ dashboard, page, server }) => {
  await page.goto(`${server.url}/demo`);
  await page.locator('aisle-chat .launcher').click();
  expect(await page.evaluate(() => document.cookie)).not.toContain('aisle_conversation');
  await say(page, 'fixed gear bike under $400');
  const card = page.getByRole('group', { name: /^1 of \d+$/ });
  await card.getByRole('button', { name: /^Add to cart/ }).click();
  await expect(page.getByRole('group', { name: 'Your cart' })).toBeVisible();
  await card.getByRole('link').first().click();
  await page.waitForURL(/products/);
  const totals = async () => (await dashboard.api('GET', 'insights')).totals;
  await expect.poll(totals).toMatchObject({ conversations: 1, shown: 1, clicks: 1, adds: 1 });

  await dashboard.open('insights/sources');
  await dashboard.button('Show the shop key').click();
  const key = await page.getByRole('group', { name: 'Shop key', exact: true }).textContent();
  const address = await dashboard.card('Any other shop').getByRole('group', { name: 'Address for orders' }).textContent();
  const tag = (await page.context().cookies()).find(({ name }) => name === 'aisle_conversation');
  const [now, seconds] = [new Date().toISOString(), Math.floor(Date.now() / 1000)];
  const order = { id: 1, conversation_id: tag.value, created_at: now, updated_at: now, currency: 'USD', total: '412.50' };
  const body = JSON.stringify(order);
  const signature = `t=${seconds},v1=${createHmac('sha256', key).update(`${seconds}.${body}`).digest('hex')}`;
  await fetch(address, { method: 'POST', headers: { 'aisle-signature': signature }, body });

  await dashboard.open();
  await expect(tile(page, 'Revenue of those orders')).toContainText('$412.50');
  await tile(page, 'Orders after a chat').click();
  await page.getByRole('link', { name: 'fixed gear bike under $400' }).click();
  await expect(page.locator('aisle-transcript')).toContainText('Your cart');
});

test('the sample week is labelled, readable on a dark phone, exported and removed', async ({ dashboard, page }) => {
  await dashboard.open('insights');
  await expect(dashboard.main).toContainText('No figures for these days');
  await dashboard.button('Add a sample week').click();
  await expect(dashboard.main).toContainText('Both are made up');
  const chart = dashboard.card('Over time');
  await expect(chart.getByRole('img')).toHaveAccessibleName(/Conversations\. The highest is 23/);
  await chart.getByText('Show as a table').click();
  await expect(chart.getByRole('cell')).toHaveText(['12', '15', '11', '17', '19', '23', '14']);
  await dashboard.expectAccessible();
  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: 'dark' });
  await dashboard.expectAccessible();

  await dashboard.field('Range').selectOption({ label: 'Last 30 days' });
  await expect(tile(page, 'Conversations').locator('strong')).toHaveText('191');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export figures' }).click();
  expect((await text(await (await download).createReadStream())).trim().split('\n')).toHaveLength(31);
  await dashboard.field('First day').fill('2199-01-01');
  await expect(dashboard.main).toContainText('The first day cannot be after the last');
  await dashboard.field('Range').selectOption({ label: 'Today' });
  await expect(tile(page, 'Conversations')).toContainText('23 before');

  await dashboard.button('Remove the sample').click();
  await expect(dashboard.main).toContainText('No figures for these days');
});
