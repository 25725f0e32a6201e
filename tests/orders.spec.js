import { expect, test } from './dashboard/support.js';

test('a guest orders in the demo shop, and asks where the order is', async ({ dashboard, page, server }) => {
  await page.goto(`${server.url}/demo/products/campfire-enamel-mug`);
  await dashboard.main.getByRole('button', { name: 'Add to cart' }).click();
  await page.getByRole('link', { name: 'Check out' }).click();
  await page.getByLabel('Email address').fill('ana@mail.example');
  await dashboard.expectAccessible();
  await dashboard.button('Place a demo order').click();
  await dashboard.button('Ship it').click();
  await expect(dashboard.main).toContainText('Shipped');
  await dashboard.button('Ask “Where is my order?”').click();

  const chat = page.locator('aisle-chat');
  const email = chat.getByRole('textbox', { name: 'Email address you ordered with' });
  await chat.getByRole('textbox', { name: 'Order number' }).fill('#1001');
  await email.fill('ana');
  await email.press('Enter');
  await expect(chat.locator('[type=email]:invalid')).toHaveValue('ana');
  await dashboard.expectAccessible();
  await email.fill('ana@mail.example');
  await email.press('Enter');
  await expect(chat.locator('.log')).toContainText(/Order #1001: Shipped.*1 × Campfire.*Demo Post/s);
});

test('the Install page gives the plugin, and says why Shopify credentials will not do', async ({ dashboard, page }) => {
  await dashboard.open('install');
  const [download] = await Promise.all([page.waitForEvent('download'), dashboard.button('Download the plugin').click()]);
  expect(download.suggestedFilename()).toBe('aisle-chat.zip');

  await dashboard.button('Connect Shopify').click();
  await dashboard.field('The shop’s myshopify.com address').fill('shop.example');
  await dashboard.field('Client secret').fill('not a real secret');
  await dashboard.button('Try and save').click();
  await expect(dashboard.dialog).toContainText('Settings > Domains');
  await dashboard.expectAccessible();
});
