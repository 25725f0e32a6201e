// Makes the pictures in docs/images from the demo shop: the README's, as a shopper would get them, and the guide's.
import { chromium } from '@playwright/test';
import config from '../playwright.config.js';
import { photographGuide } from './screenshots-guide.js';
import { serve } from './support/server.js';

const FOLDER = new URL('../docs/images/', import.meta.url).pathname;
const PHONE = { viewport: { width: 390, height: 990 }, hasTouch: true, isMobile: true };

const [server, browser] = await Promise.all([serve(), chromium.launch(config.use.launchOptions)]);

async function converse(options, ...messages) {
  const page = await browser.newPage({ deviceScaleFactor: 2, ...options });
  await page.goto(`${server.url}/demo`);
  for (const text of messages) {
    await page.locator('aisle-chat').evaluate((chat, text) => {
      chat.send(text);
      return new Promise((resolve) => chat.addEventListener('aisle:reply', () => resolve(), { once: true }));
    }, text);
  }
  await page.waitForTimeout(800);
  await page
    .locator('.message')
    .last()
    .evaluate((reply) => reply.scrollIntoView());
  await page.locator('aisle-chat').evaluate((chat) => chat.shadowRoot.activeElement?.blur());
  await page.waitForTimeout(800);
  return page;
}

const shop = await converse(
  { viewport: { width: 1280, height: 840 }, deviceScaleFactor: 1.5 },
  'Rain jackets under $200',
);
await shop.screenshot({ path: `${FOLDER}shop.jpg`, quality: 88 });

const phones = [
  await converse(PHONE, 'tell me about the Kiln mug'),
  await converse({ ...PHONE, colorScheme: 'dark' }, 'Fixed gear bike under $400', 'compare the first two'),
  await converse(PHONE, 'Help me find something'),
];
const pictures = await Promise.all(phones.map(async (page) => (await page.screenshot()).toString('base64')));
const strip = await browser.newPage({ viewport: { width: 1280, height: 1046 }, deviceScaleFactor: 1.5 });
await strip.setContent(`<body style="margin:0;height:100vh;display:flex;justify-content:space-evenly;align-items:center;background:#efece4">
  ${pictures.map((png) => `<img width="390" style="border-radius:24px;box-shadow:0 6px 24px #0002" src="data:image/png;base64,${png}">`).join('')}`);
await strip.screenshot({ path: `${FOLDER}cards.jpg`, quality: 88 });

await photographGuide(browser, server, FOLDER);

await browser.close();
await server.stop();
