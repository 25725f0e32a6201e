// A product's row, and imports that fail or are stopped.
import { listen } from '../support/shop.js';
import { expect, test } from './support.js';

test.use({ serving: { flags: ['--allow-host', '127.0.0.1'] } });

test('a row opens to its variants, and a photo that does not load has a placeholder', async ({ dashboard, page }) => {
  const csv = `Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src
mug,Mug,Size,Small,MUG-S,9.50,${dashboard.server.url}/missing.jpg
mug,,,Large,MUG-L,1200.00,`;
  await dashboard.open('catalog');
  await page.request.post(`${dashboard.server.url}/api/sites/default/catalog/upload?currency=USD`, { data: csv });
  await expect.poll(async () => (await dashboard.api('GET', 'catalog')).products).toBe(1);
  await page.reload();
  const row = page.getByRole('row', { name: /Mug/ });
  await row.scrollIntoViewIfNeeded();
  await expect(row.locator('.photo .icon')).toBeVisible();
  await row.getByText('In stock').click();
  await expect(dashboard.dialog.locator('tbody tr')).toContainText(['SmallMUG-S$9.50', 'LargeMUG-L$1,200.00']);
  await dashboard.expectAccessible();
});

test('a hanging import stops, and a failure is told in plain words of the member’s language', async ({
  dashboard,
  page,
}) => {
  let hangs = true;
  const shop = await listen((_, response) => hangs || response.writeHead(404).end());
  const importFrom = async (address) => {
    await dashboard.main.locator('input[type=url]').fill(address);
    await page.keyboard.press('Enter');
  };
  await dashboard.open('catalog');
  await importFrom(shop.url);
  await dashboard.button('Stop').click();
  await expect(dashboard.toast).toContainText('The import was stopped');

  hangs = false;
  await dashboard.speak('de');
  await page.reload();
  await importFrom(shop.url);
  await expect(page.locator('.field-problem')).toContainText('dort antwortet kein Shop');
  await importFrom(shop.url.replace('http:', 'https:'));
  await expect(page.locator('.field-problem')).toContainText('die Adresse antwortet nicht über https');
  shop.close();
});

test('leaving a file whose columns are being chosen asks first', async ({ dashboard, page }) => {
  await dashboard.open('catalog');
  await dashboard.field('From a file').check();
  const buffer = Buffer.from('Thing,Cost\nMug,9.50\n');
  await dashboard.field('File').setInputFiles({ name: 'things.csv', mimeType: 'text/csv', buffer });
  await dashboard.button('Import').click();
  await expect(page.locator('.mapping')).toBeVisible();
  await dashboard.sidebar.getByRole('link', { name: 'Agents' }).click();
  await expect(page).toHaveURL(dashboard.url('catalog'));
  await dashboard.button('Discard changes', dashboard.dialog).click();
  await expect(dashboard.heading).toHaveText('Agents');
});
