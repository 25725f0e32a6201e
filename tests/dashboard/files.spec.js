// The step between choosing a file and importing it, and Shopify's crawler signature.
import { test } from './storefront.js';
import { expect } from './support.js';

/**
 * @param {string} text
 * @param {BufferEncoding} encoding
 */
const csv = (text, encoding = 'utf8') => ({
  name: 'stock.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from(text, encoding),
});

test('a table with unknown headings is previewed and mapped once', async ({ dashboard, page }) => {
  const upload = async (/** @type {string} */ price) => {
    await dashboard.field('From a file').check();
    await dashboard.field('File').setInputFiles(csv(`Ware;Einkauf;Laden\nGrüne Kanne;4,00;${price}`, 'latin1'));
    await dashboard.button('Import').click();
  };
  const step = dashboard.card('Check stock.csv');
  await dashboard.open('catalog');
  await upload('9,50');
  await expect(step).toContainText('Line 2 cannot be read in this encoding');
  await step.getByLabel('Encoding').selectOption({ label: 'Western European (windows-1252)' });
  await expect(step.getByRole('cell', { name: 'Grüne Kanne' })).toBeVisible();
  await expect(step.getByLabel('Name', { exact: true }).locator('option:checked')).toHaveText('Ware');
  await step.getByLabel('Currency').fill('eur');
  await expect(step.locator('aisle-transcript').getByText('€9.50')).toBeVisible();
  await step.getByLabel('Price', { exact: true }).selectOption({ label: 'Einkauf' });
  await expect(step.locator('aisle-transcript').getByText('€4.00')).toBeVisible();
  await step.getByLabel('Price', { exact: true }).selectOption({ label: 'Laden' });
  await expect(step.locator('aisle-transcript').getByText('€9.50')).toBeVisible();
  await dashboard.expectAccessible();
  await dashboard.button('Import this file').click();
  await expect(dashboard.card('Products').locator('tbody tr')).toHaveText([/Grüne Kanne.*€9\.50/]);

  await page.reload();
  await upload('11,00');
  await expect(dashboard.card('Products').locator('tbody tr')).toHaveText([/Grüne Kanne.*€11\.00/]);
});

test('a WooCommerce export is asked about tax, class by class', async ({ dashboard }) => {
  const step = dashboard.card('Check stock.csv');
  await dashboard.open('catalog');
  await dashboard.field('From a file').check();
  const rows = 'ID,Type,Name,Tax class,Regular price\n1,simple,Belt,,55\n2,simple,Seat,reduced-rate,100';
  await dashboard.field('File').setInputFiles(csv(rows));
  await dashboard.button('Import').click();
  await expect(step).toContainText('Does your shop add tax');
  await step.getByLabel('Currency').fill('GBP');
  await step.getByLabel('Tax to add').fill('20');
  await step.getByLabel('Tax for “reduced-rate”').fill('5');
  await dashboard.button('Import this file').click();
  await expect(dashboard.card('Products').locator('tbody tr')).toHaveText([/Belt.*£66\.00/, /Seat.*£105\.00/]);
  await expect(dashboard.card('Current catalog')).toContainText(/Tax added\s*20%/);
});

test('a crawler signature shows when it lapses, and can be removed', async ({ dashboard, page }) => {
  const card = dashboard.card('Shopify crawler signature');
  await dashboard.open('catalog');
  await page.getByText('Does Shopify slow your imports down?').click();
  await card.getByLabel('The domain it was made for').fill('shop.example');
  await card.getByLabel('Signature-Input').fill(`sig1=("@authority");expires=${Math.round(Date.now() / 1000) + 86_400}`);
  await card.getByLabel('Signature', { exact: true }).fill('half of it');
  await dashboard.button('Use this signature').click();
  await expect(card).toContainText('Copy it whole from Shopify');
  await card.getByLabel('Signature', { exact: true }).fill('sig1=:c2ln:');
  await dashboard.button('Use this signature').click();
  await expect(card).toContainText(/shop\.example.* lapses on/);
  await dashboard.expectAccessible();
  await dashboard.button('Remove the signature').click();
  await expect(card).not.toContainText('lapses on');
});
