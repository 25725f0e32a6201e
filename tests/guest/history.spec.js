// On a phone the open chat is a step in the browser's history.
import { talk } from '../support/keeping.js';
import { PHONE, expect, test } from '../support/shop.js';

const back = (page) => page.evaluate(() => history.back());
const hasEntry = (page) => page.evaluate(() => Boolean(history.state?.aisle));

test.describe('on a phone', () => {
  test.use(PHONE);
  test.beforeEach(async ({ chat, page, shop }) => {
    shop.setPage();
    await page.goto(`${shop.url}/before`);
    await chat.open({ script: `history.replaceState({ router: 7, ...history.state }, '')` });
  });

  test('Back closes the chat and keeps the page, and Back again leaves', async ({ chat, page, shop }) => {
    expect(await page.evaluate(() => history.state.router)).toBe(7);
    await back(page);
    await expect(chat.launcher).toBeVisible();
    await expect(page).toHaveURL(shop.url);
    await back(page);
    await expect(page).toHaveURL(/before/);
  });

  test('closing by the button leaves no step behind, however often it is opened', async ({ chat, page }) => {
    for (let round = 0; round < 3; round++) {
      await chat.button('Close chat').tap();
      await chat.launcher.tap();
    }
    await chat.button('Close chat').tap();
    await expect.poll(() => hasEntry(page)).toBe(false);
    await back(page);
    await expect(page).toHaveURL(/before/);
  });

  test('opened again before the history has caught up, it stays open and Back still closes it', async ({ chat, page }) => {
    await chat.element.evaluate(async (element) => {
      element.shadowRoot.querySelector('.close').click();
      element.show();
      await new Promise((resolve) => addEventListener('popstate', resolve));
    });
    await expect(chat.box).toBeVisible();
    await back(page);
    await expect(chat.launcher).toBeVisible();
  });

  test('Back from a link in the chat returns to the chat', async ({ chat, page }) => {
    (await chat.say('Hello')).text('[The mug](/products/mug)').finish();
    await chat.idle();
    await page.getByRole('link', { name: 'The mug' }).tap();
    await expect(page).toHaveURL(/mug/);
    await expect(chat.launcher).toBeVisible();
    await page.goBack();
    await expect(chat.log).toContainText('The mug');
  });

  test('a page that closes the chat and then navigates gets where it was going', async ({ chat, page }) => {
    await talk(chat, 'Hello', 'Welcome in');
    await chat.element.evaluate((element) => {
      element.close();
      location.href = '/checkout';
    });
    await expect(page).toHaveURL(/checkout/);
  });
});

test('on a desktop the history is left alone', async ({ chat, page }) => {
  await chat.open();
  expect(await page.evaluate(() => history.state)).toBeNull();
});
