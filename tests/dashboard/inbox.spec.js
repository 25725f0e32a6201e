// A shopper in the demo shop and a member in the dashboard, each in a browser of their own.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { serveWith } from '../support/server.js';
import { LOGIN, mailServer } from '../support/smtp.js';
import { Dashboard, expect, OWNER, PHONE, say, test } from './support.js';

async function visit(context, server) {
  const page = await context.newPage();
  await page.goto(`${server.url}/demo`);
  const chat = page.locator('aisle-chat');
  const button = (name) => chat.getByRole('button', { name, exact: typeof name === 'string' });
  const [launcher, log] = [chat.locator('.launcher'), chat.locator('.log')];
  return { page, chat, button, launcher, log, fromPerson: log.getByRole('article', { name: OWNER.name }) };
}

test('a shopper asks for a person, who answers, sends a card and hands back', async ({ dashboard, page, browser, server }) => {
  await page.setViewportSize(PHONE.viewport);
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      window.hasChimed = true;
      start.call(this, time);
    };
  });
  await dashboard.open('inbox');
  await dashboard.main.getByText('Nobody is waiting').click();
  const shopper = await visit(await browser.newContext(), server);
  const fetched = [];
  shopper.page.on('request', (request) => fetched.push(request.url()));
  await shopper.launcher.click();
  await say(shopper.page, 'a mug');
  await expect(shopper.button(/^Add to cart/).first()).toBeVisible();
  expect(fetched.filter((url) => /team\.|\/events/.test(url))).toEqual([]);

  await shopper.button('Talk to a person').click();
  await expect(shopper.log).toContainText('Someone from the team is here');
  await expect(page).toHaveTitle(/^\(1\) Inbox/);
  await expect.poll(() => page.evaluate(() => window.hasChimed)).toBe(true);
  await dashboard.expectAccessible();
  await dashboard.main.getByRole('link', { name: /a mug.*Waiting \d+ s/ }).click();
  await dashboard.button('Take').click();
  await expect(shopper.chat.locator('.disclosure')).toHaveText('You’re chatting with Owner from the team.', { useInnerText: true });

  const reply = page.getByRole('textbox', { name: 'Reply' });
  await reply.pressSequentially('Hello <b>there</b>');
  await expect(shopper.log).toContainText('Owner is typing…');
  await dashboard.button('Products').click();
  await dashboard.field('Search the catalog').fill('kiln');
  await dashboard.field(/^Kiln/, dashboard.dialog).check();
  await dashboard.button('Done').click();
  await dashboard.button('Send').click();
  await expect(shopper.fromPerson).toContainText('Hello <b>there</b>');
  await expect(shopper.chat.locator('[aria-live]').first()).toContainText(/Owner\s+Hello/);
  await expect(dashboard.main.getByText('Seen', { exact: true })).toBeVisible();

  await shopper.fromPerson.getByRole('button', { name: /^Add to cart/ }).click();
  await expect(shopper.page.locator('[data-cart-count]')).toHaveText('1');
  await expect(dashboard.card('Cart')).toContainText('1 × Kiln');
  await shopper.chat.locator('textarea').pressSequentially('Do you have tents?');
  await expect(dashboard.main).toContainText('The shopper is typing…');
  await shopper.chat.locator('textarea').press('Enter');
  await expect(page.locator('aisle-transcript').getByRole('article').last()).toHaveText('Do you have tents?');

  await page.getByRole('radio', { name: 'Note' }).check({ force: true });
  await page.getByRole('textbox', { name: 'Note' }).fill('Asked twice');
  await dashboard.button('Save note').click();
  await expect(dashboard.card('Private notes')).toContainText('Asked twice');
  await dashboard.expectAccessible();
  await dashboard.button('Hand back').click();
  await expect(shopper.log).toContainText('Owner has left');
  await expect(shopper.log.getByRole('article').last()).toHaveText('Do you have tents?');
  await expect(shopper.chat.getByText('It can make mistakes')).toBeVisible();
  await say(shopper.page, 'a tent');
  await expect(shopper.log.getByRole('article').last()).toContainText('Tent');
  await expect(shopper.log).not.toContainText(/Asked twice|has left/);
  await shopper.page.context().close();
});

