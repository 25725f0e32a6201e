// The overview, the settings, the members and the account.
import { listen } from '../support/shop.js';
import { expect, OWNER, test } from './support.js';

test('the overview says that no model answers, and leads to who needs a person', async ({ dashboard, page }) => {
  const id = await dashboard.converse('Where is my parcel?');
  await dashboard.api('PATCH', `conversations/${id}`, { needs_person: 'Late delivery' });
  // That conversation came before the tag was seen, so it is no proof of an install.
  await dashboard.open('install');
  await dashboard.open('');
  await expect(dashboard.card('Set up your assistant')).toContainText(/0 of 5.*not a language model.*Connect/);
  await expect(dashboard.card('Today')).toContainText('0 of 5,000,000');
  await expect(dashboard.card('Needs a person')).toContainText('Late delivery');
  await dashboard.expectAccessible();
  await page.getByRole('link', { name: 'Where is my parcel?' }).click();
  await expect(page).toHaveURL(dashboard.url(`conversations/${id}`));
});

const withModel = test.extend({
  serving: async ({}, use) => {
    const model = await listen((_, response) => response.writeHead(500).end());
    await use({ env: { AISLE_MODEL: 'local', AISLE_MODEL_URL: model.url } });
    model.close();
  },
});

withModel('a notice is for owners and admins, until one dismisses it', async ({ dashboard, page }) => {
  const notices = page.getByRole('list', { name: 'Notices' });
  await dashboard.api('PUT', 'settings/budget', { daily_tokens: 0 });
  await dashboard.converse('Hello');
  await dashboard.signInAs('editor');
  await dashboard.open('');
  await expect(dashboard.card('Set up your assistant')).toContainText('1 of 5');
  await expect(dashboard.card('Today')).toContainText('The budget is spent');
  await expect(notices).toHaveCount(0);
  await dashboard.signInAs('admin');
  await dashboard.open('');
  await expect(notices).toContainText('The token budget of');
  await dashboard.expectAccessible();
  await dashboard.button('Dismiss', notices).click();
  await expect(notices).toHaveCount(0);
  expect(await dashboard.api('GET', 'notices')).toEqual([]);
});

test('each settings card has its own Save, and names a fault at its field', async ({ dashboard }) => {
  const save = (card) => dashboard.button('Save', dashboard.card(card));
  await dashboard.open('settings');
  await expect(save('Site')).toBeDisabled();
  await dashboard.field('Messages a minute').fill('5');
  await dashboard.field('Tokens a day').fill('1000');
  await dashboard.field('Days to keep').fill('9999');
  await save('Retention').click();
  await expect(dashboard.field('Days to keep')).toHaveAccessibleDescription(/range \D?0–3,650/);
  await dashboard.expectAccessible();
  await dashboard.field('Name').fill('Leaf and Kettle');
  await save('Site').click();
  await expect(dashboard.button('Site: Leaf and Kettle')).toBeVisible();
  for (const card of ['Rate limits', 'Daily budget']) {
    await save(card).click();
    await expect(save(card)).toBeDisabled();
  }
  expect((await dashboard.api('GET', 'settings/rate-limits')).per_minute).toBe(5);
  expect(await dashboard.api('GET', 'settings/budget')).toEqual({ daily_tokens: 1000, visitor_percent: 5 });
});

test('a viewer sees disabled controls, and nothing that saves', async ({ dashboard }) => {
  await dashboard.signInAs('viewer');
  const fields = { catalog: 'From a file', pages: 'Most pages to read', install: 'Heading', settings: 'Name' };
  for (const [path, field] of Object.entries(fields)) {
    await dashboard.open(path);
    await expect(dashboard.field(field)).toBeDisabled();
    await expect(dashboard.main).toContainText('Your role can view this, but not change it');
    await expect(dashboard.button(/^(Save|Import|Read the pages)$/)).toHaveCount(0);
  }
  await dashboard.open('members');
  await expect(dashboard.card('People')).toContainText(OWNER.email);
  await expect(dashboard.main.getByRole('button')).toHaveCount(0);
});

