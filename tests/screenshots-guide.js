// Follows docs/getting-started.md in a browser, and takes its pictures on the way.
import { Dashboard, expect, OWNER, say } from './dashboard/support.js';
import { demoStorefront } from './support/demo-storefront.js';
import { serve } from './support/server.js';

/** Replaces this run's loopback addresses with those that the guide uses. It runs in the page. */
function showAddresses(replacements) {
  const replace = (text) => replacements.reduce((text, [from, to]) => text.replaceAll(from, to), text);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = replace(texts.currentNode.data);
  for (const input of document.querySelectorAll('input:is([type=text], [type=url])')) {
    input.value = replace(input.value);
  }
}

export async function photographGuide(browser, demo, folder) {
  const [server, storefront] = await Promise.all([serve('--allow-host', '127.0.0.1'), demoStorefront(demo)]);
  const context = await browser.newContext({
    viewport: { width: 1200, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
  });
  const page = await context.newPage();
  const dashboard = new Dashboard(page, server);
  const go = (name) => dashboard.sidebar.getByRole('link', { name, exact: true }).click();
  const step = async (name) => {
    await go('Overview');
    await dashboard.main.getByRole('link', { name, exact: true }).click();
  };
  const photograph = async (name, shown = page) => {
    await expect(shown.locator('.toast, .skeleton')).toHaveCount(0, { timeout: 30_000 });
    await shown.mouse.move(0, 0);
    await shown.evaluate(() => scrollTo(0, 0));
    await shown.waitForTimeout(800);
    await shown.evaluate(showAddresses, [
      [storefront.url, 'https://shop.example'],
      [server.url, 'https://chat.shop.example'],
    ]);
    await shown.screenshot({ path: `${folder}guide-${name}.jpg`, quality: 78 });
  };

  try {
    await page.goto(server.setupLink);
    await dashboard.field('Your name').fill(OWNER.name);
    await dashboard.field('Email').fill(OWNER.email);
    await dashboard.field('Password').fill(OWNER.password);
    await dashboard.button('Create account').click();
    await dashboard.card('Set up your assistant').waitFor();
    await photograph('overview');

    await step('Import');
    await dashboard.field('The shop’s address').fill(storefront.url);
    await dashboard.button('Import').click();
    await page.getByText('works with your Shopify cart').waitFor();
    await photograph('catalog');

    await step('Read the pages');
    await dashboard.button('Read the pages').click();
    await dashboard.card('All pages').getByRole('row').nth(1).waitFor();

    await step('Try it');
    await say(page, 'What is your returns policy?');
    await page.locator('aisle-chat blockquote').first().waitFor();
    await photograph('playground');

    await step('Get the tag');
    await dashboard.button('Copy: Script tag').click();
    await dashboard.toast.waitFor();
    storefront.tag = await page.evaluate(() => navigator.clipboard.readText());
    await photograph('install');

    const shopper = await context.newPage();
    await shopper.goto(storefront.url);
    await shopper.locator('[part~=launcher]').click();
    await say(shopper, 'Show me mugs');
    await shopper.locator('[part~=carousel]').waitFor();
    await photograph('chat', shopper);
    await shopper.locator('[part~=add-to-cart]').first().click();
    await shopper.locator('[part~=checkout]').waitFor();
    await shopper.close();

    await go('Conversations');
    await dashboard.main.getByRole('link', { name: 'Show me mugs' }).click();
    await page.locator('aisle-transcript [part~=carousel]').waitFor();
  } finally {
    await context.close();
    storefront.close();
    await server.stop();
  }
}
