import { readFileSync } from 'node:fs';
import {
  box,
  call,
  card,
  embed,
  embedCard,
  expectWithin,
  priceIn,
  reply,
  slide,
  swipe,
  text,
} from './support/cards.js';
import { carousel, comparison, detail, jacket, lamp, mug, questions, tent } from './support/products.js';
import { expect, PHONE, test } from './support/shop.js';

const LANGUAGES = ['en', 'fr', 'de', 'es', 'it', 'pt', 'nl', 'pl', 'ja', 'zh', 'ar', 'he'];

const fluent = (language) => readFileSync(new URL(`../locales/${language}/widget.ftl`, import.meta.url), 'utf8');
const label = (language, id) => new RegExp(`^${id} = (.+)$`, 'm').exec(fluent(language))[1];
const speak = (host, lang) => host.evaluate((element, lang) => void (element.lang = lang), lang);
const four = carousel(jacket, mug, lamp, tent);

test('all twelve languages name the controls and describe the roles', async ({ chat }) => {
  const host = await embedCard(chat, 'product_carousel', four);
  for (const language of LANGUAGES) {
    await speak(host, language);
    await expect(host.getByRole('button', { name: label(language, 'add-to-cart') })).toHaveCount(4);
    await expect(chat.button(label(language, 'next-products'))).toBeVisible();
    await expect(host.locator('[part=carousel]')).toHaveAttribute('aria-roledescription', label(language, 'carousel'));
    await expect(chat.box).toHaveAccessibleName(label(language, 'message'));
    // Screen readers pick their voice by this.
    expect(await chat.box.evaluate((element, tag) => element.matches(`:lang(${tag})`), language)).toBe(true);
  }
});

test("in Japanese nothing seen or spoken is English but the catalog's and the assistant's words", async ({ chat }) => {
  const parts = [
    card('product_carousel', four),
    card('product_comparison', comparison(jacket, mug)),
    card('product_detail', { ...detail(jacket), variant_id: 'jacket-blue-s' }),
    card('product_detail', { ...detail(jacket), variant_id: 'jacket-red-l' }),
    call('clarifying_questions', questions),
  ];
  const host = await embed(chat, [reply(...parts)], { lang: 'ja' });
  const strings = await host.evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('*')].flatMap((element) => [
      ...['aria-label', 'aria-roledescription', 'placeholder', 'alt', 'title'].map((name) =>
        element.getAttribute(name),
      ),
      ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ]),
  );
  const words = (text) => text.match(/[A-Za-z]{3,}/g) ?? [];
  const given = new Set(
    words(JSON.stringify(parts, (_, value) => (value?.constructor === Object ? Object.values(value) : value))),
  );
  expect(words(strings.join(' '))).toContain('Lantern');
  expect(words(strings.join(' ')).filter((word) => !given.has(word))).toEqual([]);
});

test("counts take each language's plural forms", async ({ chat }) => {
  const rows = [1, 2, 5, 22].map((count) => card('product_carousel', carousel(...Array(count).fill(mug))));
  const host = await embed(chat, [reply(...rows)]);
  const names = () => host.locator('[part=carousel]').evaluateAll((all) => all.map((row) => row.ariaLabel));
  await speak(host, 'pl');
  await expect.poll(names).toEqual(['1 produkt', '2 produkty', '5 produktów', '22 produkty']);
  await speak(host, 'ar');
  const withNumber = (noun) => expect.stringMatching(new RegExp(`^\\p{Nd}+ ${noun}$`, 'u'));
  await expect.poll(names).toEqual(['منتج واحد', 'منتجان', withNumber('منتجات'), withNumber('منتجًا')]);
});

for (const lang of ['fr-CA', 'FR_ca']) {
  test(`${lang} finds French with Canadian prices, and downloads no other language`, async ({ chat, shop }) => {
    await chat.open({ attributes: { lang }, lang: 'de' });
    await chat.show('product_carousel', carousel(mug));
    await expect(chat.box).toHaveAccessibleName(label('fr', 'message'));
    await expect(chat.button(new RegExp(`^${label('fr', 'add-to-cart')}`))).toBeVisible();
    await expect(priceIn(chat.log)).toHaveText('25,00 $ US');
    expect(shop.fetched.flatMap((path) => /\w+\.ftl$/.exec(path) ?? [])).toEqual(['fr.ftl']);
  });
}

test('Latin American Spanish writes prices with a decimal point', async ({ chat }) => {
  const host = await embedCard(chat, 'product_carousel', carousel(mug), { lang: 'es-419' });
  expect(await priceIn(host).textContent()).toContain('25.00');
});