test('a custom role is given by an invitation, changed, and kept while someone has it', async ({
  dashboard,
  page,
  server,
}) => {
  const inDialog = (name) => dashboard.button(name, dashboard.dialog).click();
  const people = dashboard.card('People').locator('tbody tr');
  await dashboard.open('members');
  await dashboard.button('New role').click();
  await dashboard.field('Name').fill('Support');
  await dashboard.field('Edit', page.getByRole('group', { name: 'Conversations' })).check();
  await dashboard.expectAccessible();
  await inDialog('Save');
  await expect(dashboard.card('Roles').locator('tbody tr').last()).toContainText('SupportNoneEditNoneNoneNone');

  await dashboard.button('Invite someone').click();
  await dashboard.field('Email').fill(OWNER.email);
  await dashboard.field('Role').selectOption('Support');
  await inDialog('Make the link');
  await expect(dashboard.field('Email')).toHaveAccessibleDescription(/already a member/);
  await dashboard.field('Email').fill('bo@shop.example');
  await inDialog('Make the link');
  const token = (await page.getByRole('group', { name: 'Invitation link' }).textContent()).split('#')[1];
  await inDialog('Close');
  await expect(people.last()).toContainText(/bo@shop.example InvitedMade by OwnerSupport/);
  await expect(page.locator('body')).not.toContainText(token);
  await dashboard.expectAccessible();

  const body = JSON.stringify({ token, name: 'Bo', password: OWNER.password });
  await fetch(`${server.url}/api/links/redeem`, { method: 'POST', body });
  await page.reload();
  await dashboard.choose('Actions: Support', 'Delete');
  await inDialog('Delete');
  await expect(dashboard.dialog).toContainText('Someone has this role');
  await inDialog('Cancel');
  await dashboard.choose('Actions: Bo', 'Change the role');
  await dashboard.field('Role').selectOption('Viewer');
  await inDialog('Save');
  await expect(people.filter({ hasText: 'bo@' })).toContainText('Viewer');
  await dashboard.choose('Actions: Owner', 'Remove');
  await inDialog('Remove');
  await expect(dashboard.dialog).toContainText('A site needs an owner');
  await inDialog('Cancel');
  await dashboard.choose('Actions: Bo', 'Remove');
  await inDialog('Remove');
  await expect(people).toHaveCount(1);
});

test('a key is shown once with a request that works, until it is revoked', async ({ dashboard, page }) => {
  await dashboard.open('members');
  await dashboard.button('New key').click();
  await dashboard.field('Name').fill('Help desk');
  await page.keyboard.press('Enter');
  const example = await page.getByRole('group', { name: 'A request to the API' }).textContent();
  const [, authorization, url] = /'Authorization: (.+)' (.+)/.exec(example);
  const status = async () => (await fetch(url, { headers: { authorization } })).status;
  expect(await status()).toBe(200);
  await expect(dashboard.dialog).toContainText('/mcp');
  await dashboard.expectAccessible();
  await dashboard.button('Close').click();
  await dashboard.choose('Actions: Help desk', 'Revoke');
  await dashboard.button('Revoke', dashboard.dialog).click();
  await expect(dashboard.card('API keys')).toContainText('No keys yet');
  expect(await status()).toBe(401);
});

test('a key names who made it, and stops working when they are removed', async ({ dashboard, page }) => {
  await dashboard.signInAs('admin');
  await dashboard.open('members');
  await dashboard.button('New key').click();
  await dashboard.field('Name').fill('Help desk');
  await page.keyboard.press('Enter');
  await dashboard.button('Close').click();
  await expect(dashboard.card('API keys')).toContainText(/Help desk\s*Made by \W?Member/);
  await dashboard.choose('Actions: Member', 'Remove');
  await expect(dashboard.dialog).toContainText('API keys that you made');
  await dashboard.button('Remove', dashboard.dialog).click();
  await expect.poll(async () => (await dashboard.api('GET', 'members')).keys).toEqual([]);
  await expect(dashboard.heading).toHaveText('You belong to no site');
  await expect(dashboard.dialog).toHaveCount(0);
});

test('an owner deletes a site by typing its name, but never the first', async ({ dashboard, page }) => {
  const { id } = await dashboard.api('POST', '/api/sites', { name: 'Outlet' });
  await dashboard.open('settings');
  await expect(dashboard.card('Retention')).toBeVisible();
  await expect(dashboard.card('Delete this site')).toHaveCount(0);
  await dashboard.open(`../${id}/settings`);
  await dashboard.button('Delete this site').click();
  const name = dashboard.field(/to confirm/);
  await name.fill('Outlets');
  await name.press('Enter');
  await expect(name).toHaveAccessibleDescription(/not the site’s name/);
  await dashboard.expectAccessible();
  await name.fill('Outlet');
  await name.press('Enter');
  await expect(page).toHaveURL(dashboard.url(''));
  expect((await dashboard.api('GET', '/api/session')).sites).toHaveLength(1);
});

test('a member with no access changes their own password, name and language', async ({ dashboard, server }) => {
  const email = await dashboard.signInAs({});
  await dashboard.open('');
  await expect(dashboard.main).toContainText('Others set this site up');
  await dashboard.choose('Account: Member', 'Account');
  const password = 'another long password';
  await dashboard.field('Current password').fill('a wrong guess');
  await dashboard.field('New password').fill(password);
  await dashboard.button('Change the password').click();
  await expect(dashboard.field('Current password')).toHaveAccessibleDescription('This is not your current password.');
  await dashboard.expectAccessible();
  await dashboard.field('Current password').fill(OWNER.password);
  await dashboard.button('Change the password').click();
  await expect(dashboard.toast).toContainText('Password changed');
  const body = JSON.stringify({ email, password });
  const signIn = await fetch(`${server.url}/api/session`, { method: 'POST', body });
  expect(signIn.status).toBe(200);

  await dashboard.field('Your name').fill('Bo');
  await dashboard.field('Language').selectOption('Deutsch');
  await dashboard.button('Save').click();
  await expect(dashboard.button('Konto: Bo')).toBeVisible();
});