test('each reply comes once and in order across tabs, pages and a dropped network', async ({ dashboard, context, server }) => {
  const shopper = await visit(context, server);
  await shopper.launcher.click();
  await say(shopper.page, 'I want to talk to a human');
  await expect(shopper.log).toContainText('Nobody from the team is here right now.');
  await shopper.chat.getByLabel('Your email').fill('shopper@example.com');
  expect((await new AxeBuilder({ page: shopper.page }).include('aisle-chat').analyze()).violations).toEqual([]);
  await shopper.button('Save').click();
  await expect(shopper.log).toContainText('The team can reply to shopper@example.com.');
  const [{ conversation_id: id, email }] = (await dashboard.api('GET', 'inbox')).conversations;
  expect(email).toBe('shopper@example.com');
  const reply = (text) => dashboard.api('POST', `conversations/${id}/replies`, { text });

  await shopper.button('Close chat').click();
  await reply('One');
  await shopper.page.goto(`${server.url}/demo/cart`);
  await reply('Two');
  await expect(shopper.launcher).toHaveAccessibleName('Open chat. Unread messages: 2');
  const other = await visit(context, server);
  await other.launcher.click();
  await expect(shopper.launcher).toHaveAccessibleName('Open chat');
  await shopper.launcher.click();

  await context.setOffline(true);
  await say(shopper.page, 'Still there?');
  await expect(shopper.button('Retry')).toBeVisible();
  await reply('Three');
  await context.setOffline(false);
  await expect(other.fromPerson).toHaveCount(3);
  await other.page.reload();
  await reply('Four');
  for (const tab of [shopper, other]) await expect(tab.fromPerson).toHaveText(['One', 'Two', 'Three', 'Four']);
  const { messages } = await dashboard.api('GET', `conversations/${id}/take-over`);
  expect(messages.filter(({ parts }) => parts[0]?.text === 'Still there?')).toHaveLength(1);

  await shopper.button('New conversation').click();
  for (const tab of [shopper, other]) await expect(tab.chat.getByText('It can make mistakes')).toBeVisible();
});

test('an owner sets up a mail server with STARTTLS, tests it, and is then alerted', async ({ page }, info) => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => info.outputPath(name));
  const names = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost', '-addext', 'basicConstraints=CA:FALSE'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...names], { stdio: 'pipe' });
  const smtp = await mailServer({ key: readFileSync(key), cert: readFileSync(cert) });
  const server = await serveWith({ flags: ['--allow-host', 'localhost'], env: { SSL_CERT_FILE: cert } });
  try {
    const dashboard = new Dashboard(page, server);
    await dashboard.open('inbox/settings');
    const card = dashboard.card('Mail server');
    const fields = { 'SMTP server': 'localhost', Port: `${smtp.port}`, 'User name': LOGIN.username, Password: LOGIN.password };
    for (const [label, value] of Object.entries(fields)) await dashboard.field(label, card).fill(value);
    await dashboard.field('Sender’s address').fill('help@shop.example');
    await dashboard.button('Save', card).click();
    await dashboard.button('Send me a test email').click();
    await expect(dashboard.toast).toContainText('The test was sent.');
    await dashboard.button('Add hours').click();
    await dashboard.expectAccessible();

    const id = await dashboard.converse('talk to a human');
    await expect.poll(() => smtp.received.length).toBe(2);
    expect(smtp.received[1]).toMatchObject({ to: [OWNER.email], secure: true, text: expect.stringContaining(dashboard.url(`inbox/${id}`)) });
  } finally {
    await server.stop();
    smtp.stop();
  }
});
