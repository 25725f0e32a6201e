import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';
import { scriptedModel } from '../support/model.js';
import { serveWith } from '../support/server.js';
import { listen } from '../support/shop.js';
import { Dashboard, expect, say, test } from './support.js';

test.use({ serving: { flags: ['--allow-host', '127.0.0.1'] } });

const TOKEN = 'orders-token-5f2c9a71';
const tab = (page, name) => page.locator('.tabs').getByRole('link', { name });

async function connect(dashboard, name, address, credential) {
  await dashboard.button('New connection').click();
  await dashboard.field('Name', dashboard.dialog).fill(name);
  await dashboard.field('Address').fill(address);
  if (credential) await dashboard.field('Credential').fill(credential);
  else await dashboard.field('Authentication').selectOption('None');
  await dashboard.button('Save', dashboard.dialog).click();
  await expect(dashboard.dialog).toHaveCount(0);
}

test('an HTTP tool goes from a draft, through its test panel, to an agent', async ({ dashboard, page }) => {
  const api = await listen((request, response) => {
    const order = { status: 'shipped', eta: { date: '2027-03-04' }, margin: 0.41, path: request.url };
    response.end(JSON.stringify({ ...order, echo: request.headers.authorization }));
  });
  await dashboard.open('tools');
  await page.getByRole('link', { name: 'New tool' }).click();
  await connect(dashboard, 'Orders', api.url, TOKEN);
  await dashboard.field('Path').fill('/orders/{number}');
  await dashboard.field('Name').fill('Order status');
  await expect(dashboard.field('Slug')).toHaveValue('order_status');
  await dashboard.button('Create the draft').click();
  await expect(dashboard.field('Description')).toHaveAccessibleDescription(/This cannot be empty/);
  await dashboard.field('Description').fill('Where an order is.');
  await dashboard.expectAccessible();
  await dashboard.button('Create the draft').click();
  await expect(dashboard.heading).toHaveText('Order status');

  await dashboard.button('Add a parameter').click();
  const parameter = dashboard.card('Parameters').getByRole('listitem').nth(1);
  await dashboard.field('Name', parameter).fill('customer');
  await dashboard.field('Filled by', parameter).selectOption('The signed-in customer');
  await dashboard.field('Output schema').fill('{ nope');
  await tab(page, 'Description').click();
  await dashboard.button('Save').click();
  await expect(dashboard.field('Output schema')).toBeFocused();
  await expect(dashboard.field('Output schema')).toHaveValue('{ nope');
  await dashboard.field('Output schema').clear();
  await dashboard.button('Save').click();
  await expect(dashboard.button('Save')).toBeDisabled();
  await dashboard.expectAccessible();

  await tab(page, 'Test').click();
  await dashboard.field('number').fill('1042');
  await dashboard.field('sub').fill('c7');
  await dashboard.button('Run the test').click();
  const [raw, seen] = ['Raw answer', 'What the model sees'].map((name) => page.getByRole('group', { name }));
  await expect(raw).toContainText('/orders/1042?customer=c7');
  await expect(dashboard.card('Answer')).toContainText(/Worked.*HTTP 200.*ms/);
  await expect(seen).not.toContainText('shipped');
  await dashboard.field('status').check();
  await dashboard.field('eta.date').check();
  await dashboard.button('Save and run the test').click();
  await expect(seen).toContainText(/shipped/);
  await expect(seen).not.toContainText('margin');
  await expect(dashboard.main).not.toContainText(TOKEN);
  await dashboard.expectAccessible();
  api.close();
  await dashboard.button('Run the test').click();
  await expect(dashboard.card('Answer')).toContainText('Failed');
  await tab(page, 'Recent calls').click();
  await expect(dashboard.main.locator('tbody tr')).toContainText(['Failed', 'Worked', 'Worked']);
  await dashboard.expectAccessible();
  await dashboard.button('Publish').click();
  await expect(dashboard.button('Publish')).toBeDisabled();

  const [agent] = await dashboard.api('GET', 'agents');
  await dashboard.open(`agents/${agent.id}?tab=capabilities`);
  await dashboard.field('Order status').check();
  await dashboard.field(/This agent’s description/).fill('Only for parcels.');
  await dashboard.button('Save').click();
  await expect(dashboard.toast).toContainText('saved');
  await dashboard.open('tools');
  await page.getByRole('row', { name: /Order status.*HTTP.*Published.*Active on 1 agent/ }).click();
  await tab(page, 'Used by').click();
  await expect(page.getByRole('link', { name: 'Shopping assistant' })).toHaveAttribute('href', new RegExp(agent.id));
  await dashboard.choose('Actions: Order status', 'Delete');
  await dashboard.button('Delete', dashboard.dialog).click();
  await expect(dashboard.dialog).toContainText('live version uses this tool');
  await page.keyboard.press('Escape');
  await dashboard.choose('Actions: Order status', 'Deactivate');
  await expect(page.locator('.page-heading')).toContainText('Deactivated');
});

