// The add-to-cart queue, judged by the requests that reach the backend.
import { carousel, jacket, lamp, mug, product, questions, tent } from './support/products.js';
import { expect, test } from './support/shop.js';
import { ADD_LAMP, ADD_MUG, ADD_TENT } from './support/shopper.js';
import { addButton, adding, browse, drain, tap, waiting } from './support/shopper.js';

/** The mug's request is under way, and the lantern and the tent wait behind it. */
async function queueUp(chat, attributes) {
  await browse(chat, attributes);
  await tap(chat, mug, lamp, tent);
  return chat.backend.next();
}

async function holdOnQuestions(chat) {
  (await queueUp(chat)).call('clarifying_questions', questions).finish();
  await expect(chat.log.getByText('Waiting for your answer above')).toHaveCount(2);
}

async function holdOnFailure(chat) {
  const failed = await queueUp(chat);
  failed.refuse(500);
  await expect(chat.log.getByText('Waiting until you retry or write again')).toHaveCount(2);
  return failed;
}

test('a tap sends a sentence and a request part, naming the variant only if there are several', async ({ chat }) => {
  await browse(chat);
  await tap(chat, mug);
  expect((await chat.backend.next()).finish().body.messages.at(-1).parts).toEqual([
    { type: 'text', text: 'Please add Camp mug to my cart.' },
    { type: 'data-add_to_cart_request', data: { product_id: 'mug', variant_id: 'mug-1' } },
  ]);
  await tap(chat, jacket);
  const data = { product_id: 'jacket', variant_id: 'jacket-red-s', variant_label: 'Red / S' };
  expect((await chat.backend.next()).body.messages.at(-1).parts).toEqual([
    { type: 'text', text: 'Please add Rain jacket (Red / S) to my cart.' },
    { type: 'data-add_to_cart_request', data },
  ]);
  expect(await chat.page.evaluate(() => window.cartCalls)).toEqual([]);
});

test("the sentence is in the panel's language, with no direction marks", async ({ chat, backend }) => {
  await chat.open({ lang: 'ar' });
  await chat.useCart();
  (await chat.say('مرحبا')).card('product_carousel', carousel(product('mug', '\u200fMug\u2066 2\u2069'))).finish();
  await chat.log.locator('[part~=add-to-cart]').press('Enter');
  expect((await backend.next()).said).toMatch(/^[\p{Script=Arabic}\p{Mn} ]+Mug 2[\p{Script=Arabic}\p{Mn} .]+$/u);
});

test('the button reads "Added" at once, and only until its message is withdrawn', async ({ chat }) => {
  await queueUp(chat);
  const labels = () => chat.log.locator('[part~=add-to-cart]').allTextContents();
  expect(await labels()).toEqual(['Added', 'Added', 'Added', 'Add to cart']);
  await chat.button(/^Withdraw.*Lantern/).click();
  await expect.poll(labels).toEqual(['Added', 'Add to cart', 'Added', 'Add to cart']);
});

test('a tap counts once for its card and variant, whatever the assistant says', async ({ chat, backend }) => {
  await browse(chat);
  const buttons = chat.button(/^Add.*Rain jacket/);
  const size = chat.log.getByRole('combobox', { name: /^Size/ }).first();
  await buttons.press('Enter');
  await buttons.press('Enter');
  (await backend.next()).text('I cannot add that.').card('product_carousel', carousel(jacket)).finish();
  await chat.idle();
  await buttons.first().press('Enter');
  await buttons.last().press('Enter');
  await size.selectOption('M');
  await buttons.first().press('Enter');
  expect(await drain(backend, 2)).toEqual([adding('Rain jacket (Red / S)'), adding('Rain jacket (Red / M)')]);
  await size.selectOption('S');
  await expect(buttons.first()).toHaveText('Added');
});