test.describe('in an Italian browser', () => {
  test.use({ locale: 'it-IT' });

  test("the language is the element's, else the page's, else the browser's", async ({ chat }) => {
    for (const [own, page, spoken] of [
      ['nl', 'de', 'nl'],
      ['sv', 'de', 'de'],
      ['', 'sv', 'it'],
    ]) {
      await chat.visit({ attributes: { lang: own }, lang: page });
      await expect(chat.launcher).toHaveAccessibleName(label(spoken, 'open-chat'));
    }
  });
});

test.describe('in a Swedish browser', () => {
  test.use({ locale: 'sv-SE' });

  test('the widget speaks English', async ({ chat }) => {
    await chat.open({ lang: 'sv' });
    await expect(chat.button('New conversation')).toBeVisible();
  });
});

test.describe('right to left', () => {
  test('the cards, the composer and the arrows are mirrored', async ({ chat }) => {
    const host = await embed(chat, [reply(card('product_carousel', four), card('product_detail', detail(mug)))], {
      lang: 'ar',
    });
    const expectLeftOf = async (one, other) => expect((await box(one)).left).toBeLessThan((await box(other)).left);
    const row = host.locator('[part=carousel]');
    const cards = row.locator('[part~=card]');
    const [previous, next] = ['previous-products', 'next-products'].map((id) => chat.button(label('ar', id)));
    await expectLeftOf(cards.nth(1), cards.first());
    await expectLeftOf(host.getByRole('heading', { name: 'Camp mug' }), host.getByRole('img', { name: 'Photo mug' }));
    await expectLeftOf(chat.button(label('ar', 'send')), chat.box);
    await expect(next.locator('svg')).toHaveCSS('scale', '-1 1');
    await next.click();
    await expectWithin(cards.last(), row);
    await expect(previous).toBeEnabled();
    await expectLeftOf(next, previous);
    await previous.click();
    await expectWithin(cards.first(), row);
  });

  test("each message takes its own direction, whatever the panel's", async ({ chat }) => {
    const sentences = [
      ['Is it warm?', 'ltr'],
      ['כן, מאוד.', 'rtl'],
      ['هل هو خفيف؟', 'rtl'],
      ['Yes, very.', 'ltr'],
    ];
    const messages = sentences.map(([sentence], index) => ({
      id: `m${index}`,
      role: index % 2 ? 'assistant' : 'user',
      parts: [text(sentence)],
    }));
    for (const lang of ['en', 'ar']) {
      const host = await embed(chat, messages, { lang });
      for (const [sentence, way] of sentences) await expect(host.getByText(sentence)).toHaveCSS('direction', way);
    }
  });

  test('a quotation runs its own way, whatever the reply around it', async ({ chat }) => {
    const host = await embed(chat, [reply(text('The page says:\n\n> **مدة الإرجاع** *!*'))]);
    const [words, mark] = [await box(host.locator('blockquote strong')), await box(host.locator('blockquote em'))];
    expect(mark.right).toBeLessThanOrEqual(words.left);
  });

  test.describe('on a phone', () => {
    test.use(PHONE);

    test('a swipe to the right brings the next photo', async ({ chat }) => {
      const host = await embedCard(chat, 'product_detail', detail(jacket), { lang: 'ar', width: 390 });
      const gallery = slide(host, 'صور Rain jacket');
      await swipe(gallery, 1);
      await expectWithin(gallery.getByRole('img', { name: 'Photo hood' }), gallery);
      await expect(gallery.locator('.dots > *').nth(1)).toHaveAttribute('data-current');
    });
  });
});

test('a reply is marked with its own language, and the labels around it with the panel’s', async ({ chat }) => {
  await chat.open({ lang: 'fr' });
  const reply = (await chat.say('Hello')).text('Here is a mug.').card('product_carousel', carousel(mug));
  reply.send({ type: 'data-suggestions', data: { replies: ['Show more'] } });
  reply.send({ type: 'message-metadata', messageMetadata: { language: 'en' } }).finish();
  await expect(chat.log.locator('.markdown:lang(en)')).toHaveText('Here is a mug.');
  await expect(chat.log.locator('button:lang(en)')).toHaveText(['Show more']);
  await expect(chat.announcer.locator(':lang(en)')).toHaveText(['Here is a mug.']);
  await expect(chat.announcer.locator(':lang(fr)')).toHaveText([/1\sproduit/]);
});

test('an override that needs more of Fluent is reported, and the usual label shows', async ({ chat }) => {
  await chat.open();
  await chat.element.evaluate((element) => (element.strings = '-shop = Ada\nheading = Ask { -shop }'));
  await expect.poll(() => chat.events('error')).toMatchObject([{ message: expect.stringContaining('heading') }]);
  await expect(chat.element.getByRole('heading')).toHaveText('Shopping assistant');
});
