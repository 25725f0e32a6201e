import { expect, test } from './support.js';

test('the Tools page shows what uses each tool, and switches nothing', async ({ dashboard, page }) => {
  const { id } = await dashboard.api('POST', 'agents', { name: 'Second', kind: 'shopping_assistant' });
  await dashboard.api('PATCH', `agents/${id}`, { is_online: false });
  await dashboard.open('tools');
  const rows = page.getByRole('table', { name: 'Chat tools' }).locator('tbody tr');
  await expect(rows).toHaveCount(9);
  await expect(rows.filter({ hasText: 'Active on 2 agents' }).getByRole('img', { name: 'No settings' })).toHaveCount(7);
  await expect(rows.filter({ hasText: 'Not used' })).toContainText(['Web search', 'Web page reading']);
  await expect(page.getByRole('columnheader', { name: 'Used by' })).toBeVisible();
  await expect(dashboard.main.locator('input[type=checkbox]')).toHaveCount(0);
  await dashboard.expectAccessible();

  const opening = page.context().waitForEvent('page');
  await dashboard.choose('Actions: Web search', 'Documentation');
  await expect((await opening).getByRole('heading', { level: 1 })).toHaveText('Web tools');
  await dashboard.choose('Actions: Web search', 'Configure');
  await expect(page).toHaveURL(dashboard.url('tools/web-search'));
  await dashboard.expectAccessible();
  await page.goBack();
  await rows.last().getByText('Not used').click();
  await expect(page).toHaveURL(dashboard.url('tools/web-fetch'));
});

test('a domain policy takes bare host names, and each card saves only itself', async ({ dashboard, page }) => {
  await dashboard.open('tools/web-fetch');
  const [policy, rendering] = [dashboard.card('Domain policy'), dashboard.card('JavaScript')];
  const [always, listed] = [dashboard.field('Always enable JavaScript rendering'), policy.getByRole('listitem')];
  await expect(dashboard.field('Open web')).toBeChecked();
  await expect(always).not.toBeChecked();
  await expect(dashboard.button('Save', policy)).toBeDisabled();

  await dashboard.field('Allow only certain domains').check();
  const entry = dashboard.field(/(Allowed|Blocked) domains/);
  const add = (text) => entry.fill(text).then(() => entry.press('Enter'));
  await expect(entry).toHaveAccessibleDescription(/While the list is empty, the whole web is open/);
  await add('https://shop.example/a');
  await expect(entry).toHaveAccessibleDescription(/“https:\/\/shop.example\/a” is not a bare host name/);
  for (const domain of ['Shop.Example', 'shop.example', 'news.example']) await add(domain);
  await expect(listed).toHaveText(['shop.example', 'news.example']);
  await dashboard.expectAccessible();
  await dashboard.field('Block certain domains').check();
  await expect(listed).toHaveCount(0);
  for (const domain of ['rival.example', 'other.example']) await add(domain);
  await dashboard.button('Remove other.example').click();

  await expect(dashboard.button('Save', rendering)).toBeDisabled();
  await always.check();
  await dashboard.button('Save', rendering).click();
  await expect(dashboard.toast).toContainText('Saved');
  expect(await dashboard.api('GET', 'settings/web-fetch-policy')).toMatchObject({ mode: 'open' });
  await dashboard.button('Save', policy).click();
  await expect(dashboard.button('Save', policy)).toBeDisabled();
  expect(await dashboard.api('GET', 'settings/web-fetch-policy')).toEqual({ mode: 'block', domains: ['rival.example'] });
  expect(await dashboard.api('GET', 'settings/web-search-policy')).toMatchObject({ mode: 'open' });

  page.on('dialog', () => expect.soft('a question').toBe('none'));
  await dashboard.field('Open web').check();
  await dashboard.sidebar.getByRole('link', { name: 'Tools' }).click();
  await page.goBack();
  await expect(dashboard.field('Open web')).toBeChecked();
  await dashboard.button('Discard changes').click();
  await expect(listed).toHaveText(['rival.example']);
  await dashboard.field('Open web').check();
  await dashboard.button('Save', policy).click();
  await expect.poll(() => dashboard.api('GET', 'settings/web-fetch-policy')).toEqual({ mode: 'open', domains: [] });
});

test('Save takes a domain that was typed and not added, or says why it cannot', async ({ dashboard }) => {
  await dashboard.open('tools/web-fetch');
  await dashboard.field('Allow only certain domains').check();
  const [entry, save] = [dashboard.field('Allowed domains'), dashboard.button('Save', dashboard.card('Domain policy'))];
  await entry.fill('maker.example/a');
  await save.click();
  await expect(entry).toHaveAccessibleDescription(/is not a bare host name/);
  await expect(entry).toBeFocused();
  expect(await dashboard.api('GET', 'settings/web-fetch-policy')).toMatchObject({ mode: 'open' });
  await entry.fill('maker.example');
  await save.click();
  await expect(dashboard.toast).toContainText('Saved');
  expect(await dashboard.api('GET', 'settings/web-fetch-policy')).toEqual({ mode: 'allow', domains: ['maker.example'] });
});

test('opening needs "Agents: View", saving "Agents: Edit", and custom tools an admin', async ({ dashboard, page }) => {
  await dashboard.signInAs({ conversations: 'view' });
  await dashboard.open('tools/web-search');
  await expect(dashboard.heading).toHaveText('Restricted access');
  await expect(dashboard.sidebar.getByRole('link', { name: 'Tools' })).toHaveCount(0);

  await dashboard.signInAs({ agents: 'view' });
  await dashboard.open('tools/web-search');
  await expect(dashboard.field('Open web')).toBeDisabled();
  await expect(dashboard.button('Save')).toHaveCount(0);

  await dashboard.signInAs({ agents: 'edit' });
  await dashboard.open('tools/web-search');
  await dashboard.field('Number of results').fill('21');
  await dashboard.button('Save', dashboard.card('Results')).click();
  await expect(dashboard.field('Number of results')).toHaveAccessibleDescription(/range \D?1–20/);
  await dashboard.open('tools');
  await expect(dashboard.card('Custom tools')).toContainText('An owner or an admin can add one.');
  await expect(page.getByRole('link', { name: /New tool|Connections/ })).toHaveCount(0);
  await dashboard.open('tools/connections');
  await expect(dashboard.heading).toHaveText('Restricted access');
});
