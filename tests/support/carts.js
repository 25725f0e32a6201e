// Steps shared by the tests of the shops' carts.
import { carousel, product, usd } from './products.js';

export const [MUG, JACKET, LANTERN] = ['40000000000001', '40000000000002', '40000000000003'];

export const cartCard = (chat) => chat.page.getByRole('group', { name: 'Your cart', exact: true });
export const held = (store) => Object.fromEntries(store.cart);
export const quantities = ({ lines }) => lines.map((line) => [line.variant_id, line.quantity]);
export const asLines = (lines) => ({ lines: lines.map(([variant_id, quantity]) => ({ variant_id, quantity })) });

/** A product with one variant, at $25.00. */
export const item = (id, title = 'Item', handle = 'item') =>
  product(handle, title, { variants: [{ id, title: 'Default', price: usd(2500) }] });

export async function open(chat, Platform, options) {
  const store = new Platform(chat.shop, options);
  await chat.open(store.page);
  return store;
}

/** The cart call as the follow-up reports it. */
export async function outcome(chat) {
  const followUp = await chat.backend.next();
  followUp.text('Done.').finish();
  await chat.idle();
  return followUp.calls.at(-1);
}

/** Taps the first "Add to cart", and has the assistant call the cart for it. */
export async function tapShown(chat) {
  await chat
    .button(/^Add to cart/)
    .first()
    .press('Enter');
  const request = await chat.backend.next();
  request.call('update_cart', asLines([[request.body.messages.at(-1).parts[1].data.variant_id, 1]])).finish();
}

/** The same, on a new card. */
export async function tap(chat, id) {
  await chat.show('product_carousel', carousel(item(id)));
  await tapShown(chat);
}

/** Has the assistant propose `[id, quantity]` lines, which the shopper confirms. With none, it reads the cart. */
export async function propose(chat, ...lines) {
  (await chat.say('My cart, please')).call('update_cart', asLines(lines)).finish();
  if (lines.length) await chat.button('Confirm').click();
}

export async function update(chat, ...lines) {
  await propose(chat, ...lines);
  return outcome(chat);
}
