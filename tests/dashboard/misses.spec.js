import { expect, say, test } from './support.js';

const rows = (dashboard) => dashboard.main.locator('tbody tr');

test('a reply rated as not helpful is mended with an answer, which is seen at once and kept as a check', async ({
  dashboard,
  page,
  server,
}) => {
  await page.goto(`${server.url}/demo`);
  await page.locator('aisle-chat .launcher').click();
  await say(page, 'Do you sell <b>pianos</b>?');
  const rated = page.waitForResponse(/\/rating$/);
  await dashboard.button('Not helpful').click();
  expect((await rated).status()).toBe(204);
  await page.reload();
  await expect(dashboard.button('Not helpful')).toHaveAttribute('aria-pressed', 'true');

  await dashboard.open('misses');
  await expect(rows(dashboard)).toHaveCount(2);
  await dashboard.expectAccessible();
  await dashboard.field('Kind').selectOption('Rated not helpful');
  await expect(rows(dashboard)).toHaveText([/Do you sell <b>pianos<\/b>\?/]);
  await dashboard.choose(/^Mend/, 'Write an answer');
  await dashboard.field('Answer').fill('Only mugs, alas.');
  await dashboard.field(/^Products to show/).fill('mug');
  await dashboard.dialog.locator('.product-options button').first().click();
  await dashboard.expectAccessible();
  await dashboard.button('Save').click();
  await expect(dashboard.dialog.locator('aisle-transcript')).toContainText('Only mugs, alas.');
  await expect(rows(dashboard)).toHaveCount(0);

  await dashboard.button('Save as a check').click();
  await dashboard.field('The reply must say').fill('only mugs');
  await dashboard.button('Save').click();
  await expect(dashboard.toast).toHaveText('Check saved');
  await dashboard.sidebar.getByRole('link', { name: 'Checks' }).click();
  await expect(rows(dashboard)).toHaveText([/Must show .*Must say.*Passed/]);
  await dashboard.expectAccessible();
  await dashboard.sidebar.getByRole('link', { name: 'Answers' }).click();
  await expect(rows(dashboard)).toHaveText([/Only mugs, alas\.Shows: /]);
  await dashboard.expectAccessible();
});

test('a conversation saved as a check warns of a version that fails it, before and after it goes live', async ({
  dashboard,
}) => {
  await dashboard.open(`conversations/${await dashboard.converse('I need a rain jacket')}`);
  await expect(dashboard.main.locator('aisle-transcript')).toContainText('I need a rain jacket');
  await dashboard.button('Save as a check').click();
  await expect(dashboard.field('Messages to send')).toHaveValue('I need a rain jacket');
  await dashboard.button('Save').click();
  await expect(dashboard.toast).toHaveText('Check saved');

  const [{ id, live }] = await dashboard.api('GET', 'agents');
  const version = await dashboard.api('POST', `agents/${id}/versions`, { ...live.spec, uses_catalog: false });
  await dashboard.open(`agents/${id}?version=${version.id}`);
  await dashboard.button('Make live').click();
  await expect(dashboard.dialog).toContainText(/0\P{L}* of \P{L}*1\P{L}* passed.*Must show.*Failed/u);
  expect((await dashboard.api('GET', `agents/${id}`)).live.id).toBe(live.id);
  await dashboard.button('Make live anyway').click();
  await expect(dashboard.toast).toContainText('is now live');
  await dashboard.open('');
  await expect(dashboard.main).toContainText('The live assistant fails one of your checks.');
});
