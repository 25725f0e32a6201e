import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/shop.js';

test('with `ratings`, the latest reply is rated by keyboard, and the page is told', async ({ chat, page }) => {
  const [good, bad] = [chat.button('Helpful'), chat.button('Not helpful')];
  await chat.open();
  (await chat.say('Hello')).text('Hi.').finish();
  await expect.poll(() => chat.events('reply')).toHaveLength(1);
  await expect(good).toHaveCount(0);
  await chat.element.evaluate((element) => element.setAttribute('ratings', ''));

  await good.press('Enter');
  await expect(good).toHaveAttribute('aria-pressed', 'true');
  await bad.press('Space');
  await expect(bad).toHaveAttribute('aria-pressed', 'true');
  await expect(good).toHaveAttribute('aria-pressed', 'false');
  await expect(bad).toBeFocused();
  expect((await new AxeBuilder({ page }).include('aisle-chat').analyze()).violations).toEqual([]);
  await bad.click();
  const [{ message }] = await chat.events('reply');
  const told = (rating) => ({ conversation_id: expect.any(String), message_id: message.id, rating });
  await expect.poll(() => chat.events('rating')).toEqual(['good', 'bad', 'none'].map(told));

  await good.click();
  await expect(good).toHaveAttribute('aria-pressed', 'true');
  const next = await chat.say('And then?');
  await expect(good).toHaveCount(0);
  next.text('More.').finish();
  await expect(good).toHaveAttribute('aria-pressed', 'false');
});
