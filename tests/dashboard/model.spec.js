// Connecting a language model.
import { scriptedModel } from '../support/model.js';
import { expect, test } from './support.js';

test.use({ serving: { flags: ['--allow-host', '127.0.0.1'] } });

let model;
test.beforeAll(async () => (model = await scriptedModel()));
test.afterAll(() => model?.stop());

test('an owner picks a model from its provider, tests it, saves it and disconnects it', async ({ dashboard, page }) => {
  const [trial, key] = [dashboard.card('Try it'), 'sk-not-a-real-key-1234'];
  await dashboard.open('model');
  await dashboard.button('List the models').click();
  await expect(dashboard.field('API key')).toHaveAttribute('aria-invalid', 'true');

  await dashboard.field('Provider').selectOption({ label: 'Azure, or another OpenAI-compatible server' });
  await dashboard.field('Address').fill(model.url);
  await dashboard.field('API key').fill(key);
  await dashboard.button('List the models').click();
  await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption({ label: 'scripted' });

  model.script.push({ status: 401, text: `Incorrect API key: ${key}` });
  await dashboard.button('Test').click();
  await expect(trial).toContainText(/did not accept the key.*Incorrect API key: \[key\]/);

  const items = [{ product_id: 'glowworm-pocket-lantern', pitch: 'Lights a tent.' }];
  model.script.push({ text: 'Try this one.', calls: [['product_carousel', { items }]] });
  await dashboard.button('Test').click();
  await expect(trial).toContainText('It works.');
  await expect(trial.getByText('Lights a tent.')).toBeVisible();
  await dashboard.expectAccessible();

  await dashboard.button('Save').click();
  await expect(dashboard.main).toContainText('scripted answers shoppers.');
  await expect(dashboard.field('API key')).toHaveValue('');
  await expect(dashboard.main).toContainText('1234');

  await dashboard.button('Disconnect').click();
  await dashboard.button('Disconnect', dashboard.dialog).click();
  await expect(dashboard.main).toContainText('The built-in assistant answers shoppers');
});
