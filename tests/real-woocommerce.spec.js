// Journeys on a real WooCommerce shop, which must be given: see docs/testing.md.
import { randomUUID } from 'node:crypto';
import { expect, OWNER, say, test } from './dashboard/support.js';
import { WordPress } from './support/wordpress.js';

const { AISLE_TEST_SHOP: SHOP, AISLE_TEST_SHOP_ADMIN: ADMIN } = process.env;
const PLUGIN = 'aisle-chat/aisle-chat';
/** Cash on delivery puts an order on hold if it has a download. */
const STATUSES = { processing: 'Being prepared', 'on-hold': 'On hold' };
/** WP-Cron can stay locked for a minute. */
const CRON = { timeout: 150_000 };
const BUYER = {
  ...{ first_name: 'Test', last_name: 'Buyer', email: 'buyer@mail.example', phone: '01632 960000' },
  ...{ address_1: '12 Hidden Lane', city: 'London', postcode: 'SW1A 1AA', country: 'GB' },
};

test.use({ serving: { flags: SHOP ? ['--allow-host', new URL(SHOP).hostname] : [] }, actionTimeout: 60_000 });

test.beforeAll(() => SHOP || console.log('skipped: AISLE_TEST_SHOP names no real WooCommerce shop'));
test.beforeEach(() => test.skip(!SHOP));

async function addFromChat(shop, product) {
  const chat = shop.page.locator('aisle-chat');
  await chat.locator('.launcher').click();
  await say(shop.page, `Do you have ${product.name}?`);
  await chat.getByRole('button', { name: new RegExp(`^Add to cart.*${product.name}$`) }).first().click();
  await expect(chat.getByRole('group', { name: 'Your cart' })).toContainText(product.name);
  expect((await shop.api('GET', 'wc/store/v1/cart')).items).toMatchObject([{ id: product.id, quantity: 1 }]);
}

const catalogIsFromShop = (dashboard) =>
  expect.poll(async () => (await dashboard.api('GET', 'catalog')).source?.name, { intervals: [200] }).toContain('wc/store');

test('with a pasted tag, a shopper adds a product to the real cart', async ({ dashboard, server, browser }) => {
  const shop = new WordPress(SHOP, await browser.newPage());
  await dashboard.api('POST', 'catalog/import', { address: `${shop.home}?rest_route=/wc/store/v1/products` });
  await catalogIsFromShop(dashboard);
  await shop.page.context().grantPermissions(['local-network-access']);
  await shop.page.goto(shop.home);
  await shop.page.addScriptTag({ url: `${server.url}/api/aisle.js` });
  await addFromChat(shop, await shop.simpleProduct());
  await shop.page.close();
});

