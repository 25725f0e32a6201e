// What the assistant may do to the cart, and what the backend hears of it.
import { lamp, mug, questions, usd } from './support/products.js';
import { expect, test } from './support/shop.js';
import { ADD_LAMP, ADD_MUG, browse, drain, tap, waiting } from './support/shopper.js';

const add = (variant_id, quantity = 1) => ({ lines: [{ variant_id, quantity }] });
const cartCalls = (chat) => chat.page.evaluate(() => window.cartCalls);

/** Taps the mug, and returns its request. */
async function requestMug(chat) {
  await browse(chat);
  await tap(chat, mug);
  return chat.backend.next();
}

/** Makes the cart wait for `window.releaseCart()`. */
const slowCart = (chat) =>
  chat.element.evaluate((element) => {
    const handler = element.cartHandler;
    const released = new Promise((resolve) => (window.releaseCart = resolve));
    element.cartHandler = (input) => handler(input).then((cart) => released.then(() => cart));
  });

test('the requested variant is added unasked, and the same message continues', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  await tap(chat, lamp);
  reply.send({ type: 'start', messageId: 'answer' }).call('update_cart', add('mug-1')).finish();
  const followUp = await backend.next();
  expect([followUp.body.messageId, followUp.body.messages.at(-1).id]).toEqual(['answer', 'answer']);
  expect(followUp.calls.at(-1).output).toMatchObject({ ...add('mug-1'), total: usd(1000) });
  expect(await cartCalls(chat)).toEqual([add('mug-1')]);
  await expect(chat.log.getByRole('group', { name: 'Your cart' })).toContainText('$10.00');
  await expect(waiting(chat)).toHaveText([ADD_LAMP]);
  followUp.finish();
  expect(await drain(backend, 1)).toEqual([ADD_LAMP]);
});

test('cart calls run in order before questions show, and one follow-up carries it all', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  reply.call('clarifying_questions', questions).call('update_cart', { lines: [] }).call('update_cart', add('mug-1'));
  reply.finish();
  await expect(chat.button('Skip')).toBeVisible();
  expect(await cartCalls(chat)).toEqual([{ lines: [] }, add('mug-1')]);
  await chat.button('Skip').click();
  const outputs = (await backend.next()).calls.slice(-3).map(({ output }) => output);
  expect(outputs).toMatchObject([{ status: 'skipped' }, { total: usd(0) }, { total: usd(1000) }]);
});

test('another variant, a larger quantity or an extra line waits for the shopper', async ({ chat, backend }) => {
  let reply = await requestMug(chat);
  for (const input of [add('tent-1'), add('mug-1', 2), { lines: [...add('mug-1').lines, ...add('tent-1').lines] }]) {
    reply.call('update_cart', input).finish();
    await chat.button('Decline').click();
    reply = await backend.next();
    expect(reply.calls.at(-1)).toMatchObject({ input, state: 'output-error', errorText: /declined/ });
  }
  expect(await cartCalls(chat)).toEqual([]);
});

test('an unrequested change shows its lines and holds the queue until it is confirmed', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  await tap(chat, lamp);
  reply.call('update_cart', add('tent-1', 99)).finish();
  await expect(chat.log.getByRole('group', { name: 'Add this to your cart?' })).toContainText(/Tent.*99.*\$25\.00.*\$2,475\.00/);
  await expect(chat.log).toContainText('Waiting for your answer above');
  await backend.staysQuiet();
  expect(await cartCalls(chat)).toEqual([]);
  await chat.button('Confirm').click();
  expect(await drain(backend, 2)).toEqual(['…', ADD_LAMP]);
  expect(await cartCalls(chat)).toEqual([add('tent-1', 99)]);
});

test("an earlier turn's tap allows nothing, and typing sets the confirmation aside", async ({ chat }) => {
  (await requestMug(chat)).finish();
  await chat.idle();
  (await chat.say('Thanks')).call('update_cart', add('mug-1')).finish();
  await expect(chat.button('Confirm')).toBeVisible();
  const typed = await chat.say('Is it big?');
  expect([typed.said, typed.calls.at(-1).state]).toEqual(['Is it big?', 'output-error']);
  await expect(chat.button('Confirm')).toHaveCount(0);
  expect(await cartCalls(chat)).toEqual([]);
});

