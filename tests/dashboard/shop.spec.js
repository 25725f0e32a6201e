// The catalog, the shop's pages and the install page.
import { test } from './storefront.js';
import { expect } from './support.js';

const rows = (dashboard, card) => dashboard.card(card).locator('tbody tr');
const file = (name, lines) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) });

test('an import from an address shows its progress, its cart and its products, and can be refreshed', async ({
  dashboard,
  page,
  storefront,
}) => {
  const address = dashboard.field('The shop’s address');
  await dashboard.open('catalog');
  await expect(dashboard.card('Current catalog')).toContainText('demo shop');
  await address.fill('https://not an address');
  await dashboard.button('Import').click();
  await expect(address).toHaveAccessibleDescription(/is not a web address/);

  const release = storefront.hold();
  await address.fill(storefront.url);
  await dashboard.button('Import').click();
  await expect(page.getByRole('progressbar', { name: 'Importing products' })).toBeVisible();
  release();
  await expect(dashboard.toast).toContainText('Catalog imported');
  await expect(dashboard.field('Currency')).toHaveCount(0);
  await expect(dashboard.card('Current catalog')).toContainText('works with your Shopify cart');
  await expect(rows(dashboard, 'Products')).toHaveCount(3);
  await dashboard.expectAccessible();
  await page.getByRole('searchbox').fill('iron');
  await expect(rows(dashboard, 'Products')).toHaveText([/Iron Teapot.*€80\.00Sold out/]);
  await expect(rows(dashboard, 'Products').locator('img')).toHaveAttribute('src', `${storefront.url}/photo.svg`);

  storefront.teapots[2] = ['Iron Teapot', '75.00', true];
  await dashboard.button('Refresh now').click();
  await expect(rows(dashboard, 'Products')).toHaveText([/€75\.00In stock/]);
  await dashboard.field('Hours between refreshes').fill('12');
  await dashboard.field('Hours between refreshes').press('Enter');
  await expect.poll(() => dashboard.api('GET', 'settings/catalog-refresh')).toEqual({ hours: 12 });

  storefront.teapots = [];
  await dashboard.button('Refresh now').click();
  await expect(dashboard.main).toContainText('The last import failed');
  await dashboard.button('Import').click();
  await expect(address).toHaveAccessibleDescription(/This cannot be imported/);
  await page.reload();
  await expect(rows(dashboard, 'Products')).toHaveText([/Iron Teapot/]);
});

test('a file is asked for its currency, and its bad rows are named by line', async ({ dashboard, page }) => {
  await dashboard.open('catalog');
  await dashboard.field('From a file').check();
  await dashboard.button('Import').click();
  await expect(dashboard.field('File')).toHaveAccessibleDescription(/Choose a file/);
  await dashboard.field('File').setInputFiles(file('notes.csv', ['Call the printer']));
  await dashboard.button('Import').click();
  await expect(dashboard.field('File')).toHaveAccessibleDescription(/This cannot be imported/);

  const mugs = Array.from({ length: 25 }, (_, at) => `mug-${at},Mug ${at},12.00`);
  await dashboard.field('File').setInputFiles(file('mugs.csv', ['Handle,Title,Variant Price', 'x,Bad,free', ...mugs]));
  await dashboard.button('Import').click();
  await expect(dashboard.field('Currency')).toHaveAccessibleDescription(/does not name its currency/);
  await expect(dashboard.field('Currency')).toBeFocused();
  await dashboard.field('Currency').fill('chf');
  await dashboard.button('Import').click();
  await expect(rows(dashboard, 'Left out of the last import')).toHaveText([/^Line 2/]);
  await expect(dashboard.card('Current catalog')).toContainText(/mugs\.csv.*CHF.*View product/);
  await expect(dashboard.field('Currency')).toHaveCount(0);
  await expect(dashboard.button('Refresh now')).toHaveCount(0);
  await dashboard.expectAccessible();
  await page.getByRole('link', { name: 'Next' }).click();
  await expect(rows(dashboard, 'Products')).toHaveCount(1);
  await expect(dashboard.card('Products')).toContainText('25–25 of 25');
});

