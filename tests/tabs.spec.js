import {
  CART_SCRIPT,
  CHAT,
  addButton,
  bubbles,
  openTab,
  plantPanic,
  startReply,
  talk,
  waiting,
} from './support/keeping.js';
import { carousel, lamp, mug, questions } from './support/products.js';
import { PHONE, expect, test } from './support/shop.js';

const ADD_MUG = 'Please add Camp mug to my cart.';

const locks = (chat) => chat.page.evaluate(() => navigator.locks.query());

/** Runs `act` on each tab's element in turn, while neither can hear of the other. */
async function atOnce(tabs, act) {
  const holdNotes = () => {
    const [{ postMessage }, held] = [BroadcastChannel.prototype, []];
    BroadcastChannel.prototype.postMessage = function (note) {
      held.push([this, note]);
    };
    window.releaseNotes = () => {
      BroadcastChannel.prototype.postMessage = postMessage;
      held.forEach(([channel, note]) => channel.postMessage(note));
    };
  };
  for (const tab of tabs) await tab.page.evaluate(holdNotes);
  for (const [index, tab] of tabs.entries()) await tab.element.evaluate(act, index);
  for (const tab of tabs) await tab.page.evaluate('releaseNotes()');
}

test('tabs show one conversation, while it streams too', async ({ chat, backend }) => {
  await chat.open();
  const reply = await startReply(chat);
  const other = await openTab(chat);
  await expect(other.log).toContainText('One');
  reply.text(' two');
  await expect(other.log).toContainText('One two');
  reply.finish();
  await expect(other.announcer).toContainText('One two');
  const second = await talk(other, 'More', 'Second answer');
  expect(second.body.id).toBe(reply.body.id);
  await expect(chat.log).toContainText('Second answer');
  await expect(bubbles(chat)).toHaveText(['Hello', 'More']);
  expect(backend.streamCalls).toEqual([]);
  await expect.poll(() => locks(chat)).toEqual({ held: [], pending: [] });
});

test('a tap in the other tab waits for the reply, and Stop there lets it go', async ({ chat, backend }) => {
  await chat.open();
  await chat.show('product_carousel', carousel(mug, lamp));
  const other = await openTab(chat);
  const reply = await startReply(chat);
  // The text moves the button as it arrives.
  await expect(other.log).toContainText('One');
  await addButton(other, 'Camp mug').click();
  for (const tab of [chat, other]) {
    await expect(waiting(tab)).toContainText(ADD_MUG);
    await expect(addButton(tab, 'Camp mug')).toHaveText('Added');
  }
  await other.button('Stop').click();
  await reply.closed;
  expect((await backend.next()).said).toBe(ADD_MUG);
  expect(backend.streamCalls).toEqual([]);
});

test('a new conversation in the other tab ends the reply and empties both', async ({ chat }) => {
  await chat.open();
  const reply = await startReply(chat);
  const other = await openTab(chat);
  await other.button('New conversation').click();
  await reply.closed;
  for (const tab of [chat, other]) await expect(bubbles(tab)).toHaveCount(0);
  expect((await chat.say('Again')).body.id).not.toBe(reply.body.id);
});

test('questions settled in both tabs at once get the first outcome', async ({ chat, backend }) => {
  await chat.open();
  (await chat.say('Help')).call('clarifying_questions', questions).finish();
  // A tab that opened in mid-reply would be first in line for the lock.
  await chat.button('Skip').waitFor();
  const other = await openTab(chat);
  await other.button('Skip').waitFor();
  await atOnce([chat, other], (element, index) =>
    [...element.shadowRoot.querySelectorAll('button')]
      .find((button) => (button.ariaLabel ?? button.textContent) === ['Skip', 'Close questions'][index])
      .click(),
  );
  expect((await backend.next()).text('Fine').finish().calls[0].output).toEqual({ status: 'skipped' });
  for (const tab of [chat, other]) await expect(tab.log).toContainText('Questions skipped');
  await backend.staysQuiet();
});

test('Stop in both tabs at once spares the next turn', async ({ chat, backend }) => {
  await chat.open();
  await startReply(chat);
  await chat.element.evaluate((element) => element.send('Next'));
  const other = await openTab(chat);
  await expect(waiting(other)).toContainText('Next');
  await atOnce([chat, other], (element) => element.shadowRoot.querySelector('.send').click());
  const next = await backend.next();
  await backend.staysQuiet();
  expect([next.said, next.isOpen]).toEqual(['Next', true]);
});

test('the same tap in both tabs at once adds once', async ({ chat, backend, page }) => {
  await chat.open({ body: CHAT, script: CART_SCRIPT });
  await chat.show('product_carousel', carousel(mug));
  const other = await openTab(chat);
  await addButton(other, 'Camp mug').waitFor();
  await atOnce([chat, other], (element) => element.shadowRoot.querySelector('[part~=add-to-cart]').click());
  const lines = [{ variant_id: 'mug-1', quantity: 1 }];
  (await backend.next()).call('update_cart', { lines }).finish();
  (await backend.next()).text('Done').finish();
  await backend.staysQuiet();
  const calls = [...(await page.evaluate('cartCalls')), ...(await other.page.evaluate('cartCalls'))];
  expect(calls.flat()).toEqual(lines);
});

