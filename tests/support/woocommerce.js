// A stand-in for a WooCommerce shop: the Store API's cart and products, and the block and classic mini-carts.
// It answers as WooCommerce 11 does.
import { StandIn, inPage } from './stand-in.js';

/** `settings` is where the page names its checkout: "plugin", "wcSettings", "interactivity", "classic" or "nowhere". */
function storefront({ home, root, hasLink, settings, currency }) {
  const make = (tag, fields) => document.head.append(Object.assign(document.createElement(tag), fields));
  const checkoutUrl = `${location.origin}${home}pay/`;
  document.body.classList.add('woocommerce-js');
  if (hasLink) make('link', { rel: 'https://api.w.org/', href: location.origin + root });
  window.woocommerce_params = { wc_ajax_url: `${home}?wc-ajax=%%endpoint%%` };
  const refresh = async () =>
    (document.querySelector('.mini-cart').textContent = await (await fetch('/mini-cart')).text());
  if (settings === 'classic') {
    window.wc_add_to_cart_params = { cart_url: `${location.origin}${home}basket/` };
    // All that jQuery's `on` comes to, for a native event.
    return document.body.addEventListener('wc_fragment_refresh', refresh);
  }
  if (settings === 'plugin') make('meta', { name: 'aisle-checkout', content: checkoutUrl });
  if (settings === 'wcSettings')
    window.wcSettings = { currency: { code: currency }, storePages: { checkout: { permalink: checkoutUrl } } };
  document.addEventListener('wc-blocks_added_to_cart', (event) => event.detail.preserveCartData || refresh());
}

const INTERACTIVITY = (checkoutUrl) =>
  `<script type="application/json" id="wp-script-module-data-@wordpress/interactivity">
  ${JSON.stringify({ config: { 'woocommerce/mini-cart': { checkoutUrl } } })}</script>`;

const slugOf = (name) => name.toLowerCase().replace(/\W+/g, '-');
const refuse = (status, code, message) => [status, { code: `woocommerce_rest_${code}`, message, data: { status } }];

export class WooCommerce extends StandIn {
  /**
   * Names are HTML, and prices have the shop's own number of decimals. An empty attribute is "Any", and `terms` has
   * its names and slugs. The cart holds such a variation as "44 Large".
   */
  products = {
    11: { name: 'Camp mug', price: 2500, stock: 50 },
    22: { name: 'Rain jacket', price: 12000, stock: 2, variation: { Colour: 'Red &amp; black', Size: 'M' } },
    33: { name: 'Lantern', price: 4000, stock: 0 },
    44: {
      name: 'Cap',
      price: 1500,
      stock: 9,
      variation: { Colour: 'Red', Size: '' },
      terms: { Large: 'large', '7" - wide': 'widest' },
    },
  };
  coupon = 0;
  delivery = 395;
  /** The shopper's rate. Prices are shown with it. */
  tax = 0;
  hasOwnMiniCart = false;
  nonce = 'n1';
  /** Set it to have reads hand out an old nonce, as a cache in front of the shop would. */
  cachedNonce;

