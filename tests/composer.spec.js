// The text box and what stands around it.
import { mug } from './support/products.js';
import { expect, test } from './support/shop.js';
import { ADD_MUG, browse, drain, tap, waiting } from './support/shopper.js';

const file = (name, mimeType, content = 'abc') => ({ name, mimeType, buffer: Buffer.from(content) });
const part = (filename, mediaType) => ({ type: 'file', filename, mediaType, url: `data:${mediaType};base64,YWJj` });

/** Pastes or drops an image, and tells whether the browser may still do its own part. */
const transfer = (target, type, name, text) =>
  target.evaluate(
    (element, [type, name, text]) => {
      const data = new DataTransfer();
      if (text) data.setData('text/plain', text);
      data.items.add(new File(['abc'], name, { type: 'image/png' }));
      const init = { bubbles: true, cancelable: true, composed: true, clipboardData: data, dataTransfer: data };
      return element.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init));
    },
    [type, name, text],
  );

function standInForSpeech() {
  window.SpeechRecognition = class extends EventTarget {
    start() {
      window.microphone = this;
    }
    stop() {
      window.microphone = undefined;
      this.dispatchEvent(new Event('end'));
    }
    abort() {
      this.stop();
    }
    report(type, details) {
      this.dispatchEvent(Object.assign(new Event(type), details));
      this.stop();
    }
  };
}

test('Enter sends, Shift+Enter breaks the line, and blank text goes nowhere', async ({ chat, backend }) => {
  await chat.open();
  await chat.box.fill('  ');
  await chat.box.press('Enter');
  await chat.box.fill('one');
  await chat.box.press('Shift+Enter');
  await chat.box.pressSequentially('two');
  await chat.box.press('Enter');
  expect((await backend.next()).said).toBe('one\ntwo');
  await expect(chat.box).toHaveValue('');
  await expect(chat.box).toBeFocused();
});

test('the Enter that ends a composition sends nothing, in either order of events', async ({ chat, backend }) => {
  await chat.open();
  await chat.box.fill('テント');
  await chat.box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  // Safari ends the composition first.
  await chat.box.dispatchEvent('compositionend');
  await chat.box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect(chat.box).toHaveValue('テント');
  await chat.box.press('Enter');
  expect((await backend.next()).said).toBe('テント');
});

test('during a reply Stop replaces Send, and Enter queues the message', async ({ chat, backend }) => {
  await chat.open();
  const reply = await chat.say('First');
  await expect(chat.button('Send')).toHaveCount(0);
  await chat.box.fill('Second');
  await chat.box.press('Enter');
  await expect(waiting(chat)).toHaveText(['Second']);
  await expect(chat.box).toHaveValue('');
  await backend.staysQuiet();
  reply.finish();
  expect((await backend.next()).said).toBe('Second');
  await chat.button('Stop').press('Enter');
  await expect(chat.button('Send')).toBeFocused();
});

test('a double click on Send does not stop the reply', async ({ chat, backend }) => {
  await chat.open();
  await chat.box.fill('Hello');
  await chat.button('Send').dblclick({ delay: 60 });
  (await backend.next()).text('Still here');
  await expect(chat.log).toContainText('Still here');
});

test('a double click on Stop does not send the draft', async ({ chat }) => {
  await chat.open();
  await chat.say('First');
  await chat.box.fill('Half a tho');
  await chat.button('Stop').dblclick({ delay: 60 });
  expect(await chat.box.inputValue()).toBe('Half a tho');
});

test('send() during a reply joins the back of the queue', async ({ chat, backend }) => {
  await browse(chat);
  const reply = await chat.say('First');
  await tap(chat, mug);
  await chat.element.evaluate((element) => element.send('From the page'));
  await expect(waiting(chat)).toHaveText([ADD_MUG, 'From the page']);
  reply.finish();
  expect(await drain(backend, 2)).toEqual([ADD_MUG, 'From the page']);
});

