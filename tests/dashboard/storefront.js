// A small Shopify shop on an origin of its own, for the dashboard to import, read and put the chat on.
import { listen } from '../support/shop.js';
import { inCents } from '../support/shopify.js';
import { test as base } from './support.js';

const photo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="#c9803a" d="M0 0h1v1H0z"/></svg>';
const TEAPOTS = [
  ['Clay Teapot', '39.00', true],
  ['Glass Teapot', '24.50', true],
  ['Iron Teapot', '80.00', false],
];

/** The shop's own cart, which the chat finds by `Shopify.routes`. */
function cart(lines) {
  const items = lines.map(({ id, quantity }) => {
    const [product_title, price] = TEAPOTS[id - 101];
    return { id, variant_id: id, product_title, quantity, final_line_price: price * 100 * quantity };
  });
  const total_price = items.reduce((sum, item) => sum + item.final_line_price, 0);
  return { currency: 'EUR', items, item_count: items.length, total_price };
}

export class Storefront {
  teapots = [...TEAPOTS];
  /** What is pasted into every page. */
  tag = '';
  /** The lines that were added to the cart. */
  added = [];
  /** Each answer waits for this. */
  gate = Promise.resolve();

  async start() {
    Object.assign(this, await listen((request, response) => this.#answer(request, response)));
    return this;
  }

  /** Keeps requests waiting, and returns what lets them through. */
  hold() {
    let release;
    this.gate = new Promise((resolve) => (release = resolve));
    return release;
  }

  async #answer(request, response) {
    await this.gate;
    const { pathname, searchParams } = new URL(request.url, this.url);
    if (request.method === 'POST') this.added.push(...(await new Response(request).json()).items);
    const page = (title, body) => [
      'text/html; charset=utf-8',
      `<!doctype html><html lang="en"><title>${title}</title><script>Shopify = { routes: { root: '/' } }</script>
      <main><h1>${title}</h1>${body}</main>${this.tag}`,
    ];
    const json = (value) => ['application/json', JSON.stringify(value)];
    const lines = cart(this.added.map(({ id, quantity }) => ({ id: Number(id), quantity })));
    const links = ['/policies/refund-policy', '/pages/about', '/pages/gone'].map((to) => `<a href="${to}">More</a>`);
    const [type, body] =
      {
        '/': page('Leaf and Kettle', `<p>Teapots from small workshops, packed by hand.</p>${links.join(' ')}`),
        '/policies/refund-policy': page('Refund policy', '<h2>Returns</h2><p>Send it back within 45 days.</p>'),
        '/pages/about': page('Our story', '<p>We began with one kettle and a market stall.</p>'),
        '/products.json': json({ products: Number(searchParams.get('page')) > 1 ? [] : this.#products() }),
        '/cart.js': json(lines),
        '/cart/add.js': json(lines),
        '/photo.svg': ['image/svg+xml', photo],
        ...Object.fromEntries(this.#products().map((it) => [`/products/${it.handle}.js`, json(inCents(it))])),
      }[pathname] ?? [];
    response.writeHead(type ? 200 : 404, { 'content-type': type ?? 'text/plain' }).end(body);
  }

  #products() {
    return this.teapots.map(([title, price, available], at) => ({
      id: at + 1,
      title,
      handle: `teapot-${at}`,
      product_type: 'Teapots',
      images: [{ src: `${this.url}/photo.svg` }],
      variants: [{ id: 101 + at, title: 'Default Title', price, available }],
    }));
  }
}

export const serving = { flags: ['--allow-host', '127.0.0.1'] };

export const test = base.extend({
  serving: [serving, { option: true }],
  storefront: async ({}, use) => {
    const storefront = await new Storefront().start();
    await use(storefront);
    storefront.close();
  },
});