test("a script's records show in the widget's carousel, and the list can be searched and filtered", async ({
  dashboard,
  page,
}) => {
  await dashboard.open('tools/new');
  await dashboard.field('Data source').check();
  await dashboard.button('Generate the tools').click();
  await expect(dashboard.toast).toContainText('4 drafts added');

  await page.getByRole('link', { name: 'New tool' }).click();
  await dashboard.field('Script').check();
  await dashboard.field('JavaScript').fill('return [');
  await dashboard.field('Name').fill('Rewards');
  await dashboard.field('Description').fill('What points can buy.');
  await dashboard.button('Create the draft').click();
  await expect(dashboard.field('JavaScript')).toHaveAttribute('aria-invalid', 'true');
  await dashboard.field('JavaScript').fill('return { items: [{ name: "Enamel mug", price: 12.5 }] };');
  await dashboard.button('Create the draft').click();
  await dashboard.field('Show its records as cards').check();
  for (const [role, value] of [['Records', 'items[]'], ['Title', 'name'], ['Price', 'price'], [/^Currency/, 'EUR']]) {
    await dashboard.field(role).fill(value);
  }
  await tab(page, 'Test').click();
  await dashboard.button('Save and run the test').click();
  await expect(page.locator('aisle-transcript').getByText('€12.50')).toBeVisible();

  await dashboard.open('tools');
  const rows = dashboard.card('Custom tools').locator('tbody tr');
  await expect(dashboard.card('Custom tools')).toContainText('Total: 5 · Published: 0 · Drafts: 5');
  await dashboard.field('Kind').selectOption('Data source');
  await expect(rows).toHaveCount(4);
  await dashboard.field('Kind').selectOption('All kinds');
  await dashboard.field('Search custom tools').fill('points');
  await expect(rows).toContainText(['Rewards']);
  await expect(rows).toHaveCount(1);
  await dashboard.expectAccessible();
  await dashboard.field('Status').selectOption('Published');
  await expect(page).toHaveURL(/published/);
  await page.reload();
  await expect(dashboard.main).toContainText('No tool matches');
});

