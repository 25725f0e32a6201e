// The merchant's say in search, on the Catalog page.
import { expect, test } from './support.js';

const rows = (dashboard) => dashboard.card('Products').locator('tbody tr');

test('a result says why it is there, and can be promoted or hidden', async ({ dashboard, page }) => {
  await dashboard.open('catalog');
  await expect(dashboard.card('Products')).toContainText('Search goes by words only');
  await page.getByRole('searchbox').fill('enamle mug');
  await expect(dashboard.card('Products')).toContainText('Searched for “enamel” in place of “enamle”');
  await expect(rows(dashboard).first()).toContainText(/Campfire Enamel Mug.*mug title · type/);
  await expect(rows(dashboard).filter({ hasText: 'Kiln' })).toContainText(/Near miss.*not found/);
  await dashboard.expectAccessible();

  await page.getByRole('searchbox').fill('mug');
  await expect(rows(dashboard).filter({ hasText: 'Kiln' })).not.toContainText('Near miss');
  await dashboard.choose('Actions: Early Train Travel Mug', 'Promote in search');
  await expect(rows(dashboard).first()).toContainText(/Early Train Travel Mug.*Promoted/);
  await dashboard.choose('Actions: Early Train Travel Mug', 'Hide from search');
  await expect(rows(dashboard).last()).toContainText(/Early Train Travel Mug.*Hidden/);
});

test('a synonym needs two words, and then finds its products', async ({ dashboard, page }) => {
  await dashboard.open('catalog');
  const [card, groups] = [dashboard.card('Synonyms'), dashboard.field('Words that mean the same')];
  await groups.fill('billycan');
  await dashboard.button('Save', card).click();
  await expect(groups).toHaveAccessibleDescription(/“billycan” needs two or more words/);
  await groups.fill('billycan, camp kettle');
  await dashboard.button('Save', card).click();
  await expect(dashboard.toast).toContainText('Saved');
  await page.getByRole('searchbox').fill('billycans');
  await expect(rows(dashboard)).toHaveText([/Brew-Up Camp Kettle/]);
});