test('the pages are read with progress and a report, and each shows as the assistant sees it', async ({
  dashboard,
  page,
  storefront,
}) => {
  const address = dashboard.field('The shop’s address');
  await dashboard.open('pages');
  await expect(dashboard.card('What was read')).toContainText('No pages yet');
  await address.fill(`${storefront.url}/nowhere`);
  await dashboard.button('Read the pages').click();
  await expect(address).toHaveAccessibleDescription(/cannot be read.*404/);

  const release = storefront.hold();
  await address.fill(storefront.url);
  await dashboard.button('Read the pages').click();
  await expect(page.getByRole('progressbar', { name: 'Reading pages' })).toBeVisible();
  release();
  await expect(rows(dashboard, 'All pages')).toHaveCount(3);
  await expect(dashboard.card('What was read').locator('.figures')).toContainText('Policy1');
  await dashboard.card('What was read').locator('summary', { hasText: 'Not found' }).click();
  await expect(page.getByText(`${storefront.url}/pages/gone`)).toBeVisible();
  await dashboard.expectAccessible();

  await page.getByRole('searchbox').fill('story');
  await expect(rows(dashboard, 'All pages')).toHaveText([/Our story/]);
  await dashboard.field('Type').selectOption('Policy');
  await page.getByRole('link', { name: 'Show all' }).click();
  await page.getByRole('link', { name: 'Refund policy' }).click();
  await expect(dashboard.card('Sections')).toBeVisible();
  await page.reload();
  await expect(dashboard.card('Sections')).toContainText('Send it back within 45 days.');
  await dashboard.expectAccessible();

  await dashboard.open('pages');
  const resume = storefront.hold();
  await dashboard.button('Read the pages').click();
  await dashboard.button('Stop').click();
  await expect(dashboard.toast).toContainText('The earlier pages stay');
  resume();
  await expect(dashboard.button('Read the pages')).toBeEnabled();
  await expect(rows(dashboard, 'All pages')).toHaveCount(3);
  await dashboard.button('Forget').click();
  await dashboard.button('Forget', dashboard.dialog).click();
  await expect(dashboard.card('What was read')).toContainText('No pages yet');
});

test('the preview follows unsaved edits, and each install card saves only its own', async ({ dashboard, page }) => {
  const save = (card) => dashboard.button('Save', dashboard.card(card));
  await dashboard.open('install');
  await dashboard.field('Light', page.getByRole('group', { name: 'Accent' })).fill('#7a1fa2');
  await dashboard.field('Heading').fill('Ask Ada');
  await dashboard.field('Suggested first messages').fill('Tents, please\nGifts');
  const chat = page.locator('aisle-chat');
  await expect(chat.getByRole('heading', { name: 'Ask Ada' })).toBeVisible();
  await expect(dashboard.button('Tents, please', chat)).toBeVisible();
  await chat.locator('textarea').fill('Hello');
  await expect(chat.locator('[part~=send]')).toHaveCSS('background-color', 'rgb(122, 31, 162)');
  await expect(save('Where the chat may appear')).toBeDisabled();
  await dashboard.expectAccessible();

  await save('Colours and shape').click();
  await expect.poll(async () => (await dashboard.api('GET', 'settings/look')).accent?.light).toBe('#7a1fa2');
  await expect(save('Colours and shape')).toBeDisabled();
  expect((await dashboard.api('GET', 'settings/look')).heading).toBe('');
  await dashboard.field('Privacy link').fill('privacy');
  await save('Texts and links').click();
  await expect(dashboard.field('Privacy link')).toHaveAccessibleDescription(/starts with https:\/\/, mailto: or \//);
  await dashboard.field('Privacy link').fill('/privacy');
  await save('Texts and links').click();
  await expect(save('Texts and links')).toBeDisabled();
  expect(await dashboard.api('GET', 'settings/look')).toMatchObject({
    heading: 'Ask Ada',
    accent: { light: '#7a1fa2' },
  });

  await dashboard.field('Other addresses').fill('not one');
  await save('Where the chat may appear').click();
  await expect(dashboard.field('Other addresses')).toHaveAccessibleDescription(/“not one” is not an address/);
  await dashboard.field('Other addresses').fill('Shop.example/cart');
  await save('Where the chat may appear').click();
  await expect(dashboard.field('Other addresses')).toHaveValue('https://shop.example');
});

test('an import that loses much is held until it is accepted, and the previous catalog comes back in one click', async ({
  dashboard,
  page,
}) => {
  const upload = async (count) => {
    const mugs = Array.from({ length: count }, (_, at) => `Mug ${at}\t${at}\t12.00 EUR`);
    await dashboard.field('From a file').check();
    await dashboard.field('File').setInputFiles(file('mugs.tsv', ['title\tid\tprice', ...mugs]));
    await dashboard.button('Import').click();
  };
  await dashboard.open('catalog');
  await upload(12);
  await expect(rows(dashboard, 'Products')).toHaveCount(12);
  expect((await dashboard.api('GET', 'settings/time-zone')).name).not.toBe('');

  await upload(4);
  const held = dashboard.card('This import is on hold');
  await expect(held).toContainText(/Products removed.*8.* of .*12/);
  await expect(rows(dashboard, 'Products')).toHaveCount(12);
  await dashboard.expectAccessible();
  await dashboard.open('');
  await page.getByRole('link', { name: 'See what would change' }).click();
  await dashboard.button('Accept the changes').click();
  await expect(rows(dashboard, 'Products')).toHaveCount(4);
  await expect(held).toHaveCount(0);

  await dashboard.button('Bring back the previous catalog').click();
  await expect(rows(dashboard, 'Products')).toHaveCount(12);
});