test('taps during a reply wait in view, then go one by one in order', async ({ chat, backend }) => {
  await browse(chat);
  const reply = (await chat.say('Tell me more')).text('Well');
  await tap(chat, tent, mug, lamp);
  await expect(waiting(chat)).toHaveText([ADD_TENT, ADD_MUG, ADD_LAMP]);
  await expect(chat.log.getByText('Waiting to be sent')).toHaveCount(3);
  await backend.staysQuiet();
  reply.finish();
  expect(await drain(backend, 3)).toEqual([ADD_TENT, ADD_MUG, ADD_LAMP]);
  expect(backend.mostAtOnce).toBe(1);
});

test('a withdrawn message never goes, and its button can be used again', async ({ chat, backend }) => {
  const reply = await queueUp(chat);
  await chat.button(/^Withdraw.*Lantern/).click();
  await expect(addButton(chat, lamp)).toHaveCount(1);
  reply.finish();
  const next = await backend.next();
  await expect(chat.button(/^Withdraw/)).toHaveCount(0);
  next.finish();
  await tap(chat, lamp);
  await backend.next();
  expect(backend.said).toEqual(['Show me', ADD_MUG, ADD_TENT, ADD_LAMP]);
});

test('a double click on Withdraw takes back one message', async ({ chat }) => {
  await queueUp(chat);
  await chat.button(/^Withdraw.*Tent/).dblclick({ delay: 60 });
  expect(await waiting(chat).allTextContents()).toEqual([ADD_LAMP]);
});

test('Stop and an abort chunk each end one reply and let the next message go', async ({ chat, backend }) => {
  const first = (await queueUp(chat)).text('Half a thought');
  await expect(chat.log).toContainText('Half a thought');
  await chat.button('Stop').click();
  await first.closed;
  (await backend.next()).send({ type: 'abort' });
  await backend.next();
  expect(backend.said).toEqual(['Show me', ADD_MUG, ADD_LAMP, ADD_TENT]);
  await expect(chat.log).toContainText('Half a thought');
  await expect(chat.button('Retry')).toHaveCount(0);
});

