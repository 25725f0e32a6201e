// Living with the shop's styles, dialogs and keys.
import { CHAT, bubbles, talk } from '../support/keeping.js';
import { carousel, mug } from '../support/products.js';
import { PHONE, expect, test } from '../support/shop.js';

const panel = (page) => page.locator('aisle-chat .panel');
const topmostAt = (page, x, y) => page.evaluate(([x, y]) => document.elementFromPoint(x, y).localName, [x, y]);
const LAUNCHER = { x: 1204, y: 644, width: 56, height: 56 };

test("the page's styles change nothing inside", async ({ chat, page }) => {
  const css = `
    html.hostile { font-size: 62.5% }
    .hostile, .hostile * {
      color: red !important; font: italic 30px/3 serif !important; letter-spacing: 4px; text-transform: uppercase;
      text-align: right; white-space: nowrap; text-indent: 20px; cursor: wait; direction: rtl; box-sizing: content-box;
      margin: 9px; padding: 9px; opacity: .5; --_0: red; --_1: red;
    }
    .hostile body { visibility: hidden; pointer-events: none; user-select: none }
    .hostile :empty, .hostile div:empty { display: none !important }`;
  await chat.open({ css });
  await chat.show('product_carousel', carousel(mug));
  const looks = () =>
    panel(page).evaluate((panel) =>
      [panel, ...panel.querySelectorAll('.header *, .footer *, .bubble, [part~=card] *')].map((element) => {
        const style = getComputedStyle(element);
        const names = [
          'color',
          'font',
          'letterSpacing',
          'textTransform',
          'textAlign',
          'whiteSpace',
          'cursor',
          'direction',
          'visibility',
          'pointerEvents',
          'width',
        ];
        return names.map((name) => style[name]).join();
      }),
    );
  const [before, box] = [await looks(), await panel(page).boundingBox()];
  await page.evaluate(() => document.documentElement.classList.add('hostile'));
  expect(await looks()).toEqual(before);
  expect(await panel(page).boundingBox()).toEqual(box);
});

test('our styles and names stay out of the page', async ({ chat, page }) => {
  await page.addInitScript(() => (window.namesBefore = Object.keys(window)));
  await chat.open();
  const traces = await page.evaluate(() => ({
    sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
    attributes: [...document.documentElement.getAttributeNames(), ...document.body.getAttributeNames()],
    names: Object.keys(window).filter(
      (name) => !window.namesBefore.includes(name) && !/^(namesBefore|aisleEvents|__p)/.test(name),
    ),
  }));
  expect(traces).toEqual({ sheets: 1, attributes: ['lang'], names: [] });
});

test('a transform on the body leaves the launcher and the panel in the corner', async ({ chat, page }) => {
  await chat.visit({ css: 'body { transform: translateZ(0); height: 3000px }' });
  await page.evaluate(() => scrollTo(0, 500));
  expect(await chat.launcher.boundingBox()).toEqual(LAUNCHER);
  await chat.launcher.click();
  await chat.log.waitFor();
  expect(await panel(page).boundingBox()).toEqual({ x: 780, y: 20, width: 480, height: 680 });
  await chat.element.evaluate((element) => element.setAttribute('layout', 'inline'));
  expect((await panel(page).boundingBox()).width).toBe(1264);
});

test('the launcher stays under a consent screen and a dialog, unless its token says otherwise', async ({
  chat,
  page,
}) => {
  const css =
    'aside, dialog { position: fixed; inset: auto 0 0; width: auto; max-width: none; height: 600px; z-index: 999 }';
  await chat.visit({ body: `<aside>Cookies?</aside><dialog></dialog>${CHAT}`, css });
  expect(await topmostAt(page, 1230, 670)).toBe('aside');
  await chat.element.evaluate((element) => element.style.setProperty('--aisle-z-index', 1000));
  expect(await topmostAt(page, 1230, 670)).toBe('aisle-chat');
  await page.evaluate(() => document.querySelector('dialog').showModal());
  expect(await topmostAt(page, 1230, 670)).toBe('dialog');
});

test('tokens move the launcher aside for another corner widget', async ({ chat, page }) => {
  await chat.visit({ css: ':root { --aisle-offset-x: 100px; --aisle-offset-y: 90px }' });
  expect(await chat.launcher.boundingBox()).toEqual({ ...LAUNCHER, x: 1124, y: 574 });
  await chat.launcher.click();
  await expect(panel(page)).toBeInViewport({ ratio: 1 });
});

