import { expect, PHONE, test } from './support.js';

const JACKETS = 'I need a rain jacket under $150';
const rows = (dashboard) => dashboard.main.locator('tbody tr');

async function askForCart(dashboard) {
  const [{ product, variant_id }] = (await dashboard.api('GET', 'catalog/products?query=mug&in_stock=true')).products;
  return dashboard.converse([
    { type: 'text', text: `Please add ${product.title} to my cart.` },
    { type: 'data-add_to_cart_request', data: { product_id: product.id, variant_id } },
  ]);
}

test('the search and the filters live in the address, and outlast a visit to a transcript', async ({
  dashboard,
  page,
}) => {
  await dashboard.converse(JACKETS);
  await askForCart(dashboard);
  const late = await dashboard.converse('Where is my <b>parcel</b>?');
  await dashboard.api('PATCH', `conversations/${late}`, { needs_person: 'The order is late' });
  await dashboard.open('conversations');
  await expect(rows(dashboard)).toHaveCount(3);
  await dashboard.expectAccessible();

  await dashboard.field('Asked for the cart').check();
  await expect(rows(dashboard)).toHaveText([/Please add .*Asked for the cart/]);
  await dashboard.field('Needs a person').check();
  await dashboard.main.getByRole('link', { name: 'Show all' }).click();
  await expect(rows(dashboard)).toHaveCount(3);
  await page.getByRole('searchbox').pressSequentially('parcel');
  await expect(page).toHaveURL(/search=parcel$/);
  await expect(page.getByRole('searchbox')).toBeFocused();
  await dashboard.field('Needs a person').check();
  await expect(page).toHaveURL(/person/);
  await page.reload();
  await expect(rows(dashboard)).toHaveText([/Where is my <b>parcel<\/b>\?The order is late/]);

  await rows(dashboard).getByRole('cell').last().click();
  await expect(dashboard.main).toContainText('Needs a person: The order is late');
  await dashboard.main.getByRole('link', { name: 'Conversations' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('parcel');
  await expect(dashboard.field('Needs a person')).toBeChecked();
});

test('a long list comes in pages, forwards and back', async ({ dashboard, page }) => {
  for (let number = 1; number <= 26; number++) await dashboard.converse(`Hello ${number}`);
  await dashboard.open('conversations');
  await expect(rows(dashboard)).toHaveCount(25);
  await page.getByRole('link', { name: 'Next' }).click();
  await expect(rows(dashboard).getByRole('link')).toHaveText(['Hello 1']);
  await page.reload();
  await page.getByRole('link', { name: 'Previous' }).click();
  await expect(rows(dashboard)).toHaveCount(25);
});

test('a conversation is marked for a person, handled, and deleted after a question', async ({ dashboard, page }) => {
  const id = await dashboard.converse('Hello');
  await dashboard.open(`conversations/${id}`);
  await dashboard.button('Mark for a person').click();
  await dashboard.field('Reason').fill('Wants a call');
  await dashboard.button('Save').click();
  await expect(dashboard.main).toContainText('Needs a person: Wants a call');
  await dashboard.button('Mark as handled').click();
  await expect(dashboard.toast).toHaveText('Marked as handled');
  expect((await dashboard.api('GET', `conversations/${id}`)).needs_person).toBe('');

  await dashboard.button('Delete').click();
  await dashboard.button('Cancel').click();
  await expect(dashboard.button('Delete')).toBeFocused();
  await dashboard.button('Delete').click();
  await dashboard.button('Delete', dashboard.dialog).click();
  await expect(dashboard.main).toContainText('No conversations yet');
  await page.goto(dashboard.url(`conversations/${id}`));
  await expect(dashboard.main).toContainText('There is nothing here');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a transcript has card labels in the member’s language, and links that open a new tab', async ({
    dashboard,
    page,
  }) => {
    const id = await dashboard.converse(JACKETS);
    await dashboard.speak('es');
    await dashboard.open(`conversations/${id}`);
    await expect(dashboard.heading).toHaveText('Conversation');
    await expect(dashboard.button(/^Añadir/).first()).toBeDisabled();
    await expect(page.getByRole('link', { name: 'Squall Rain Jacket' }).first()).toHaveAttribute('target', '_blank');
    await dashboard.expectAccessible();
  });
});

test('a viewer reads a transcript and cannot change it', async ({ dashboard, page }) => {
  const id = await askForCart(dashboard);
  await dashboard.signInAs('viewer');
  await dashboard.open(`conversations/${id}`);
  await expect(page.locator('aisle-transcript .bubble')).toHaveText(/^Please add .* to my cart\.$/);
  await expect(dashboard.card('Details')).toContainText('version 1');
  await expect(dashboard.button(/^(Delete|Mark)/)).toHaveCount(0);
});

test('the date filter includes both of its days', async ({ dashboard }) => {
  const { created_at } = await dashboard.api('GET', `conversations/${await dashboard.converse('Any tents?')}`);
  const day = (later) => new Date(created_at + later * 86_400_000).toLocaleDateString('sv');
  await dashboard.open(`conversations?from=${day(1)}`);
  await expect(dashboard.main).toContainText('No conversation matches');
  await dashboard.field('From').fill(day(0));
  await dashboard.field('To').fill(day(0));
  await expect(dashboard.main).toContainText('Any tents?');
  await dashboard.field('To').fill(day(-1));
  await expect(dashboard.main).toContainText('No conversation matches');
});
