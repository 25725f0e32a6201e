// The widget on the demo shop, answered by a scripted language model.
import { scriptedModel } from './support/model.js';
import { serveWith } from './support/server.js';
import { expect, test } from './support/shop.js';

let model, server;
test.beforeAll(async () => {
  model = await scriptedModel();
  server = await serveWith({ env: model.env });
});
test.afterAll(async () => {
  await server?.stop();
  model?.stop();
});

test('a model mends its call, survives a cut, and puts its suggestion in the cart', async ({ page, chat }) => {
  const carousel = (id) => ({ calls: [['product_carousel', { items: [{ product_id: id, pitch: 'Lights a tent.' }] }]] });
  model.script.push({ text: 'Let me look ', isCut: true });
  await page.goto(`${server.url}/demo`);
  await chat.launcher.click();
  await chat.box.fill('I need a light');
  await chat.box.press('Enter');
  await chat.button('Retry').waitFor();

  model.script.push(carousel('magic-lamp'), carousel('glowworm-pocket-lantern'), { text: 'This one is **small**.' });
  await chat.button('Retry').click();
  await expect(chat.log.locator('.markdown strong')).toHaveText('small');
  await expect(page.getByRole('group', { name: /^\d+ products?$/ })).toHaveCount(1);
  await expect(chat.log).not.toContainText(/Let me look|magic-lamp/);
  await chat.idle();

  const shown = JSON.parse(model.requests.at(-1).messages.at(-1).content).shown[0].variants[0];
  const requests = model.requests.length;
  await chat.log.getByRole('button', { name: /^Add to cart/ }).click();
  await expect(page.getByRole('group', { name: 'Your cart' })).toContainText(shown.price);
  await expect(page.locator('[data-cart-count]')).toHaveText('1');
  await chat.idle();
  expect(model.requests).toHaveLength(requests);
});

test('a carousel shows its first product while the model writes the next, and none if the call fails', async ({ page, chat }) => {
  const [lantern, jacket] = ['glowworm-pocket-lantern', 'squall-rain-jacket'].map((id) => ({ product_id: id, pitch: `For ${id}.` }));
  const carousels = page.getByRole('group', { name: /^\d+ products?$/ });
  let finish;
  const until = new Promise((resolve) => (finish = resolve));
  model.script.push(
    { text: 'Here.', calls: [['product_carousel', `{"items":[${JSON.stringify(lantern)},{"product`]], until },
    { text: 'And now.', calls: [['product_carousel', { items: [jacket] }]] },
  );
  await page.goto(`${server.url}/demo`);
  await chat.launcher.click();
  await chat.box.fill('I need a light');
  await chat.box.press('Enter');
  await expect(carousels).toContainText(lantern.pitch);
  finish();
  await expect(chat.log).toContainText(jacket.pitch);
  await expect(carousels).toHaveCount(1);
});
