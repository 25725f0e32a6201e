// A stand-in for a Shopify storefront: the Ajax cart and products, section rendering, the standard actions and two themes.
import { StandIn, inPage } from './stand-in.js';

export const gid = (id) => `gid://shopify/ProductVariant/${id}`;

const DAWN = `<a id="cart-icon-bubble" href="/cart">Cart</a>
  <cart-drawer class="is-empty"><div class="drawer__inner">Your cart is empty</div></cart-drawer>`;
const THEMES = { dawn: DAWN, horizon: '<cart-icon>0</cart-icon>', other: '' };

function storefront({ root, currency, theme, actions }) {
  window.Shopify = { routes: { root }, currency: { active: currency, rate: '1.0' } };
  if (theme === 'dawn') {
    window.published = [];
    window.publish = async (name, { cartData }) => void window.published.push([name, cartData.item_count]);
  }
  const showCount = (count) => (document.querySelector('cart-icon').textContent = count);
  if (theme === 'horizon' && !actions)
    document.addEventListener('cart:update', (event) => showCount(event.detail.data.itemCount ?? 0));
  if (theme === 'horizon' && actions) {
    document.addEventListener('shopify:cart:lines-update', (event) =>
      event.promise.then(
        ({ cart }) => showCount(cart.totalQuantity),
        () => {},
      ),
    );
  }
  if (!actions) return;
  window.Shopify.actions = {
    getCart: async () => ({ cart: { totalQuantity: (await (await fetch(`${root}cart.js`)).json()).item_count } }),
    async updateCart(payload) {
      const request = {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(payload),
      };
      const promise = fetch('/api/graphql.json', request).then((response) => response.json());
      document.dispatchEvent(Object.assign(new Event('shopify:cart:lines-update'), { promise }));
      const result = await promise;
      if (theme === 'other') location.reload();
      return result;
    },
  };
}

export class Shopify extends StandIn {
  /** Prices are in hundredths, whatever the currency. The cart holds a second line of one as "123 engraved". */
  variants = {
    40000000000001: { handle: 'mug', title: 'Camp mug', price: 2500, stock: 50 },
    40000000000002: { handle: 'jacket', title: 'Rain jacket - Red / M', price: 12000, stock: 2 },
    40000000000003: { handle: 'lantern', title: 'Lantern', price: 4000, stock: 0 },
  };
  /** Taken off the total. */
  cartDiscount = 0;

  constructor(shop, { root = '/', currency = 'USD', theme = 'other', actions = false } = {}) {
    super();
    this.currency = currency;
    /** What to open the chat with. */
    this.page = {
      body: `${THEMES[theme]}<aisle-chat endpoint="/chat"></aisle-chat>`,
      script: inPage(storefront, { root, currency, theme, actions }),
    };
    Object.assign(shop.routes, {
      [`${root}cart.js`]: this.reader(() => [200, this.#cart(), { 'content-type': 'text/javascript; charset=utf-8' }]),
      [`${root}cart/add.js`]: this.writer((body) => this.#addByAjax(body)),
      [`${root}cart/change.js`]: this.writer((body) => this.#change(body)),
      [`${root}products/kettle`]: (_, response) => this.answer(response, 404, 'Not found'),
      [`${root}cart`]: (request, response) =>
        this.answer(response, ...this.#section(new URL(request.url, shop.url).searchParams.get('section_id'))),
      '/api/graphql.json': this.writer((body) => [200, this.#addByAction(body)]),
    });
    for (const handle of ['mug', 'jacket', 'lantern', 'kettle'])
      shop.routes[`${root}products/${handle}.js`] = (_, response) => this.#product(handle, response);
  }

  async #product(handle, response) {
    this.lookups.push(handle);
    if (await this.onLookup(response)) return;
    const variants = Object.entries(this.variants)
      .filter(([, variant]) => variant.handle === handle)
      .map(([id, { title, price, regular = null, stock, backorders = false }]) => ({
        id: Number(id),
        title,
        price,
        compare_at_price: regular,
        available: stock > 0 || backorders,
        inventory_management: 'shopify',
        inventory_quantity: stock,
      }));
    this.answer(response, ...(variants.length ? [200, { handle, variants }] : [404, '']));
  }

  #change({ id: key, quantity }) {
    const line = [...this.cart.keys()].find((line) => `key:${line}` === key);
    if (!line) return [400, { status: 'bad_request', message: 'no valid id or line parameter' }];
    const { stock } = this.variants[parseInt(line)];
    this.setLine(line, Math.min(quantity, stock));
    if (quantity <= stock) return [200, this.#cart()];
    return [422, { status: 422, message: 'The maximum quantity of this item is already in your cart.' }];
  }

  #cart() {
    const items = [...this.cart].map(([line, quantity]) => {
      const id = parseInt(line);
      const { title, price, discount = 0 } = this.variants[id];
      const final_price = price - discount;
      return {
        id,
        key: `key:${line}`,
        variant_id: id,
        quantity,
        title,
        price,
        final_price,
        final_line_price: final_price * quantity,
        image: `/photos/${id}.svg`,
      };
    });
    const total_price = items.reduce((sum, item) => sum + item.final_line_price, 0) - this.cartDiscount;
    return { items, item_count: this.count, total_price, currency: this.currency };
  }

  /** Adds as many as there are, and says why if that is not all. */
  #add(id, quantity) {
    const { title, stock } = this.variants[id];
    const held = this.cart.get(id) ?? 0;
    const added = Math.min(quantity, stock - held);
    if (added) this.cart.set(id, held + added);
    if (!stock) return `The product '${title}' is already sold out.`;
    if (!added) return 'The maximum quantity of this item is already in your cart.';
    if (added < quantity) return `Only ${added} items were added to your cart due to availability.`;
  }

  #addByAjax({ items }) {
    for (const { id, quantity } of items) {
      const description = this.variants[id] ? this.#add(Number(id), quantity) : 'Cannot find variant';
      if (description) return [422, { status: 422, message: 'Cart Error', description }];
    }
    return [200, { items: this.#cart().items.filter((item) => items.some(({ id }) => Number(id) === item.id)) }];
  }

  #addByAction({ lines }) {
    const id = (line) => Number(line.merchandiseId.replace(gid(''), ''));
    const unknown = lines.find((line) => !this.variants[id(line)]);
    if (unknown) {
      const message = `The merchandise with id ${gid(id(unknown))} does not exist.`;
      return { cart: { totalQuantity: this.count }, userErrors: [{ code: 'INVALID', message }] };
    }
    const warnings = lines
      .map((line) => this.#add(id(line), line.quantity))
      .filter(Boolean)
      .map((message) => ({ message }));
    return { cart: { totalQuantity: this.count }, ...(warnings.length && { warnings }) };
  }

  #section(id) {
    const content = {
      'cart-icon-bubble': `Cart<div class="cart-count-bubble"><span>${this.count}</span></div>`,
      'cart-drawer': `<cart-drawer><div class="drawer__inner">${this.#cart().items.map((item) => item.title)}</div></cart-drawer>`,
    }[id];
    return content ? [200, `<div id="shopify-section-${id}" class="shopify-section">${content}</div>`] : [404, ''];
  }
}

/** A product of `/products.json` as `/products/HANDLE.js` gives it. */
export function inCents(product) {
  const cents = (price) => (price ? Math.round(price * 100) : null);
  const variants = product.variants.map((variant) => ({
    ...variant,
    price: cents(variant.price),
    compare_at_price: cents(variant.compare_at_price),
  }));
  return { ...product, variants };
}