test('a message over the limit is refused and kept, and one at the limit goes', async ({ chat }) => {
  await chat.open();
  const refusal = chat.element.locator('.refusal');
  await chat.box.fill('a'.repeat(8001));
  await chat.box.press('Enter');
  await expect(refusal).toHaveText('That message is too long. The limit is 8,000 characters.');
  await expect(chat.box).toHaveValue('a'.repeat(8001));
  expect((await chat.say('b'.repeat(8000))).said).toBe('b'.repeat(8000));
  await expect(refusal).toHaveCount(0);
});

test('suggested replies show under the last reply only, and leave the draft alone', async ({ chat, backend }) => {
  await chat.open();
  const suggestions = chat.log.getByRole('group', { name: 'Suggestions' }).getByRole('button');
  const replies = ['Cheaper ones', 'In blue'];
  (await chat.say('Tents')).text('Here.').send({ type: 'data-suggestions', data: { replies } }).finish();
  await expect(suggestions).toHaveText(replies);
  await chat.box.fill('My draft');
  await chat.button('In blue').click();
  expect(await drain(backend, 1)).toEqual(['In blue']);
  await chat.idle();
  await expect(suggestions).toHaveCount(0);
  await expect(chat.box).toHaveValue('My draft');
});

test('uploads and dictation are off unless asked for', async ({ chat, page }) => {
  await page.addInitScript(standInForSpeech);
  await chat.open();
  await transfer(chat.box, 'paste', 'pasted.png');
  await expect(chat.button(/^(Attach|Dictate|Remove)/)).toHaveCount(0);
  expect((await chat.say('Hi')).body.messages[0].parts).toEqual([{ type: 'text', text: 'Hi' }]);
});

test.describe('with uploads', () => {
  test.beforeEach(({ chat }) => chat.open({ attributes: { uploads: '' } }));

  test('files attach by picker, paste and drop, can be removed, and go once', async ({ chat, page, backend }) => {
    const chooser = page.waitForEvent('filechooser');
    await chat.button('Attach a photo or PDF').click();
    await (await chooser).setFiles([file('sizes.pdf', 'application/pdf'), file('wrong.png', 'image/png')]);
    await chat.button(/^Remove.*wrong/).click();
    await transfer(chat.box, 'paste', 'pasted.png');
    await transfer(chat.log, 'drop', 'dropped.png');
    await expect(chat.button(/^Remove/)).toHaveText(['sizes.pdf', 'pasted.png', 'dropped.png']);
    await chat.box.fill('Like these');
    await chat.box.press('Enter');
    await expect(chat.box).toHaveValue('');
    expect((await backend.next()).finish().body.messages[0].parts).toEqual([
      { type: 'text', text: 'Like these' },
      part('sizes.pdf', 'application/pdf'),
      part('pasted.png', 'image/png'),
      part('dropped.png', 'image/png'),
    ]);
    await expect(chat.log).toContainText('sizes.pdf');
    await expect(chat.button(/^Remove/)).toHaveCount(0);
  });

  test('a file of another kind, too large or one too many is refused with the limits', async ({ chat }) => {
    const small = ['a', 'b', 'c', 'fourth'].map((name) => file(`${name}.png`, 'image/png'));
    const large = file('large.png', 'image/png', Buffer.alloc(4_000_001));
    for (const files of [[file('logo.svg', 'image/svg+xml')], [large], small]) {
      await chat.element.locator('[type=file]').setInputFiles(files);
      const refusal = new RegExp(`${files.at(-1).name}.* can’t be attached.*3.* images or PDFs of .*4.* MB`);
      await expect(chat.element.locator('.refusal')).toHaveText(refusal);
    }
    await expect(chat.button(/^Remove/)).toHaveText(['a.png', 'b.png', 'c.png']);
  });

  test('Enter while a file is still being read sends once it has been', async ({ chat, backend }) => {
    await chat.box.evaluate((box) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(['abc'], 'slow.png', { type: 'image/png' }));
      box.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, composed: true, clipboardData }));
      box.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, composed: true, key: 'Enter' }));
    });
    await expect(chat.log).toContainText('slow.png');
    expect((await backend.next()).body.messages[0].parts).toEqual([part('slow.png', 'image/png')]);
  });

  test('text pasted from an office program, which adds a picture of it, is not swallowed', async ({ chat }) => {
    expect(await transfer(chat.box, 'paste', 'image.png', 'Two tents')).toBe(true);
  });

  test('an attachment survives a change of heading, as the draft does', async ({ chat }) => {
    await transfer(chat.box, 'paste', 'kept.png');
    await chat.element.evaluate((element) => element.setAttribute('heading', 'Ask us'));
    await expect(chat.element.getByRole('heading', { name: 'Ask us' })).toBeVisible();
    expect(await chat.button(/^Remove/).allTextContents()).toEqual(['kept.png']);
  });
});

