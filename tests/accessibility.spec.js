import AxeBuilder from '@axe-core/playwright';
import { addButton, box, card, coloursIn, embed, embedCard, reply, slide, tabTo } from './support/cards.js';
import { carousel, comparison, detail, jacket, lamp, mug, questions, tent } from './support/products.js';
import { expect, PHONE, test } from './support/shop.js';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const onSale = { product: jacket, variant_id: 'jacket-blue-s', pitch: 'On sale.', badge: 'Best value' };
const soldOut = { ...detail(jacket), variant_id: 'jacket-red-l' };

/** Legacy mode saves opening a blank tab for each run; the page has no frames that would need one. */
async function audit(page, state) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().include('aisle-chat, aisle-transcript');
    const { violations } = await axe.options({ runOnly: WCAG, resultTypes: ['violations'] }).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect.soft(found, `${state}, ${colorScheme}`).toEqual([]);
  }
}

// Tall enough for everything to be in view, since axe cannot judge the contrast of what is scrolled away.
for (const [device, options] of Object.entries({
  desktop: { viewport: { width: 1280, height: 3200 } },
  phone: { ...PHONE, viewport: { width: 390, height: 3200 } },
})) {
  test.describe(`on a ${device}, light and dark, axe finds nothing`, () => {
    const css = 'aisle-chat { --aisle-height: 3100px }';
    test.use(options);
    test.slow();

    test('in the launcher and the empty panel', async ({ chat, page }) => {
      await chat.visit({ attributes: { starters: 'Jackets|Gifts', 'privacy-url': '/privacy', uploads: '' } });
      await chat.launcher.waitFor();
      await audit(page, 'closed');
      await chat.launcher.click();
      await chat.button('Gifts').waitFor();
      await audit(page, 'empty');
    });

    test('in the product cards, a running reply and a waiting message', async ({ chat, page }) => {
      await chat.open({ css });
      (await chat.say('Show me'))
        .text('### Ideas\n\nSee **[our guide](/guide)**.\n\n| Size | Chest |\n|---|---|\n| S | 90 |')
        .card('product_carousel', { items: [onSale, { product: { ...mug, media: [] }, can_add_to_cart: false }] })
        .card('product_comparison', comparison(jacket, mug, lamp))
        .card('product_detail', soldOut)
        .call('product_detail')
        .call('web_search');
      await chat.log.getByText('Searching the web for you…').waitFor();
      await addButton(page).first().click();
      await chat.log.getByText('Waiting to be sent').waitFor();
      await audit(page, 'streaming');
    });

    test('in questions, the cart and a failure', async ({ chat, page, backend }) => {
      await chat.open({ css });
      await chat.useCart();
      (await chat.say('Help')).call('update_cart', { lines: [{ variant_id: 'mug-1', quantity: 2 }] }).finish();
      await chat.button('Confirm').waitFor();
      await audit(page, 'confirming');
      await chat.button('Confirm').click();
      (await backend.next()).call('clarifying_questions', questions).finish();
      await page.getByRole('radio', { name: 'City' }).check();
      await audit(page, 'asking');
      await chat.button('Submit').click();
      (await backend.next()).refuse(500);
      await chat.button('Retry').waitFor();
      await audit(page, 'failed');
    });

    test('in a transcript', async ({ chat, page }) => {
      const parts = [card('product_carousel', carousel(mug, lamp)), card('product_detail', detail(jacket))];
      await embed(chat, [reply(...parts)], { tag: 'aisle-transcript', width: 390 });
      await audit(page, 'transcript');
    });
  });
}

