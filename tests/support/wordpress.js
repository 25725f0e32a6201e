// A real WooCommerce shop, driven through its pages and its REST API.
import { expect } from '@playwright/test';

export class WordPress {
  #nonce;

  /** `page` is where `signIn` happens. Its cookies go with every call. */
  constructor(address, page) {
    this.home = `${address.replace(/\/$/, '')}/`;
    this.page = page;
  }

  async signIn(user, password) {
    await this.page.request.get(`${this.home}wp-login.php`);
    await this.page.request.post(`${this.home}wp-login.php`, { form: { log: user, pwd: password }, maxRedirects: 0 });
    const answer = await this.page.request.get(`${this.home}wp-admin/admin-ajax.php?action=rest-nonce`);
    expect(answer.status(), `${user} can sign in`).toBe(200);
    this.#nonce = await answer.text();
  }

  /** A route such as `wc/v3/orders?force=true`, under any permalink setting. */
  request(method, route, data, headers = this.#nonce ? { 'x-wp-nonce': this.#nonce } : {}) {
    return this.page.request.fetch(`${this.home}?rest_route=/${route.replace('?', '&')}`, { method, data, headers });
  }

  async api(...call) {
    const answer = await this.request(...call);
    expect(answer.ok(), `${call[1]}: ${await answer.text()}`).toBe(true);
    return answer.json();
  }

  async homeHtml() {
    return (await this.page.request.get(this.home)).text();
  }

  /** A product that goes straight to the cart. */
  async simpleProduct() {
    const products = await this.api('GET', 'wc/store/v1/products?type=simple&catalog_visibility=visible&per_page=50');
    return products.find((it) => it.is_purchasable && it.is_in_stock && !it.on_sale && /^[\w ]+$/.test(it.name));
  }

  /** Pays for the cart by cash on delivery, as the Checkout block does. */
  async checkOut(address) {
    const { nonce } = (await this.request('GET', 'wc/store/v1/cart')).headers();
    const order = { billing_address: address, shipping_address: address, payment_method: 'cod' };
    return this.api('POST', 'wc/store/v1/checkout', order, { nonce });
  }

  async uploadPlugin(file) {
    await this.page.goto(`${this.home}wp-admin/plugin-install.php?tab=upload`);
    await this.page.locator('#pluginzip').setInputFiles(file);
    await this.page.locator('#install-plugin-submit').click();
    await this.page.locator('a[href*="action=activate"]').click();
  }

  async removePlugin(plugin) {
    await this.request('POST', `wp/v2/plugins/${plugin}`, { status: 'inactive' });
    await this.request('DELETE', `wp/v2/plugins/${plugin}`);
  }

  /** For `expect.poll`: reads something after doing what visitors' requests would set off. */
  afterCron(read) {
    return async () => {
      await this.page.request.get(`${this.home}wp-cron.php`);
      return read();
    };
  }
}