test('the plugin takes a new merchant to a first add, answers for orders, and leaves nothing behind', async ({
  dashboard,
  page,
  server,
  browser,
}, testInfo) => {
  test.skip(!ADMIN, 'AISLE_TEST_SHOP_ADMIN is not set');
  test.setTimeout(600_000);
  const visitor = async () => new WordPress(SHOP, await browser.newPage());
  const [admin, guest, customer] = [await visitor(), await visitor(), await visitor()];
  await admin.signIn(...ADMIN.split(/:(.*)/s, 2));
  await admin.removePlugin(PLUGIN);
  const product = await guest.simpleProduct();
  const { regular_price } = await admin.api('GET', `wc/v3/products/${product.id}`);
  const made = [];
  const make = async (route, fields) => {
    const thing = await admin.api('POST', route, fields);
    made.push(`${route}/${thing.id}`);
    return thing;
  };

  try {
    const start = Date.now();
    await test.step('from the one-time link to a first add', async () => {
      await page.goto(server.setupLink);
      await dashboard.field('Your name').fill(OWNER.name);
      await dashboard.field('Email').fill(OWNER.email);
      await dashboard.field('Password').fill(OWNER.password);
      await dashboard.button('Create account').click();
      await dashboard.sidebar.getByRole('link', { name: 'Install', exact: true }).click();
      const downloading = page.waitForEvent('download');
      await dashboard.button('Download the plugin').click();
      const download = await downloading;
      const file = testInfo.outputPath(download.suggestedFilename());
      await download.saveAs(file);
      await admin.uploadPlugin(file);
      await expect(admin.page.getByText('Aisle is connected')).toBeVisible();
      await catalogIsFromShop(dashboard);
      await guest.page.goto(guest.home);
      await addFromChat(guest, product);
    });
    console.log(`From the one-time link to a first add: ${((Date.now() - start) / 1000).toFixed(1)} s`);
    await expect(dashboard.card('WooCommerce plugin')).toContainText('Connected');

    const chat = guest.page.locator('aisle-chat');
    await test.step('the chat leads to the checkout, and is on it', async () => {
      const checkout = await chat.getByRole('link', { name: 'Go to checkout' }).getAttribute('href');
      await guest.page.goto(checkout);
      await expect(guest.page.locator('body.woocommerce-checkout')).toBeVisible();
      await expect(chat.getByRole('group', { name: 'Your cart' })).toBeVisible();
    });

    const { order_id } = await guest.checkOut(BUYER);
    made.push(`wc/v3/orders/${order_id}`);
    const order = await admin.api('GET', `wc/v3/orders/${order_id}`);
    await test.step('a guest looks up their order', async () => {
      await say(guest.page, 'Where is my order?');
      await chat.getByRole('textbox', { name: 'Order number' }).fill(order.number);
      await chat.getByRole('textbox', { name: 'Email address' }).fill('another@mail.example');
      await chat.getByRole('button', { name: 'Submit' }).click();
      await expect(chat.locator('.log')).toContainText('I found no order');
      await chat.locator('[type=email]').fill(BUYER.email.toUpperCase());
      await chat.getByRole('button', { name: 'Submit' }).click();
      await expect(chat.locator('.log')).toContainText(`Order #${order.number}: ${STATUSES[order.status]}`);
      await expect(chat.locator('.log')).toContainText(`1 × ${product.name}`);
      await expect(chat.locator('.log')).not.toContainText(BUYER.address_1);
      expect((await guest.request('POST', 'aisle-chat/v1/orders', { number: order.number })).status()).toBe(401);
    });

    await test.step('the order, its refund and its cancellation reach Insights', async () => {
      const totals = async () => (await dashboard.api('GET', 'insights')).totals;
      const revenue = admin.afterCron(async () => (await totals()).revenue[order.currency] ?? 0);
      await expect.poll(revenue, CRON).toBe(Math.round(order.total * 100));
      await admin.api('POST', `wc/v3/orders/${order.id}/refunds`, { amount: '1.50', api_refund: false });
      await expect.poll(revenue, CRON).toBe(Math.round(order.total * 100) - 150);
      await admin.api('POST', `wc/v3/orders/${order.id}`, { status: 'cancelled' });
      await expect.poll(revenue, CRON).toBe(0);
    });

    await test.step('a customer gets their own orders, by a token that is in no page', async () => {
      const [username, password] = [`aisle-${randomUUID().slice(0, 8)}`, randomUUID()];
      const { id } = await make('wc/v3/customers', { username, password, email: `${username}@mail.example` });
      const parcel = { tracking_provider: 'DHL', tracking_number: 'JD01' };
      const meta_data = [{ key: '_wc_shipment_tracking_items', value: [parcel] }];
      const line_items = [{ product_id: product.id, quantity: 2 }];
      const own = await make('wc/v3/orders', { customer_id: id, status: 'completed', line_items, meta_data });
      await customer.signIn(username, password);
      const ours = async (shop) => /<meta name="aisle-checkout".*?aisle_conversation/s.exec(await shop.homeHtml())[0];
      expect(await ours(customer)).toBe(await ours(guest));
      await customer.page.goto(customer.home);
      await customer.page.locator('aisle-chat .launcher').click();
      await say(customer.page, 'Where is my order?');
      const log = customer.page.locator('aisle-chat .log');
      await expect(log).toContainText(`Order #${own.number}: Shipped`);
      await expect(log).toContainText('DHL JD01');
      await expect(log).not.toContainText(`#${order.number}`);

      await customer.page.context().clearCookies({ name: /^wordpress/ });
      await customer.page.reload();
      await expect(log).toBeVisible();
      await expect(log).not.toContainText(own.number);
    });

    await test.step('a new price reaches the catalog', async () => {
      await admin.api('POST', `wc/v3/products/${product.id}`, { regular_price: String(Number(regular_price) + 3) });
      const { price } = (await guest.api('GET', `wc/store/v1/products/${product.id}`)).prices;
      const listed = async () => JSON.stringify(await dashboard.api('GET', `catalog/products/${product.id}`));
      await expect.poll(admin.afterCron(listed), CRON).toContain(`"amount":${price},`);
    });

    await test.step('removing it leaves nothing', async () => {
      const isOurs = ({ key }) => key.includes('aisle');
      const tags = async () => (await admin.api('GET', `wc/v3/orders/${order.id}`)).meta_data.filter(isOurs);
      expect(await tags()).toHaveLength(1);
      await admin.removePlugin(PLUGIN);
      expect(await tags()).toEqual([]);
      expect(await guest.homeHtml()).not.toContain('aisle.js');
      expect((await dashboard.api('GET', 'shops')).wordpress).toBeNull();
    });
  } finally {
    await admin.removePlugin(PLUGIN);
    await admin.api('POST', `wc/v3/products/${product.id}`, { regular_price });
    for (const route of made.reverse()) await admin.request('DELETE', `${route}?force=true`);
    for (const shop of [admin, guest, customer]) await shop.page.close();
  }
});
