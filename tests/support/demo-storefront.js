// The demo shop on an origin of its own, as a merchant's Shopify shop: it lists its products, and has no chat until a
// tag is pasted into it.
import { listen } from './shop.js';
import { inCents } from './shopify.js';

const asShopifyProduct = ({ product, description, product_type, vendor, tags }) => ({
  id: product.id,
  handle: product.id,
  title: product.title,
  body_html: description,
  product_type,
  vendor,
  tags,
  images: product.media.map(({ url }) => ({ src: url })),
  options: product.variants[0].options?.map(({ name }) => ({ name })),
  variants: product.variants.map(({ id, title, price, list_price, options = [], media, availability }) => ({
    id,
    title,
    price: price.amount / 100,
    compare_at_price: list_price && list_price.amount / 100,
    available: availability?.available,
    featured_image: media?.[0] && { src: media[0].url },
    ...Object.fromEntries(options.map(({ label }, at) => [`option${at + 1}`, label])),
  })),
});

/** `demo` is a running server, whose pages and cart the storefront passes on. Set the result's `tag` to paste one. */
export async function demoStorefront(demo) {
  const api = await demo.owner();
  const { products } = await api('GET', 'catalog/products?limit=100');
  const storefront = await listen(async (request, response) => {
    const { pathname, search, searchParams } = new URL(request.url, storefront.url);
    const send = (status, type, text) =>
      response.writeHead(status, { 'content-type': type }).end(text.replaceAll(demo.url, storefront.url));
    const sendJson = (value) => send(200, 'application/json', JSON.stringify(value));

    if (pathname === '/cart.js') return sendJson({ currency: 'USD' });
    if (pathname === '/products.json') {
      return sendJson({ products: Number(searchParams.get('page')) > 1 ? [] : products.map(asShopifyProduct) });
    }
    const listed = products.find(({ product }) => pathname === `/products/${product.id}.js`);
    if (listed) return sendJson(inCents(asShopifyProduct(listed)));
    const answer = await fetch(demo.url + pathname + search, {
      method: request.method,
      headers: { 'content-type': 'application/json' },
      body: request.method === 'POST' ? await new Response(request).text() : undefined,
    });
    const text = (await answer.text()).replace(/<script async.*?<\/script>/s, storefront.tag ?? '');
    send(answer.status, answer.headers.get('content-type') ?? 'text/plain', text);
  });
  return storefront;
}