test('bursts of messages from both tabs are neither lost nor doubled', async ({ chat, backend }) => {
  await chat.open({ attributes: { history: 'last' } });
  const other = await openTab(chat);
  await atOnce([chat, other], (element, index) =>
    Array.from({ length: 36 }, (_, number) => element.send(`${index}:${number}`)),
  );
  await expect(waiting(chat)).toHaveCount(71);
  const texts = await chat.page.locator('.bubble').allTextContents();
  await expect(other.page.locator('.bubble')).toHaveText(texts);
  for (const index of [0, 1]) {
    const sent = Array.from({ length: 36 }, (_, number) => `${index}:${number}`);
    expect(texts.filter((text) => text.startsWith(`${index}:`))).toEqual(sent);
  }
  expect(backend.requests).toHaveLength(1);
});

test('when the tab in charge closes, the other resumes the reply and sends what waits', async ({ chat, backend }) => {
  backend.onStreamCall = (resume) => resume.text('One two').finish();
  await chat.open();
  await startReply(chat);
  const other = await openTab(chat);
  await other.element.evaluate((element) => element.send('Next'));
  await expect(waiting(chat)).toContainText('Next');
  await chat.page.close();
  await expect(other.log).toContainText('One two');
  expect((await backend.next()).said).toBe('Next');
  await backend.staysQuiet();
});

test('when the tab in charge closes and the backend cannot resume, the other offers Retry', async ({
  chat,
  backend,
}) => {
  await chat.open();
  const cut = await startReply(chat);
  const other = await openTab(chat);
  await chat.page.close();
  await other.button('Retry').click();
  expect((await backend.next()).body).toEqual(cut.body);
});

test('when the tab in charge panics, the other goes on', async ({ chat, faults }) => {
  await chat.open();
  const other = await openTab(chat);
  await plantPanic(chat.page);
  await chat.element.evaluate((element) => void element.send('Hello'));
  await expect(chat.page.getByRole('alert')).toContainText('unavailable');
  await other.button('Retry').waitFor();
  // A page that has panicked may throw again at any time.
  await chat.page.close();
  faults.length = 0;
});

test('with storage full, a tab that opens in mid-reply joins in without doubling its message', async ({
  chat,
  context,
  backend,
}) => {
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await chat.open();
  const reply = await startReply(chat);
  const other = await openTab(chat);
  await other.element.evaluate((element) => element.send('Next'));
  await expect(waiting(other)).toContainText('Next');
  reply.finish();
  (await backend.next()).text('Second answer').finish();
  await expect(bubbles(other)).toHaveText(['Hello', 'Next']);
  await backend.staysQuiet();
});

test('without locks, as on a plain http page, each tab keeps its own conversation', async ({ chat, context, page }) => {
  await context.addInitScript(() => {
    delete Navigator.prototype.locks;
    delete Crypto.prototype.randomUUID;
  });
  await chat.open();
  const first = await talk(chat, 'Hello', 'Welcome in');
  const second = await talk(await openTab(chat), 'Other', 'Second answer');
  expect(second.body.id).toMatch(/^[0-9a-f]{32}$/);
  expect(second.body.id).not.toBe(first.body.id);
  await page.reload();
  await expect(bubbles(chat)).toHaveText(['Hello']);
});

test.describe('on a phone, which may suspend a hidden tab', () => {
  test.use(PHONE);

  const setHidden = (chat, value) =>
    chat.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);

  test('the visible tab takes over a reply that the backend can replay', async ({ chat, backend }) => {
    backend.headers = { 'x-aisle-server': '1' };
    backend.onStreamCall = (resume) => resume.text('One two').finish();
    await chat.open();
    const reply = await startReply(chat);
    await setHidden(chat, true);
    await reply.closed;
    await expect((await openTab(chat)).log).toContainText('One two');
    await setHidden(chat, false);
    await expect(chat.log).toContainText('One two');
    expect([backend.said, backend.streamCalls.length]).toEqual([['Hello'], 1]);
  });

  test('the hidden tab reads any other reply to its end, and the visible one sends what waits', async ({
    chat,
    backend,
  }) => {
    await chat.open();
    const reply = await startReply(chat);
    await setHidden(chat, true);
    const other = await openTab(chat);
    await other.element.evaluate((element) => element.send('Next'));
    await expect(waiting(other)).toContainText('Next');
    reply.text(' two').finish();
    expect((await backend.next()).said).toBe('Next');
    await expect(other.log).toContainText('One two');
    expect(await other.events('message')).toHaveLength(1);
  });

  test('a tab that is frozen lets go first', async ({ chat }) => {
    await chat.open();
    await startReply(chat);
    const other = await openTab(chat);
    await chat.page.evaluate(() => document.dispatchEvent(new Event('freeze')));
    await other.button('Retry').waitFor();
    await chat.page.evaluate(() => document.dispatchEvent(new Event('resume')));
    await chat.button('Retry').waitFor();
  });
});