test("typing does not reach the page's hotkeys", async ({ chat, page }) => {
  const script = `window.heard = []; for (const type of ['keydown', 'keypress', 'keyup']) document.addEventListener(type, (event) => heard.push(event.key))`;
  await chat.open({ script });
  await page.keyboard.type('/s?');
  await expect(chat.box).toHaveValue('/s?');
  expect(await page.evaluate('heard')).toEqual([]);
});

test.describe('on a desktop', () => {
  test('the panel is a dialog that leaves the page usable', async ({ chat, page }) => {
    await chat.open();
    await expect(page.getByRole('dialog', { name: 'Shopping assistant' })).toBeVisible();
    await page.getByRole('link', { name: 'Elsewhere' }).click();
    await expect(page).toHaveURL(/elsewhere/);
  });

  test('Escape closes it and returns the focus, and closed it takes none', async ({ chat, page }) => {
    await chat.open();
    await page.keyboard.press('Escape');
    await expect(chat.launcher).toBeFocused();
    await page.keyboard.press('Tab');
    await expect(page.locator('aisle-chat :focus')).toHaveCount(0);
  });

  test("the focus returns to the shop's own button", async ({ chat, page }) => {
    const script = `document.querySelector('button').onclick = () => document.querySelector('aisle-chat').show()`;
    await chat.visit({
      body: '<button>Ask</button><aisle-chat endpoint="/chat" launcher="none"></aisle-chat>',
      script,
    });
    await expect(chat.launcher).toBeHidden();
    await chat.button('Ask').click();
    await chat.log.waitFor();
    await expect(chat.box).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(chat.button('Ask')).toBeFocused();
  });

  test('dismissing the file picker leaves the panel open', async ({ chat, page }) => {
    await chat.open({ attributes: { uploads: '' } });
    await page.locator('input[type=file]').dispatchEvent('cancel');
    await expect(chat.box).toBeVisible();
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);
  const isModal = (page) => panel(page).evaluate((panel) => panel.matches(':modal'));

  test('the panel is full screen and modal, with fields and targets of a usable size', async ({ chat, page }) => {
    await chat.open({ css: ':root { --aisle-font-size: 13px }' });
    expect(await panel(page).boundingBox()).toEqual({ x: 0, y: 0, ...PHONE.viewport });
    expect(await isModal(page)).toBe(true);
    await expect(chat.box).toHaveCSS('font-size', '16px');
    for (const target of [chat.box, ...['Send', 'Close chat', 'New conversation'].map((name) => chat.button(name))]) {
      const { width, height } = await target.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    }
    await page.keyboard.press('Escape');
    await expect(chat.launcher).toBeFocused();
    expect(await chat.events('close')).toHaveLength(1);
  });

  test('the composer stays above the keyboard', async ({ chat, page }) => {
    await chat.open();
    await page.evaluate(() => {
      Object.defineProperties(visualViewport, { height: { value: 400 }, offsetTop: { value: 100 } });
      visualViewport.dispatchEvent(new Event('resize'));
    });
    expect(await panel(page).boundingBox()).toEqual({ x: 0, y: 100, width: 390, height: 400 });
    const { y, height } = await chat.box.boundingBox();
    expect(y + height).toBeLessThan(500);
    await expect(chat.box).toBeFocused();
  });

  test('the controls keep out of the notch and the home bar', async ({ chat, page, context }) => {
    await (
      await context.newCDPSession(page)
    ).send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 50, bottom: 40 } });
    await chat.open();
    await expect(panel(page)).toHaveCSS('padding', '50px 0px 40px');
  });

  test('a window that grows turns it into a floating panel, with its messages', async ({ chat, page }) => {
    await chat.open();
    await talk(chat, 'Hello', 'Welcome in');
    await page.setViewportSize({ width: 1280, height: 720 });
    await expect.poll(() => isModal(page)).toBe(false);
    await expect.poll(() => panel(page).boundingBox()).toEqual({ x: 780, y: 20, width: 480, height: 680 });
    await expect(bubbles(chat)).toHaveText(['Hello']);
  });
});
