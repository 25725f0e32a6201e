import { test } from './storefront.js';
import { expect, OWNER, say } from './support.js';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a merchant gets from the one-time link to a shopper’s conversation', async ({
  dashboard,
  page,
  server,
  storefront,
}) => {
  test.slow();
  const go = (name) => dashboard.sidebar.getByRole('link', { name, exact: true }).click();
  const step = async (name) => {
    await go('Overview');
    await dashboard.main.getByRole('link', { name, exact: true }).click();
  };

  await page.goto(server.setupLink);
  await dashboard.field('Your name').fill(OWNER.name);
  await dashboard.field('Email').fill(OWNER.email);
  await dashboard.field('Password').fill(OWNER.password);
  await dashboard.button('Create account').click();
  await expect(dashboard.card('Set up your assistant')).toContainText('0 of 5');
  await expect(dashboard.toast).toHaveCount(0);

  await step('Import');
  await dashboard.field('The shop’s address').fill(storefront.url);
  await dashboard.button('Import').click();
  await expect(dashboard.card('Products')).toContainText('Clay Teapot');

  await step('Read the pages');
  await expect(dashboard.field('The shop’s address')).toHaveValue(`${storefront.url}/`);
  await dashboard.button('Read the pages').click();
  await expect(dashboard.card('All pages')).toContainText('Refund policy');

  await step('Try it');
  await say(page, 'What is your refund policy?');
  await expect(page.locator('aisle-chat')).toContainText('45 days');
  await say(page, 'Show me teapots');
  await expect(page.getByRole('link', { name: 'Glass Teapot' }).first()).toBeVisible();
  await say(page, 'Compare the first two');
  await expect(page.locator('[part~=comparison]')).toBeVisible();

  await go('Agents');
  await dashboard.main.locator('.row-link').click();
  await page.locator('.tabs').getByRole('link', { name: 'Capabilities' }).click();
  await dashboard.field('Product comparison').uncheck();
  await dashboard.button('Save as a new version').click();
  await expect(dashboard.main).toContainText('Version 2 is not live.');
  await dashboard.button('Make live').click();
  await expect(dashboard.toast).toContainText('Version 2 is now live');

  await step('Get the tag');
  await dashboard.button('Copy: Script tag').click();
  await expect(dashboard.toast).toContainText('Copied');
  storefront.tag = await page.evaluate(() => navigator.clipboard.readText());

  const shopper = await page.context().newPage();
  await shopper.goto(storefront.url);
  await shopper.evaluate(() => addEventListener('aisle:reply', () => (window.replies = (window.replies ?? 0) + 1)));
  await shopper.locator('[part~=launcher]').click();
  for (const [at, text] of ['Show me teapots', 'Compare the first two'].entries()) {
    await say(shopper, text);
    await expect.poll(() => shopper.evaluate(() => window.replies)).toBe(at + 1);
  }
  await expect(shopper.locator('[part~=comparison]')).toHaveCount(0);
  await dashboard
    .button(/^Add to cart.*Clay Teapot/, shopper)
    .first()
    .press('Enter');
  await expect(shopper.locator('aisle-chat .total')).toContainText('€39.00');
  expect(storefront.added).toHaveLength(1);
  await shopper.close();

  await go('Conversations');
  await expect(dashboard.main.locator('tbody tr')).toHaveText([/Show me teapots.*Asked for the cart/]);
  await dashboard.main.getByRole('link', { name: 'Show me teapots' }).click();
  const transcript = page.locator('aisle-transcript');
  await expect(transcript.getByRole('link', { name: 'Glass Teapot' }).first()).toBeVisible();
  await expect(transcript.locator('.bubble').last()).toHaveText('Please add Clay Teapot to my cart.');
  await expect(transcript.locator('[part~=comparison]')).toHaveCount(0);

  await go('Overview');
  await expect(dashboard.card('Set up your assistant')).toContainText('4 of 5');
});
