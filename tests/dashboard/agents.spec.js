import { expect, test } from './support.js';

const openAgent = async (dashboard, query = '') => {
  const [agent] = await dashboard.api('GET', 'agents');
  await dashboard.open(`agents/${agent.id}${query}`);
  return agent;
};
const tab = (page, name) => page.locator('.tabs').getByRole('link', { name });

test('a version saves in place until it has answered a shopper, then as a new one that can go live', async ({
  dashboard,
  page,
}) => {
  const agent = await openAgent(dashboard, '?tab=capabilities');
  const ticked = (title) => dashboard.card(title).getByRole('checkbox', { checked: true });
  await expect(ticked('Chat tools')).toHaveCount(7);
  await expect(dashboard.card('Capabilities').getByRole('checkbox')).toHaveCount(5);
  await expect(ticked('Capabilities')).toHaveAccessibleName('Suggested replies');
  await expect(dashboard.field('Dictation')).toHaveAccessibleDescription(/microphone/);
  await expect(dashboard.button('Save')).toBeDisabled();
  await dashboard.expectAccessible();

  await dashboard.field('Dictation').check();
  await tab(page, 'Instructions').click();
  await dashboard.field('Note').fill('Talks');
  await dashboard.expectAccessible();
  await dashboard.button('Save').click();
  await expect(dashboard.toast).toContainText('Version 1 saved');

  // It locks while the page is open, and the edit is not lost.
  await dashboard.converse('hello');
  await tab(page, 'Capabilities').click();
  await dashboard.field('Product comparison').uncheck();
  await dashboard.button('Save').click();
  await expect(dashboard.main.getByRole('alert')).toContainText('has just answered a shopper');
  await expect(dashboard.button('Save')).toHaveCount(0);
  await dashboard.button('Save as a new version').click();
  await expect(dashboard.main).toContainText('Version 2 is not live.');
  await page.reload();
  await expect(dashboard.field('Product comparison')).not.toBeChecked();
  await dashboard.button('Make live').click();
  await expect(dashboard.toast).toContainText('Version 2 is now live');
  const { live } = await dashboard.api('GET', `agents/${agent.id}`);
  expect(live.spec).toMatchObject({ label: 'Talks', capabilities: expect.arrayContaining(['dictation']) });
  expect(live.spec.tools).not.toContain('product_comparison');

  await tab(page, 'Versions').click();
  await expect(dashboard.main.locator('tbody tr')).toContainText([/Version 2.*Live/, /Version 1.*Locked/]);
  await dashboard.expectAccessible();
  await page.getByRole('link', { name: 'Version 1' }).click();
  await expect(dashboard.main).toContainText('Version 1 is not live.');
  await tab(page, 'Capabilities').click();
  await expect(dashboard.field('Product comparison')).toBeChecked();
});

test("a web tool's cog opens its settings and never toggles its box", async ({ dashboard, page }) => {
  await openAgent(dashboard, '?tab=capabilities');
  const opening = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Settings: Web search' }).click();
  await expect(await opening).toHaveURL(dashboard.url('tools/web-search'));
  await expect(dashboard.field('Web search')).not.toBeChecked();
  await expect(page.getByRole('link', { name: /^Settings: / })).toHaveCount(2);
});

test('a custom agent starts with nothing, takes a shared block, and can answer the site or go offline', async ({
  dashboard,
  page,
}) => {
  await dashboard.open('agents/blocks');
  await dashboard.button('New block').click();
  await dashboard.field('Name').fill('<b>Voice</b>');
  await dashboard.field('Text').fill('Be brief.');
  await dashboard.button('Save').click();
  await expect(dashboard.card('<b>Voice</b>')).toContainText('Be brief.');
  await dashboard.expectAccessible();

  await dashboard.sidebar.getByRole('link', { name: 'Agents' }).click();
  await dashboard.button('New agent').click();
  await dashboard.button('Create').click();
  await expect(dashboard.field('Name')).toHaveAccessibleDescription('This cannot be empty.');
  await dashboard.field('Name').fill('Helper');
  await dashboard.field('Custom agent').check();
  await dashboard.button('Create').click();
  await expect(dashboard.heading).toHaveText('Helper');
  await expect(page.locator('.boxes li')).toHaveCount(0);
  await dashboard.choose('Use a shared block', 'Voice');
  await dashboard.choose('Actions: Helper', 'Answer the site');
  await expect(dashboard.main).toContainText('Answers the site');
  await dashboard.choose('Actions: Helper', 'Take offline');
  await dashboard.button('Take offline').click();
  await expect(page.locator('.page-heading .badge')).toHaveText(['Offline: shoppers get no answer']);
  await tab(page, 'Capabilities').click();
  await expect(dashboard.main.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await dashboard.button('Save').click();
  await expect(dashboard.toast).toContainText('Version 1 saved');
  const [, helper] = await dashboard.api('GET', 'agents');
  expect(helper).toMatchObject({ answers_site: true, is_online: false, live: { spec: { blocks: [{ kind: 'tone' }] } } });
  await dashboard.open('agents');
  await dashboard.expectAccessible();
});

test('unsaved edits can be tried in the playground, and are still there on the way back', async ({ dashboard, page }) => {
  const agent = await openAgent(dashboard, '?tab=capabilities');
  await dashboard.field('Product detail').uncheck();
  await dashboard.button('Try in the playground').click();
  await expect(page).toHaveURL(/playground\?version=\w+/);
  expect(page.url()).not.toContain(`version=${agent.live.id}`);
  await page.goBack();
  await expect(dashboard.field('Product detail')).not.toBeChecked();
  await expect(dashboard.button('Save')).toBeEnabled();
});

test('a member who may only view sees disabled controls and no Save', async ({ dashboard }) => {
  await dashboard.signInAs({ agents: 'view' });
  await openAgent(dashboard, '?tab=capabilities');
  await expect(dashboard.field('Product detail')).toBeDisabled();
  await expect(dashboard.button(/Save|Actions/)).toHaveCount(0);
});
