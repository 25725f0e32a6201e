// Unsaved edits, saves from two places, and where a failed save shows.
import { expect, OWNER, test } from './support.js';

const tab = (page, name) => page.locator('.tabs').getByRole('link', { name });
const firstAgent = async (dashboard) => (await dashboard.api('GET', 'agents'))[0];

test('edits outlast the sidebar, the playground, a reload and a language, until they are discarded', async ({
  dashboard,
  page,
}) => {
  const unsaved = page.getByRole('navigation', { name: 'Not saved yet' });
  await dashboard.open(`agents/${(await firstAgent(dashboard)).id}`);
  await dashboard.field('Text').fill('Speak like a sailor.');
  await dashboard.button('Try in the playground').click();
  await page.getByRole('link', { name: 'Back to the draft' }).click();
  await expect(dashboard.field('Text')).toHaveValue('Speak like a sailor.');
  await dashboard.sidebar.getByRole('link', { name: 'Settings' }).click();
  await dashboard.field('Tokens a day').fill('2,500,000');
  await dashboard.expectAccessible();

  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept());
  await Promise.all([asked, page.reload()]);
  await expect(dashboard.field('Tokens a day')).toHaveValue('2,500,000');
  await dashboard.button('Discard changes').click();
  await expect(dashboard.field('Tokens a day')).toHaveValue('5,000,000');
  await unsaved.getByRole('link', { name: 'Shopping assistant' }).click();
  await dashboard.choose('Account: Owner', 'Language');
  await dashboard.field('Language').selectOption('Deutsch');
  await dashboard.button('Save', dashboard.dialog).click();
  await dashboard.button('Speichern').click();
  await expect(dashboard.toast).toContainText('Version 1');
  expect((await firstAgent(dashboard)).live.spec.blocks[0].text).toBe('Speak like a sailor.');
  await dashboard.sidebar.getByRole('link').first().click();
  await expect(page.locator('.unsaved-pages')).toHaveCount(0);
});

test('a dialog keeps its text after Escape, and a key is kept out of storage', async ({ dashboard, page }) => {
  await dashboard.open('agents/blocks');
  await dashboard.button('New block').click();
  await dashboard.field('Text').fill('Returns take 14 days.');
  await page.keyboard.press('Escape');
  await dashboard.button('New block').click();
  await expect(dashboard.field('Text')).toHaveValue('Returns take 14 days.');
  await dashboard.button('Cancel').click();
  await dashboard.button('New block').click();
  await expect(dashboard.field('Text')).toHaveValue('');
  await dashboard.button('Cancel').click();

  await dashboard.sidebar.getByRole('link', { name: 'Model' }).click();
  await dashboard.field('API key').fill('sk-typed-key');
  await page.goBack();
  await page.locator('.unsaved-pages').getByRole('link', { name: 'Model' }).click();
  await expect(dashboard.field('API key')).toHaveValue('sk-typed-key');
  expect(await page.evaluate(() => JSON.stringify({ ...sessionStorage, ...localStorage }))).not.toContain('sk-typed');
});

test('a stale save is merged, and a clash shows the other side before either is lost', async ({ dashboard }) => {
  const agent = await firstAgent(dashboard);
  const spec = async () => (await firstAgent(dashboard)).live.spec;
  const theyWrite = async (text) => {
    const blocks = [{ ...agent.live.spec.blocks[0], text }];
    await dashboard.api('PUT', `agents/${agent.id}/versions/${agent.live.id}`, { ...(await spec()), blocks });
  };
  await dashboard.open(`agents/${agent.id}`);
  await dashboard.field('Note').fill('Only a note');
  await theyWrite('Theirs');
  await dashboard.button('Save').click();
  await expect(dashboard.field('Text')).toHaveValue('Theirs');
  expect(await spec()).toMatchObject({ label: 'Only a note', blocks: [{ text: 'Theirs' }] });

  await dashboard.field('Text').fill('Mine');
  await theyWrite('Theirs again');
  await dashboard.button('Save').click();
  await expect(dashboard.main.getByRole('alert')).toContainText('Theirs again');
  await expect(dashboard.field('Text')).toHaveValue('Mine');
  expect((await spec()).blocks[0].text).toBe('Theirs again');
  await dashboard.expectAccessible();
  await dashboard.button('Replace it with mine').click();
  await expect.poll(async () => (await spec()).blocks[0].text).toBe('Mine');

  await dashboard.open('settings');
  await dashboard.field('Name').fill('Leaf');
  await dashboard.api('PUT', '/api/sites/default', { ...(await dashboard.api('GET', '/api/sites/default')), address: 'https://leaf.example' });
  await dashboard.button('Save', dashboard.card('Site')).click();
  await expect(dashboard.field('The shop’s address')).toHaveValue('https://leaf.example/');
  await expect(dashboard.button('Site: Leaf')).toBeVisible();
});