test.describe('by keyboard alone', () => {
  test('a shopper gets from the launcher to the cart', async ({ chat, page, backend, shop }) => {
    const { keyboard } = page;
    await chat.visit();
    await tabTo(chat.button('Open chat'));
    await chat.useCart();
    await keyboard.press('Enter');
    await keyboard.type('A jacket\n');
    (await backend.next()).call('clarifying_questions', questions).finish();

    await tabTo(page.getByRole('checkbox', { name: 'Warmth' }), 'Shift+Tab');
    await keyboard.press('Space');
    await tabTo(chat.button('Submit'));
    await keyboard.press('Enter');
    await expect(chat.box).toBeFocused();
    (await backend.next()).card('product_detail', detail(jacket)).finish();
    await chat.idle();

    await tabTo(page.getByRole('radio', { name: 'Red' }), 'Shift+Tab');
    await keyboard.press('ArrowRight');
    await expect(page.getByRole('radio', { name: 'Blue' })).toBeFocused();
    await keyboard.press('Tab');
    await keyboard.press('ArrowRight');
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    const add = await backend.next();
    expect(add.said).toBe('Please add Rain jacket (Blue / M) to my cart.');
    add.call('update_cart', { lines: [{ variant_id: 'jacket-blue-m', quantity: 1 }] }).finish();
    (await backend.next()).finish();
    await chat.idle();

    await expect(page.getByRole('group', { name: 'Your cart' })).toContainText('Item jacket-blue-m');
    await tabTo(page.getByRole('link', { name: 'Go to checkout' }));
    await keyboard.press('Enter');
    await expect(page).toHaveURL(`${shop.url}/checkout`);
  });

  test('"Add to cart" keeps the focus as it turns into "Added"', async ({ chat, page, backend }) => {
    const host = await embedCard(chat, 'product_carousel', carousel(mug));
    await tabTo(addButton(host));
    await page.keyboard.press('Enter');
    (await backend.next()).text('On its way.');
    await chat.log.getByText('On its way.').waitFor();
    await expect(chat.button('Added: Camp mug')).toBeFocused();
  });

  test('a drop-down keeps the focus while its choice changes the card', async ({ chat, page }) => {
    const size = (await embedCard(chat, 'product_carousel', carousel(jacket))).getByRole('combobox', { name: /^Size/ });
    await tabTo(size);
    for (const value of ['M', 'L (out of stock)']) {
      await page.keyboard.press('ArrowDown');
      await expect(size).toHaveValue(value);
    }
    await expect(size).toBeFocused();
  });

  async function expectRingAlongTop(focusable) {
    await tabTo(focusable);
    const { x, y, width } = await box(focusable);
    const edge = await coloursIn(focusable.page(), { x: x + width / 4, y: y - 5, width: 2, height: 10 });
    expect(edge, 'the accent colour').toContainEqual([0x1f, 0x4d, 0x3f]);
  }

  test('the gallery shows a focus ring', async ({ chat }) => {
    const host = await embedCard(chat, 'product_detail', detail(jacket));
    await expectRingAlongTop(host.locator('[part=gallery] [tabindex]'));
  });

  test("a product link's focus ring goes round its photo too", async ({ chat }) => {
    await expectRingAlongTop((await embedCard(chat, 'product_carousel', carousel(mug))).getByRole('link'));
  });

  test('the comparison shows a focus ring', async ({ chat }) => {
    const host = await embedCard(chat, 'product_comparison', comparison(mug, lamp));
    await expectRingAlongTop(host.locator('[part~=comparison]'));
  });
});

