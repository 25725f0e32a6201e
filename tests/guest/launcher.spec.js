// The launcher and the panel among the bars, drawers and headers that themes pin to the screen.
import { CHAT } from '../support/keeping.js';
import { PHONE, expect, test } from '../support/shop.js';

const BAR = 'position: fixed; inset: auto 0 0; height: 70px; display: flex; justify-content: end; background: #eee';
const bottomOf = async (chat) => chat.launcher.boundingBox().then(({ y, height }) => y + height);
const topOf = async (locator) => (await locator.boundingBox()).y;
const homeOf = (page) => page.viewportSize().height - 20;

async function expectJustAbove(chat, locator) {
  await expect.poll(async () => (await topOf(locator)) - (await bottomOf(chat))).toBeCloseTo(12, 0);
}

test.describe('on a phone', () => {
  test.use(PHONE);

  for (const layer of [5, 9999]) {
    test(`it stands above a bottom bar at z-index ${layer}, and both take a tap`, async ({ chat, page }) => {
      await chat.visit({ body: `<nav><button>Basket</button></nav>${CHAT}`, css: `nav { ${BAR}; z-index: ${layer} }` });
      await expectJustAbove(chat, page.locator('nav'));
      await chat.button('Basket').tap();
      await chat.launcher.tap();
      await chat.log.waitFor();
    });
  }

  test('it makes way for an "Add to cart" that slides in on scrolling, and goes back', async ({ chat, page }) => {
    await chat.visit({
      body: `<nav><button>Add to cart</button></nav>${CHAT}`,
      css: `main { height: 3000px } nav { ${BAR}; translate: 0 100%; transition: 0.4s } .shown { translate: 0 }`,
      script: `onscroll = () => document.querySelector('nav').classList.toggle('shown', scrollY > 300)`,
    });
    expect(await bottomOf(chat)).toBe(homeOf(page));
    await page.evaluate(() => scrollTo(0, 600));
    await expect.poll(() => bottomOf(chat)).toBe(page.viewportSize().height - 70 - 12);
    await page.evaluate(() => scrollTo(0, 0));
    await expect.poll(() => bottomOf(chat)).toBe(homeOf(page));
  });

  test('it clears a sticky bar that rests on another, also on the left', async ({ chat, page }) => {
    await chat.visit({
      body: '<aside>Buy</aside><nav></nav><aisle-chat endpoint="/chat" launcher="left"></aisle-chat>',
      css: `main { height: 3000px } nav { ${BAR} } aside { position: sticky; bottom: 70px; height: 60px }`,
    });
    await expectJustAbove(chat, page.locator('aside'));
  });
});

test('it leaves a drawer’s "Check out" and total free', async ({ chat, page }) => {
  await chat.visit({
    body: `<aside hidden><div><footer><p>Total $20</p><button>Check out</button></footer></div></aside>${CHAT}`,
    css: `aside { position: fixed; inset: 0; z-index: 50 } button { width: 100%; height: 50px }
      aside div { position: absolute; inset: 0 0 0 auto; width: 400px; display: grid; align-content: end }`,
  });
  await chat.launcher.waitFor();
  await page.locator('aside').evaluate((drawer) => (drawer.hidden = false));
  await expectJustAbove(chat, page.locator('footer'));
});

test('it stands above another widget’s button, even in a shadow root', async ({ chat, page }) => {
  await chat.visit();
  await chat.launcher.waitFor();
  await page.evaluate(() => {
    const button = Object.assign(document.createElement('button'), { textContent: 'Top' });
    button.style.cssText = 'position: fixed; right: 24px; bottom: 24px; width: 40px; height: 40px';
    document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).append(button);
  });
  await expectJustAbove(chat, chat.button('Top'));
});

test('it stays put over content that scrolls, also in a page that is one fixed layer', async ({ chat, page }) => {
  const script = `document.querySelector('main').append(...Array.from({ length: 40 }, () => document.createElement('button')))`;
  const buttons = 'button { display: block; width: 100%; height: 50px }';
  for (const css of [buttons, `${buttons} main { position: fixed; inset: 0; overflow: auto }`]) {
    await chat.visit({ css, script });
    expect(await bottomOf(chat)).toBe(homeOf(page));
  }
});

test('the open panel is above the theme’s header', async ({ chat }) => {
  const css = 'header { position: fixed; inset: 0 0 auto; height: 200px; z-index: 999999 }';
  await chat.open({ body: `<header></header>${CHAT}`, css });
  await chat.button('Close chat').click();
  await expect(chat.launcher).toBeVisible();
});