test('a failed save opens the tab and the item at fault, and a test is not needed to save', async ({ dashboard, page }) => {
  const { id } = await dashboard.api('POST', 'custom-tools', {
    name: 'Wrap',
    slug: 'wrap',
    description: 'Adds gift wrap.',
    writes: true,
    config: { kind: 'script', code: 'return { wrapped: true };' },
  });
  await dashboard.open(`tools/custom/${id}`);
  await dashboard.button('Publish').click();
  await dashboard.button('Add a parameter').click();
  await tab(page, 'Description').click();
  await dashboard.button('Save').click();
  const name = dashboard.field('Name', dashboard.card('Parameters'));
  await expect(name).toBeFocused();
  await expect(dashboard.main.getByRole('alert')).toBeInViewport();
  await name.fill('order');

  await tab(page, 'Test').click();
  await dashboard.field('Make the real change').check();
  await dashboard.button('Save').click();
  await dashboard.field('order').fill('7');
  await dashboard.button('Run the test').click();
  await dashboard.field('wrapped').check();
  await expect(dashboard.field('Make the real change')).not.toBeChecked();
  await dashboard.button('Save').click();
  await expect(dashboard.button('Save')).toBeDisabled();
  expect(await dashboard.api('GET', `custom-tools/${id}/calls`)).toHaveLength(1);
  await expect(page.locator('.page-heading')).toContainText('Unpublished changes');
});

test('a save that harms asks first, and one that fails after its page was left says so', async ({ dashboard, page }) => {
  await dashboard.open('install');
  await dashboard.field('Hex code: Background, Light').fill('000');
  await dashboard.field('Hex code: Text, Light').fill('#000000');
  await expect(dashboard.card('Colours and shape')).toContainText('hard to read');
  await dashboard.button('Save', dashboard.card('Colours and shape')).click();
  await dashboard.button('Save anyway').click();
  await expect.poll(async () => (await dashboard.api('GET', 'settings/look')).background?.light).toBe('#000000');

  await dashboard.sidebar.getByRole('link', { name: 'Settings' }).click();
  await dashboard.field('Days to keep').fill('7');
  await dashboard.button('Save', dashboard.card('Retention')).click();
  await expect(dashboard.dialog).toContainText('deleted for good');
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route('**/settings/retention', hold, { times: 1 });
  await dashboard.button('Save and delete them').click();
  await dashboard.sidebar.getByRole('link', { name: 'Agents' }).click();
  await expect(dashboard.heading).toHaveText('Agents');
  await (await held).abort();
  await expect(dashboard.toast).toContainText(/Settings.*was not made.*cannot be reached/);
  expect(await dashboard.api('GET', 'settings/retention')).toEqual({ days: 90 });
});

test('a tab whose browser joined as someone else asks its own member to sign in', async ({ dashboard, page }) => {
  await dashboard.open('account');
  await dashboard.field('Your name').fill('Renamed');
  const email = await dashboard.signInAs('viewer');
  await dashboard.button('Save').click();
  await expect(dashboard.dialog).toContainText(email);
  await dashboard.field('Password', dashboard.dialog).fill(OWNER.password);
  await page.keyboard.press('Enter');
  await dashboard.button('Save').click();
  await expect(dashboard.button('Account: Renamed')).toBeVisible();
  expect((await dashboard.api('GET', 'members')).people.map(({ name }) => name)).toEqual(['Renamed', 'Member']);
});
