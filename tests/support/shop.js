// The fixtures: a shop under a strict policy, with the release build on another origin.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { Backend } from './backend.js';

export { expect };

export const DIST = process.env.AISLE_DIST ?? new URL('../../dist', import.meta.url).pathname;
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const TYPES = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
  '.jpg': 'image/jpeg',
};
const escape = (text) => String(text).replaceAll('&', '&amp;').replaceAll('"', '&quot;');

export async function listen(handle) {
  // Closing an idle connection could cross with the next request on it.
  const server = createServer({ keepAliveTimeout: 0 }, handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** A coloured square with the path written on it. */
function picture(path) {
  const hue = [...path].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90"><rect x="15" y="15" width="60" height="60" rx="8" fill="hsl(${hue} 45% 60%)"/></svg>`;
}

export class Shop {
  backend = new Backend();
  /** More of the shop's addresses: path to text, or to a request handler. */
  routes = {};
  /** The folder that the widget's origin serves. */
  files = DIST;
  /** The paths fetched from the widget's origin. */
  fetched = [];
  /** May delay or answer a request for one of the widget's files; returns true if it answered. */
  onAsset = async () => false;

  async start() {
    this.cdn = await listen((request, response) => this.#serveAsset(request, response));
    this.site = await listen((request, response) => this.#serveSite(request, response));
    this.url = this.site.url;
    this.script = `${this.cdn.url}/static/v1/aisle.js`;
    this.policy = [
      "default-src 'none'",
      `script-src 'self' ${this.cdn.url} 'wasm-unsafe-eval'`,
      `connect-src 'self' ${this.cdn.url}`,
      "style-src 'self'",
      "img-src 'self' https:",
      "require-trusted-types-for 'script'",
      "trusted-types 'none'",
    ].join('; ');
    return this;
  }

  stop() {
    this.cdn.close();
    this.site.close();
  }

  /** The script tag, with `attributes` as its data-*. */
  tag(attributes = {}) {
    const data = Object.entries({ endpoint: '/chat', ...attributes }).map(
      ([name, value]) => ` data-${name}="${escape(value)}"`,
    );
    return `<script async src="${this.script}"${data.join('')}></script>`;
  }

  /** Sets what every page of the shop holds. With `body`, the script is included with no data-endpoint. */
  setPage({ attributes, body, css = '', script = '', lang = 'en' } = {}) {
    this.routes['/shop.css'] = css;
    this.routes['/shop.js'] = script;
    const widget = body === undefined ? this.tag(attributes) : `${body}<script async src="${this.script}"></script>`;
    this.html = `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>Shop</title>
      <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/shop.css"></head>
      <body><main><h1>Shop</h1><a href="/elsewhere">Elsewhere</a></main>${widget}<script src="/shop.js"></script></body></html>`;
  }

  async #serveAsset(request, response) {
    const path = new URL(request.url, this.cdn.url).pathname.replace('/static/v1/', '');
    this.fetched.push(path);
    response.setHeader('access-control-allow-origin', '*');
    if (await this.onAsset(path, response)) return;
    const content = await readFile(join(this.files, path)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(content);
  }

  #serveSite(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const route = this.routes[pathname];
    if (typeof route === 'function') return route(request, response);
    if (pathname.startsWith('/chat')) return this.backend.handle(request, response);
    if (pathname.includes('broken') || pathname === '/favicon.ico') return response.writeHead(404).end();
    const content = route ?? (pathname.endsWith('.svg') ? picture(pathname) : this.html);
    this.sendPage(response, content, TYPES[extname(pathname)]);
  }

  sendPage(response, content = this.html, type = 'text/html') {
    response.writeHead(200, { 'content-type': type, 'content-security-policy': this.policy }).end(content);
  }
}

/** The widget on one page, as a shopper and an integrator reach it. */
export class Chat {
  constructor(page, shop) {
    Object.assign(this, { page, shop, backend: shop.backend });
    this.element = page.locator('aisle-chat');
    this.launcher = page.locator('aisle-chat .launcher');
    this.box = page.locator('aisle-chat textarea');
    this.log = page.locator('aisle-chat .log');
    this.announcer = page.locator('[aria-live]');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  /** Loads a page with the chat closed. */
  async visit(options) {
    this.shop.setPage(options);
    await this.page.goto(this.shop.url);
  }

  /** Loads a page, opens the chat and waits for the widget. */
  async open(options) {
    await this.visit(options);
    await this.launcher.click();
    await this.log.waitFor();
  }

  /** Types a message and returns its request. */
  async say(text) {
    await this.box.fill(text);
    await this.box.press('Enter');
    return this.backend.next();
  }

  async idle() {
    await expect(this.page.locator('aisle-chat .send')).not.toHaveAttribute('aria-label', 'Stop');
  }

  /** Asks, and answers with one card. */
  async show(name, payload) {
    (await this.say('Show me')).card(name, payload).finish();
    await this.idle();
  }

  /** Gives the element a cart that takes anything. Its calls are in `window.cartCalls`. */
  useCart() {
    return this.element.evaluate((chat) => {
      const lines = [];
      window.cartCalls = [];
      chat.cartHandler = async (input) => {
        window.cartCalls.push(input);
        const price = { amount: 1000, currency: 'USD' };
        lines.push(...input.lines.map((line) => ({ ...line, title: `Item ${line.variant_id}`, price })));
        const amount = lines.reduce((sum, line) => sum + line.quantity * price.amount, 0);
        return { lines, total: { amount, currency: 'USD' }, checkout_url: '/checkout' };
      };
    });
  }

  /** The details of the `aisle:<name>` events since the page loaded. */
  events(name) {
    return this.page.evaluate(
      (type) => window.aisleEvents.filter((event) => event.type === type).map((event) => event.detail),
      `aisle:${name}`,
    );
  }
}

function recordEvents() {
  window.aisleEvents = [];
  for (const name of 'open close message reply product-click add-to-cart rating cart-change error'.split(' ')) {
    window.addEventListener(`aisle:${name}`, ({ type, detail }) => window.aisleEvents.push({ type, detail }));
  }
}

export const test = base.extend({
  shop: async ({}, use) => {
    const shop = await new Shop().start();
    await use(shop);
    shop.stop();
  },
  backend: ({ shop }, use) => use(shop.backend),
  chat: ({ page, shop }, use) => use(new Chat(page, shop)),
  /** Exceptions, panics and policy violations in any tab fail the test, unless it empties this list. */
  faults: [
    async ({ context }, use) => {
      const faults = [];
      await context.addInitScript(recordEvents);
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on('console', (message) => {
        if (/panicked|Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