  /** `root` is the REST root as the page's link gives it. */
  constructor(shop, options = {}) {
    super();
    const { home = '/', root = `${home}wp-json/`, hasLink = true, settings = 'wcSettings' } = options;
    const { currency = 'USD', decimals = 2 } = options;
    const checkoutUrl = `${shop.url}${home}pay/`;
    this.url = shop.url;
    this.currency = { currency_code: currency, currency_minor_unit: decimals };
    /** What to open the chat with. */
    this.page = {
      body: `${settings === 'interactivity' ? INTERACTIVITY(checkoutUrl) : ''}
        <span class="mini-cart">0</span><aisle-chat endpoint="/chat"></aisle-chat>`,
      script: inPage(storefront, { home, root, hasLink, settings, currency }),
    };
    shop.routes['/mini-cart'] = (request, response) => response.end(String(this.count));

    const write = (change) =>
      this.writer((body, { nonce }) => [...(this.#refuseNonce(nonce) ?? change(body)), { nonce: this.nonce }]);
    const routes = {
      '/wc/store/v1/cart': this.reader(() => [200, this.#cart(), { nonce: this.cachedNonce ?? this.nonce }]),
      '/wc/store/v1/cart/add-item': write((body) => this.#add(body)),
      '/wc/store/v1/cart/update-item': write(({ key, quantity }) => this.#change(key, quantity, 1)),
      '/wc/store/v1/cart/remove-item': write(({ key }) => this.#change(key, 0, 0)),
      '/wc/store/v1/products': (request, response) => this.#list(request, response),
      '/wc/store/v1/products/44': (_, response) => this.answer(response, 200, { id: 44, parent: 4 }),
      '/wc/store/v1/products/4': (_, response) => {
        const terms = Object.entries(this.products[44].terms).map(([name, slug]) => ({ name, slug }));
        this.answer(response, 200, { id: 4, attributes: [{ name: 'Size', terms }] });
      },
    };
    const { pathname } = new URL(root, shop.url);
    for (const [route, handler] of Object.entries(routes)) shop.routes[pathname + route.slice(1)] = handler;
    const byQuery = (request, response) => {
      const query = new URL(request.url, shop.url).searchParams;
      if (query.has('rest_route')) return routes[query.get('rest_route')](request, response);
      if (!query.has('wc-ajax')) return shop.sendPage(response);
      const miniCart = `<a href="/basket/" class="button"></a><a href="${checkoutUrl}" class="button checkout wc-forward">`;
      this.answer(response, 200, { fragments: { 'div.widget_shopping_cart_content': this.hasOwnMiniCart ? '' : miniCart } });
    };
    shop.routes[home] = shop.routes[`${home}index.php`] = byQuery;
  }

  #describe(id, tax) {
    const { name, price, regular = price, variation = {} } = this.products[id];
    const fixed = Object.entries(variation).filter(([, value]) => value);
    const query = new URLSearchParams(fixed.map(([name, value]) => [`attribute_pa_${slugOf(name)}`, slugOf(value)]));
    const shown = (amount) => String(Math.round(amount * (1 + tax)));
    return {
      id: Number(id),
      name,
      permalink: `${this.url}/product/${id}/${query.size ? '?' : ''}${query}`,
      images: [{ src: `/photos/${id}.svg`, thumbnail: `/photos/${id}-small.svg` }],
      prices: { price: shown(price), regular_price: shown(regular), ...this.currency },
      variation: fixed.map((pair) => pair.join(': ')).join(', '),
    };
  }

  async #list(request, response) {
    const query = new URL(request.url, this.url).searchParams;
    this.lookups.push(query);
    if (await this.onLookup(response)) return;
    const isListed = (id) => this.products[id] && !!this.products[id].variation === (query.get('type') === 'variation');
    const listing = (id) => {
      const { stock, backorders = false } = this.products[id];
      // Under wp-json/ the shopper's session is not loaded.
      const described = this.#describe(id, query.has('rest_route') ? this.tax : 0);
      const is_on_backorder = backorders && !stock;
      return { ...described, is_purchasable: true, is_in_stock: stock > 0 || backorders, is_on_backorder };
    };
    this.answer(response, 200, query.get('include').split(',').filter(isListed).map(listing));
  }

  #cart() {
    const items = [...this.cart].map(([line, quantity]) => {
      const id = parseInt(line);
      const { stock, variation = {} } = this.products[id];
      const chosen = String(line).slice(3).replace('"', '&#8243;').replace(' - ', ' &#8211; ');
      return {
        ...this.#describe(id, this.tax),
        key: `key-${line}`,
        quantity,
        show_backorder_badge: quantity > stock,
        variation: Object.entries(variation).map(([attribute, value]) => ({
          raw_attribute: `attribute_pa_${slugOf(attribute)}`,
          attribute,
          value: value || chosen,
        })),
      };
    });
    const net = items.reduce((sum, item) => sum + this.products[item.id].price * item.quantity, 0);
    const amounts = {
      total_items: net,
      total_items_tax: net * this.tax,
      total_discount: this.coupon,
      total_discount_tax: this.coupon * this.tax,
      total_price: (net - this.coupon) * (1 + this.tax) + this.delivery,
    };
    const totals = Object.fromEntries(Object.entries(amounts).map(([name, sum]) => [name, String(Math.round(sum))]));
    return { items, items_count: this.count, totals: { ...totals, ...this.currency }, errors: [] };
  }

  #refuseNonce(nonce) {
    if (!nonce) return refuse(401, 'missing_nonce', 'Missing the Nonce header. This endpoint requires a valid nonce.');
    if (nonce !== this.nonce) return refuse(403, 'invalid_nonce', 'Nonce is invalid.');
  }

  #add(body) {
    const id = parseInt(body.id);
    if (!this.products[id])
      return refuse(400, 'cart_invalid_product', `Product with ID &quot;${id}&quot; was not found and cannot be added to the cart.`);
    const { name, stock, backorders, terms, maximum = 9999 } = this.products[id];
    let line = id;
    if (terms) {
      const given = body.variation?.find(({ attribute }) => attribute === 'Size');
      if (!given) return refuse(400, 'missing_variation_data', 'Missing variation data for variable product. Size is a required field');
      const term = Object.keys(terms).find((name) => terms[name] === slugOf(given.value));
      if (!term) return refuse(400, 'invalid_variation_data', `Invalid value posted for Size. Allowed values: ${Object.values(terms).join(', ')}`);
      line = `${id} ${term}`;
    }
    const quantity = (this.cart.get(line) ?? 0) + body.quantity;
    const because = `&quot;${name}&quot; to the cart because`;
    if (!stock && !backorders)
      return refuse(400, 'product_out_of_stock', `You cannot add ${because} the product is out of stock.`);
    if (quantity > stock && !backorders) {
      const message = `You cannot add that amount of ${because} there is not enough stock (${stock} remaining).`;
      return refuse(400, 'product_partially_out_of_stock', message);
    }
    // Only a new line is capped without a word.
    if (this.cart.has(line)) {
      const [status, answer] = this.#change(`key-${line}`, quantity, 1);
      return [status === 200 ? 201 : status, answer];
    }
    this.cart.set(line, Math.min(quantity, maximum));
    return [201, this.#cart()];
  }

  #change(key, quantity, minimum) {
    const line = [...this.cart.keys()].find((line) => `key-${line}` === key);
    if (!line) return refuse(409, 'cart_invalid_key', 'Cart item no longer exists or is invalid.');
    const { name, stock, backorders, maximum = backorders ? 9999 : stock } = this.products[parseInt(line)];
    // A maximum of 1 stands for "sold individually".
    if (quantity > 1 && this.products[parseInt(line)].maximum === 1)
      return [400, { code: 'readonly_quantity', message: `The quantity of &quot;${name}&quot; cannot be changed` }];
    if (quantity < minimum || quantity > maximum) {
      const [end, limit] = quantity > maximum ? ['maximum', maximum] : ['minimum', minimum];
      const message = `The ${end} quantity of &quot;${name}&quot; allowed in the cart is ${limit}`;
      return [400, { code: 'invalid_quantity', message }];
    }
    this.setLine(line, quantity);
    return [200, this.#cart()];
  }
}