test.describe('with dictation', () => {
  async function listen(chat) {
    await chat.page.addInitScript(standInForSpeech);
    await chat.open({ attributes: { dictation: '' } });
    await chat.box.fill('I need');
    await chat.button('Dictate').click();
    await expect(chat.button('Dictate')).toHaveAttribute('aria-pressed', 'true');
  }

  test('speech joins the draft without sending it, and a refusal is explained', async ({ chat, page, backend }) => {
    await listen(chat);
    expect(await page.evaluate(() => window.microphone.lang)).toBe('en');
    await page.evaluate(() => window.microphone.report('result', { results: [[{ transcript: 'a tent' }]] }));
    await expect(chat.button('Dictate')).toHaveAttribute('aria-pressed', 'false');
    await chat.button('Dictate').click();
    await page.evaluate(() => window.microphone.report('error', { error: 'not-allowed' }));
    await expect(chat.element.locator('.refusal')).toContainText('Check that the microphone is allowed.');
    await expect(chat.box).toHaveValue('I need a tent');
    expect(backend.said).toEqual([]);
  });

  test('closing the chat turns the microphone off', async ({ chat, page }) => {
    await listen(chat);
    await chat.button('Close chat').click();
    await expect.poll(() => page.evaluate(() => Boolean(window.microphone))).toBe(false);
  });

  test('no microphone shows in a browser that cannot recognise speech', async ({ chat, page }) => {
    await page.addInitScript(() => delete window.SpeechRecognition && delete window.webkitSpeechRecognition);
    await chat.open({ attributes: { dictation: '' } });
    await expect(chat.button('Dictate')).toHaveCount(0);
  });
});

test.describe('an attachment that does not reach the next page', () => {
  const LOST = 'shoe.png wasn’t kept from the previous page';
  test.beforeEach(({ chat }) => chat.open({ attributes: { uploads: '' } }));
  const attach = (page, bytes) =>
    page.locator('input[type=file]').setInputFiles(file('shoe.png', 'image/png', 'x'.repeat(bytes)));

  test('is named above the draft, once', async ({ chat, page }) => {
    await attach(page, 10);
    await chat.box.fill('Like this');
    await page.reload();
    await expect(chat.element.locator('.footer')).toContainText(LOST);
    await expect(chat.box).toHaveValue('Like this');
    await page.reload();
    await chat.log.waitFor();
    await expect(chat.element.locator('.footer')).not.toContainText(LOST);
  });

  test('is named under its waiting message, which costs the conversation nothing', async ({ chat, page, backend }) => {
    backend.onStreamCall = (resume) => resume.text('Still writing');
    await chat.say('First');
    for (const text of ['Second', 'Third']) {
      await attach(page, 3_900_000);
      await chat.box.fill(text);
      await chat.box.press('Enter');
      await expect(waiting(chat).last()).toHaveText(text);
    }
    await expect(chat.log).not.toContainText(LOST);
    await page.reload();
    await expect(waiting(chat)).toHaveText(['Second', 'Third']);
    await expect(chat.log.locator('.waiting').first()).toContainText(LOST);
  });
});