test('a new conversation asks before it drops waiting messages', async ({ chat, page }) => {
  const reply = await queueUp(chat);
  const before = await waiting(chat).allTextContents();
  await chat.button('New conversation').click();
  await expect(chat.button('Keep chatting')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
  await expect(waiting(chat)).toHaveText(before);

  await chat.button('New conversation').click();
  await expect(page.getByRole('alertdialog')).toBeVisible();
  reply.finish();
  await drain(chat.backend, before.length);
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
  await expect(chat.box).toBeFocused();
});

test('a new conversation drops the queue and the reply under way', async ({ chat }) => {
  const old = await queueUp(chat);
  await chat.button('New conversation').click();
  await chat.button('Start anyway').click();
  old.text('Too late').finish();
  const fresh = await chat.say('Hello');
  expect(fresh.body.messages.map(({ parts }) => parts)).toEqual([[{ type: 'text', text: 'Hello' }]]);
  expect(fresh.body.id).not.toBe(old.body.id);
  fresh.text('Hi').finish();
  await expect(chat.log.getByRole('article')).toHaveText(['Hello', 'Hi']);
  await chat.backend.staysQuiet();
});

for (const [ending, history] of [
  ['Stop', 'full'],
  ['Stop', 'last'],
  ['a failure', 'full'],
  ['a failure', 'last'],
]) {
  test(`${ending} leaves no call unanswered in the next request, with history "${history}"`, async ({ chat }) => {
    await browse(chat, { history });
    const reply = await chat.say('Help');
    reply.call('clarifying_questions', questions, 'ask').call('update_cart', { lines: [] }, 'cart');
    reply.send({ type: 'tool-input-start', toolCallId: 'half', toolName: 'web_search' });
    await expect(chat.log).toContainText('Searching the web for you…');
    await (ending === 'Stop' ? chat.button('Stop').click() : reply.cut());
    await chat.idle();
    const next = await chat.say('Never mind');
    expect(next.said).toBe('Never mind');
    expect(next.calls.filter(({ type }) => type !== 'tool-product_carousel')).toMatchObject([
      { toolCallId: 'ask', state: 'output-available', output: { status: 'set_aside' } },
      { toolCallId: 'cart', state: 'output-error' },
    ]);
    expect(await chat.page.evaluate(() => window.cartCalls)).toEqual([]);
  });
}

for (const [control, status] of [
  ['Submit', 'answered'],
  ['Skip', 'skipped'],
  ['Close questions', 'closed'],
]) {
  test(`questions hold the queue until "${control}" and the reply to it`, async ({ chat, backend }) => {
    await holdOnQuestions(chat);
    await chat.log.getByText('Trail').click();
    await chat.button(control).click();
    const followUp = await backend.next();
    expect([followUp.said, followUp.calls.at(-1).output.status]).toEqual(['…', status]);
    await expect(chat.log.getByText('Waiting to be sent')).toHaveCount(2);
    followUp.text('Thanks.').finish();
    expect(await drain(backend, 2)).toEqual([ADD_LAMP, ADD_TENT]);
    expect(backend.mostAtOnce).toBe(1);
  });
}

test('messages behind questions never go by themselves, and a typed one goes first', async ({ chat, backend }) => {
  await chat.page.clock.install();
  await holdOnQuestions(chat);
  await chat.page.clock.fastForward('02:00:00');
  await backend.staysQuiet();
  const typed = await chat.say('Actually, for a child');
  expect([typed.said, typed.calls.at(-1).output]).toEqual(['Actually, for a child', { status: 'set_aside' }]);
  typed.finish();
  expect(await drain(backend, 2)).toEqual([ADD_LAMP, ADD_TENT]);
});

test('a tap sets questions aside and goes last, and new questions hold again', async ({ chat, backend }) => {
  await holdOnQuestions(chat);
  await tap(chat, jacket);
  const first = await backend.next();
  expect([first.said, first.calls.at(-1).output]).toEqual([ADD_LAMP, { status: 'set_aside' }]);
  first.call('clarifying_questions', questions).finish();
  await expect(chat.log.getByText('Waiting for your answer above')).toHaveCount(2);
  await backend.staysQuiet();
  await chat.button('Skip').click();
  expect(await drain(backend, 3)).toEqual(['…', ADD_TENT, adding('Rain jacket (Red / S)')]);
});

test('a failure holds the queue, and Retry repeats that request alone', async ({ chat, backend }) => {
  const failed = await holdOnFailure(chat);
  await backend.staysQuiet();
  await chat.button('Retry').click();
  expect((await backend.next()).finish().body).toEqual(failed.body);
  expect(await drain(backend, 2)).toEqual([ADD_LAMP, ADD_TENT]);
});

test('a message typed after a failure goes first, and the failed add shows as not sent', async ({ chat, backend }) => {
  await holdOnFailure(chat);
  const typed = (await chat.say('Hello?')).finish();
  expect(JSON.stringify(typed.body)).not.toContain(ADD_MUG);
  expect([typed.said, ...(await drain(backend, 2))]).toEqual(['Hello?', ADD_LAMP, ADD_TENT]);
  await expect(chat.log.getByRole('article').filter({ hasText: ADD_MUG })).toContainText('Not sent');
  await expect(addButton(chat, mug)).toHaveCount(1);
  await expect(chat.button('Retry')).toHaveCount(0);
});

test('a tap after a failure releases the queue and goes last', async ({ chat, backend }) => {
  await holdOnFailure(chat);
  await tap(chat, jacket);
  expect(await drain(backend, 3)).toEqual([ADD_LAMP, ADD_TENT, adding('Rain jacket (Red / S)')]);
  await tap(chat, mug);
  expect(await drain(backend, 1)).toEqual([ADD_MUG]);
});