test.describe('a screen reader meets', () => {
  test('the panel as a dialog with named controls and messages', async ({ chat, page }) => {
    await chat.open();
    (await chat.say('Hello')).text('Hi there.').finish();
    await expect(page.getByRole('dialog')).toMatchAriaSnapshot(`
      - dialog "Shopping assistant":
        - heading "Shopping assistant" [level=2]
        - button "New conversation"
        - button "Close chat"
        - group "Conversation":
          - article "You":
            - paragraph: Hello
          - article "Assistant":
            - paragraph: Hi there.
        - textbox "Message"
        - button "Send"
    `);
  });

  test('a carousel as named slides whose controls name their product', async ({ chat }) => {
    const items = [onSale, { product: mug, can_add_to_cart: false }];
    const host = await embedCard(chat, 'product_carousel', { items });
    await expect(host.getByRole('article')).toMatchAriaSnapshot(`
      - group "2 products":
        - group "1 of 2":
          - link "Rain jacket Best value"
          - paragraph: Sale price $99.00 Regular price $120.00
          - paragraph: On sale.
          - 'combobox "Colour: Rain jacket"':
            - option "Red"
            - option "Blue" [selected]
          - 'combobox "Size: Rain jacket"'
          - 'button "Add to cart: Rain jacket"'
        - group "2 of 2":
          - link "Camp mug"
          - paragraph: $25.00
          - 'link "View product: Camp mug"'
    `);
  });

  test('a comparison as a table with headers both ways', async ({ chat }) => {
    const host = await embedCard(chat, 'product_comparison', comparison(mug, lamp));
    await expect(host.getByRole('table')).toMatchAriaSnapshot(`
      - table "Comparison of 2 products":
        - rowgroup:
          - row:
            - columnheader "Camp mug Top pick"
            - columnheader "Lantern"
        - rowgroup:
          - row:
            - rowheader "Price"
            - cell "$25.00"
            - cell "$25.00"
          - row:
            - rowheader "Our take"
            - 'cell "Assistant’s rating: 5 out of 5 stars Our view of Camp mug."'
            - 'cell "Assistant’s rating: 4 out of 5 stars Our view of Lantern."'
          - row:
            - rowheader "Weight"
            - cell "1 kg"
            - cell "2 kg"
          - row:
            - rowheader "Buy"
            - 'cell "Add to cart: Camp mug"'
            - 'cell "Add to cart: Lantern"'
    `);
  });

  test('a product detail as photos, a heading, benefits and groups of radios', async ({ chat }) => {
    const host = await embedCard(chat, 'product_detail', detail(jacket));
    await expect(host.getByRole('article')).toMatchAriaSnapshot(`
      - group "Photos of Rain jacket":
        - group "1 of 3":
          - img "Photo red"
        - group "2 of 3"
        - group "3 of 3"
        - button "Next photo"
      - heading "Rain jacket" [level=3]
      - paragraph: $120.00
      - paragraph: Made for wet commutes.
      - list:
        - listitem
        - listitem
        - listitem
      - 'group "Colour: Rain jacket"':
        - radio "Red" [checked]
        - radio "Blue"
      - 'group "Size: Rain jacket"':
        - radio "S" [checked]
        - radio "M"
        - radio "L (out of stock)"
      - 'button "Add to cart: Rain jacket"'
      - 'link "View product: Rain jacket"'
    `);
  });

  test('questions as a form with a group for each', async ({ chat, page }) => {
    await chat.open();
    (await chat.say('Help')).call('clarifying_questions', questions).finish();
    await expect(page.getByRole('form')).toMatchAriaSnapshot(`
      - form "2 quick questions":
        - group "Where will you wear it?":
          - radio "City"
          - radio "Trail"
          - textbox "Other"
        - group "What matters most? Choose any that apply":
          - checkbox "Weight"
          - checkbox "Warmth"
          - checkbox "Price"
          - textbox "Other"
        - button "Submit" [disabled]
        - button "Skip"
        - button "Close questions"
    `);
  });
});

test('with reduced motion nothing animates or glides', async ({ chat, page }) => {
  await chat.open();
  (await chat.say('Show me')).card('product_carousel', carousel(jacket, mug, lamp, tent)).call('web_search');
  await chat.log.getByText('Searching the web for you…').waitFor();
  const animations = () => chat.element.evaluate(({ shadowRoot }) => shadowRoot.getAnimations().length);
  expect(await animations()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(animations).toBe(0);
  const track = await slide(page, '1 of 4').locator('..').elementHandle();
  const scrolled = await chat.button('Next products').evaluate((next, row) => (next.click(), row.scrollLeft), track);
  expect(scrolled).toBeGreaterThan(200);
});
