// The documented feed, from a backend that is not Aisle's.
import { questions } from './support/products.js';
import { expect, test } from './support/shop.js';

const fromPerson = (number, text) => ({
  type: 'message',
  number,
  message: { id: `m${number}`, role: 'assistant', metadata: { person: 'Support' }, parts: [{ type: 'text', text }] },
});

test('a person’s messages wait for the reply under way, show once, and set questions aside', async ({ page, chat }) => {
  const [events, asked] = [[], []];
  // It ignores `after`, and ends each stream at once.
  await page.route(/\/events\b/, (route) => {
    const request = route.request();
    if (request.method() === 'POST') return route.fulfill({ status: 204 });
    asked.push(new URL(request.url()).searchParams.get('after'));
    const body = [...events, { type: 'status', state: 'taken', name: 'Support' }].map((event) => `data: ${JSON.stringify(event)}\n\n`);
    return route.fulfill({ contentType: 'text/event-stream', body: body.join('') });
  });
  await chat.open();
  await expect(chat.button('Talk to a person')).toHaveCount(0);
  const reply = (await chat.say('Help')).text('One moment.').send({ type: 'data-hand_over', data: {}, transient: true });
  events.push(fromPerson(1, 'Hello'), fromPerson(2, 'How can I help?'));
  await expect.poll(() => asked).not.toEqual([]);
  await expect(page.getByText('You’re chatting with Support').last()).toBeVisible();
  await expect(chat.log.getByRole('article')).toHaveText(['Help', 'One moment.']);

  reply.call('clarifying_questions', questions).finish();
  await expect.poll(() => asked.filter((after) => after === '2').length).toBeGreaterThan(1);
  await expect(chat.log.getByRole('article', { name: 'Support' })).toHaveText(['Hello', 'How can I help?']);
  await expect(chat.log.getByRole('radio')).toHaveCount(0);
  expect((await chat.say('My parcel')).finish().calls).toMatchObject([{ state: 'output-available' }]);
});