test("an MCP tool is picked from its server's list", async ({ dashboard, page }) => {
  const server = await listen(async (request, response) => {
    const mcp = new McpServer({ name: 'warehouse', version: '1' });
    const about = { description: 'Units in the warehouse.', inputSchema: { sku: z.string() } };
    mcp.registerTool('stock_level', { ...about, annotations: { readOnlyHint: true } }, ({ sku }) => ({
      content: [{ type: 'text', text: JSON.stringify({ sku, units: 17 }) }],
    }));
    mcp.registerTool('open_hours', { description: 'When it opens.' }, () => ({ content: [] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcp.connect(transport);
    await transport.handleRequest(request, response);
  });
  await dashboard.open('tools/new');
  await dashboard.field('MCP').check();
  await connect(dashboard, 'Warehouse', `${server.url}/mcp`);
  await dashboard.field('stock_level').check();
  await expect(dashboard.field('Description')).toHaveValue('Units in the warehouse.');
  await dashboard.button('Create the draft').click();
  await expect(dashboard.card('Parameters')).toContainText('sku');
  await dashboard.field('Filled by').selectOption('The signed-in customer');
  await dashboard.field('Visible fields').fill('units');
  await dashboard.field('open_hours').check();
  await dashboard.field('stock_level').check();
  await expect(dashboard.field('Claim of the token')).toHaveValue('sub');
  await expect(dashboard.field('Visible fields')).toHaveValue('units');
  await dashboard.button('Discard changes').click();
  await tab(page, 'Test').click();
  await dashboard.field('sku').fill('MUG-1');
  await dashboard.button('Run the test').click();
  await expect(page.getByRole('group', { name: 'Raw answer' })).toContainText('"units": 17');
  server.close();
});

test('a secret shows only its last characters, and the customer key shows once', async ({ dashboard, page }) => {
  await dashboard.open('tools/connections');
  await connect(dashboard, 'Orders', 'http://127.0.0.1:9/', TOKEN);
  await dashboard.button('New secret').click();
  await dashboard.field('Name', dashboard.dialog).fill('tracking');
  await dashboard.field('Value', dashboard.dialog).fill('track-0123456789-wxyz');
  await dashboard.button('Save', dashboard.dialog).click();
  await expect(dashboard.card('Secrets')).toContainText('••••wxyz');
  await dashboard.button('Make the key').click();
  const key = await page.getByRole('group', { name: 'Customer key' }).textContent();
  await dashboard.button('Add a constant').click();
  await dashboard.field('Name').fill('region');
  await dashboard.field('Value').fill('eu');
  await dashboard.button('Save', dashboard.card('Constants')).click();
  await expect.poll(() => dashboard.api('GET', 'settings/constants')).toEqual({ values: { region: 'eu' } });
  await dashboard.expectAccessible();
  await page.reload();
  await expect(dashboard.card('Customer key')).toContainText(`••••${key.slice(-4)}`);
  for (const secret of [key, TOKEN, '0123456789']) await expect(dashboard.main).not.toContainText(secret);
});

test('the playground uses a draft as a sample customer, and calls it without a message', async ({ page }) => {
  const model = await scriptedModel([{ calls: [['my_points', {}]] }, { text: 'You have 120 points.' }]);
  const server = await serveWith({ env: model.env });
  const dashboard = new Dashboard(page, server);
  const tool = await dashboard.api('POST', 'custom-tools', {
    name: 'My points',
    slug: 'my_points',
    description: "The customer's loyalty points.",
    config: { kind: 'script', code: 'return { of: input.id, points: 120 };' },
    parameters: [{ name: 'id', source: { from: 'customer', claim: 'sub' } }],
    visible_fields: ['*'],
    allows_direct_call: true,
    timeout_ms: 60_000,
  });
  const [agent] = await dashboard.api('GET', 'agents');
  await dashboard.api('PUT', `agents/${agent.id}/versions/${agent.live.id}`, { custom_tools: [{ id: tool.id }] });
  await dashboard.open('playground');
  await dashboard.button('Call My points').click();
  await dashboard.button('Call').click();
  await expect(dashboard.dialog).toContainText('needs a signed-in customer');
  await dashboard.button('Close').click();

  await dashboard.button('Sample customer').click();
  await dashboard.field(/claims/).fill('{ "sub": "c7" }');
  await dashboard.button('Save').click();
  await dashboard.button('Call My points').click();
  await dashboard.button('Call').click();
  await expect(dashboard.dialog.getByRole('group', { name: 'Result' })).toContainText('"of": "c7"');
  await dashboard.expectAccessible();
  await page.reload();
  await say(page, 'How many points do I have?');
  await expect(page.locator('aisle-chat .log')).toContainText('You have 120 points.');
  await expect(page.locator('.calls')).toContainText('my_points');
  await server.stop();
  model.stop();
});
