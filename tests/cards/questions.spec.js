import { questions } from '../support/products.js';
import { expect, test } from '../support/shop.js';

const WHERE = 'Where will you wear it?';
const WHAT = 'What matters most?';

const question = (page, name) => page.getByRole('group', { name });
const other = (page, name) => question(page, name).getByRole('textbox', { name: 'Other' });
const outcomeOf = (request) => request.calls.at(-1).output;

async function ask(chat) {
  await chat.open();
  (await chat.say('A jacket')).call('clarifying_questions', questions).finish();
  await chat.button('Submit').waitFor();
}

async function expectSettled(chat, ...lines) {
  for (const line of lines) await expect(chat.log.getByText(line, { exact: true })).toBeVisible();
  await expect(chat.log.locator('input:enabled, button:enabled')).toHaveCount(0);
}

test('one form has a fieldset for each question, with radios or checkboxes and "Other"', async ({ chat, page }) => {
  await ask(chat);
  await expect(page.getByRole('form').locator('fieldset')).toHaveCount(2);
  await expect(question(page, WHERE).getByRole('radio')).toHaveCount(2);
  await expect(question(page, WHAT).getByRole('checkbox')).toHaveCount(3);
  await expect(page.getByRole('textbox', { name: 'Other' })).toHaveCount(2);
});

test('a placeholder shows until the reply ends, and the form leaves a typist alone', async ({ chat, page }) => {
  await chat.open();
  const reply = (await chat.say('A jacket')).call('clarifying_questions', questions);
  await expect(chat.log.locator('.placeholder')).toBeVisible();
  await expect(page.getByRole('form')).toHaveCount(0);
  await page.keyboard.type('For my ');
  reply.finish();
  await expect(page.getByRole('form')).toBeVisible();
  await expect(chat.log.locator('.placeholder')).toHaveCount(0);
  await page.keyboard.type('sister');
  await expect(chat.box).toHaveValue('For my sister');
});

test('arrow keys move the choice and never submit', async ({ chat, page, backend }) => {
  await ask(chat);
  await page.getByRole('radio', { name: 'City' }).focus();
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
  await expect(page.getByRole('radio', { name: 'Trail' })).toBeChecked();
  await chat.button('Skip').click();
  expect(outcomeOf(await backend.next())).toEqual({ status: 'skipped' });
});

test('"Submit" needs one answer, omits the rest and lets the assistant continue', async ({ chat, page, backend }) => {
  await ask(chat);
  await expect(chat.button('Submit')).toBeDisabled();
  await page.getByRole('checkbox', { name: 'Weight' }).check();
  await page.getByRole('checkbox', { name: 'Weight' }).uncheck();
  await other(page, WHERE).fill('  ');
  await expect(chat.button('Submit')).toBeDisabled();
  await page.getByRole('checkbox', { name: 'Warmth' }).check();
  await page.getByRole('checkbox', { name: 'Price' }).check();
  await other(page, WHAT).fill(' Pockets ');
  await chat.button('Submit').dblclick();
  const followUp = await backend.next();
  const answers = [{ question: WHAT, choices: ['Warmth', 'Price'], other: 'Pockets' }];
  expect(outcomeOf(followUp)).toEqual({ status: 'answered', answers });
  followUp.text('Then try fleece.').finish();
  await expectSettled(chat, 'Your answers', WHAT, 'Warmth, Price, Pockets', 'Then try fleece.');
  expect(backend.said).toEqual(['A jacket', '…']);
});

test('a radio and "Other" replace each other, and Enter in "Other" submits', async ({ chat, page, backend }) => {
  await ask(chat);
  await other(page, WHERE).fill('At sea');
  await page.getByRole('radio', { name: 'City' }).check();
  await expect(other(page, WHERE)).toHaveValue('');
  await other(page, WHERE).fill('On a boat');
  await page.keyboard.press('Enter');
  expect(outcomeOf(await backend.next()).answers).toEqual([{ question: WHERE, choices: [], other: 'On a boat' }]);
});

test('a stray space in "Other" keeps the chosen radio', async ({ chat, page }) => {
  await ask(chat);
  await page.getByRole('radio', { name: 'City' }).check();
  await other(page, WHERE).press('Space');
  expect(await page.getByRole('radio', { name: 'City' }).isChecked()).toBe(true);
});

for (const [control, status] of [
  ['Skip', 'skipped'],
  ['Close questions', 'closed'],
]) {
  test(`"${control}" settles the whole form, whatever was chosen`, async ({ chat, page, backend }) => {
    await ask(chat);
    await page.getByRole('radio', { name: 'City' }).check();
    await chat.button(control).click();
    const followUp = await backend.next();
    expect(outcomeOf(followUp)).toEqual({ status });
    followUp.text('No problem.').finish();
    await expectSettled(chat, `Questions ${status}`, 'No problem.');
  });
}

test('a typed message sets the questions aside and goes at once, in one request', async ({ chat, page, backend }) => {
  await ask(chat);
  await page.getByRole('radio', { name: 'City' }).check();
  const request = await chat.say('Trail');
  expect([request.said, outcomeOf(request)]).toEqual(['Trail', { status: 'set_aside' }]);
  request.text('Here you go.').finish();
  await expectSettled(chat, 'Questions set aside', 'Here you go.');
  expect(backend.requests).toHaveLength(2);
});

test('a second round of questions starts empty, below the outcome of the first', async ({ chat, page, backend }) => {
  await ask(chat);
  await page.getByRole('radio', { name: 'City' }).check();
  await chat.button('Submit').click();
  (await backend.next()).call('clarifying_questions', questions).finish();
  await expect(chat.log.getByText('Your answers')).toBeVisible();
  await expect(chat.button('Submit')).toBeDisabled();
  await expect(page.getByRole('radio', { checked: true })).toHaveCount(0);
});

test('ticked and typed answers are still there on the next page', async ({ chat, page, backend }) => {
  await chat.open();
  (await chat.say('Help')).call('clarifying_questions', questions).finish();
  await page.getByRole('checkbox', { name: 'Warmth' }).check();
  await page.getByRole('textbox', { name: 'Other' }).first().fill('Boat');
  await expect.poll(() => page.evaluate(() => localStorage['aisle.head:/chat'])).toContain('Boat');
  await page.reload();
  await chat.button('Submit').click();
  const { answers } = (await backend.next()).calls.at(-1).output;
  expect(answers).toMatchObject([{ other: 'Boat' }, { choices: ['Warmth'] }]);
});