test('a quantity outside 1 to 99 is an error that reaches neither shopper nor cart', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  const inputs = [0, -1, 100, 1.5, '1'].map((quantity) => add('mug-1', quantity));
  inputs.push({ lines: [...add('mug-1', 60).lines, ...add('mug-1', 60).lines] });
  inputs.forEach((input) => reply.call('update_cart', input));
  reply.finish();
  expect((await backend.next()).calls.slice(1).map(({ state }) => state)).toEqual(Array(6).fill('output-error'));
  expect(await cartCalls(chat)).toEqual([]);
});

test('an assistant that repeats its call adds once and gets five follow-ups', async ({ chat, backend }) => {
  await browse(chat);
  backend.onRequest = (request) => request.call('update_cart', add('mug-1')).finish();
  await tap(chat, mug);
  await expect.poll(() => chat.events('reply')).toHaveLength(2);
  expect(backend.said.slice(2)).toEqual(Array(5).fill('…'));
  expect((await cartCalls(chat)).flatMap(({ lines }) => lines)).toEqual(add('mug-1').lines);
});

test('a failed follow-up is retried with its output, and its add stands if given up', async ({ chat, backend }) => {
  (await requestMug(chat)).call('update_cart', add('mug-1')).finish();
  const failed = await backend.next();
  failed.text('It is in').cut();
  await chat.button('Retry').click();
  const again = await backend.next();
  expect(again.body).toEqual(failed.body);
  again.refuse(500);
  await chat.idle();
  expect((await chat.say('Hello?')).calls.at(-1).output).toMatchObject(add('mug-1'));
  expect(await cartCalls(chat)).toEqual([add('mug-1')]);
  await chat.button(/^Add.*Camp mug/).press('Enter');
  await expect(waiting(chat)).toHaveCount(0);
  await expect(chat.log).not.toContainText('Not sent');
});

test('Stop lets a running write finish, and its output goes with the next message', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  await slowCart(chat);
  await tap(chat, lamp);
  reply.call('update_cart', add('mug-1')).call('update_cart', { lines: [] }).finish();
  await expect.poll(() => cartCalls(chat)).toHaveLength(1);
  await chat.button('Stop').click();
  await backend.staysQuiet();
  await chat.page.evaluate(() => window.releaseCart());
  const next = await backend.next();
  expect(next.said).toBe(ADD_LAMP);
  expect(next.calls.slice(1)).toMatchObject([{ output: add('mug-1') }, { state: 'output-error' }]);
});

test('the page hears of a write that lands after "New conversation"', async ({ chat }) => {
  const reply = await requestMug(chat);
  await slowCart(chat);
  reply.call('update_cart', add('mug-1')).finish();
  await expect.poll(() => cartCalls(chat)).toHaveLength(1);
  await chat.button('New conversation').click();
  await chat.page.evaluate(() => window.releaseCart());
  expect((await chat.say('Hello')).calls).toEqual([]);
  expect(await chat.events('cart-change')).toMatchObject([{ cart: add('mug-1') }]);
});

test('a line that the cart refuses is explained, and its button resets', async ({ chat, backend }) => {
  const reply = await requestMug(chat);
  const cart = { lines: [], total: usd(0), problems: [{ variant_id: 'mug-1', message: 'Sold out today' }] };
  await chat.element.evaluate((element, answer) => void (element.cartHandler = async () => answer), cart);
  reply.call('update_cart', add('mug-1')).finish();
  expect((await backend.next()).calls.at(-1).output).toEqual(cart);
  await expect(chat.log).toContainText(/Couldn’t be added.*Camp mug.*Sold out today/);
  await tap(chat, mug);
  await expect(waiting(chat)).toHaveText([ADD_MUG]);
});
