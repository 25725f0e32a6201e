// What the stand-ins for Shopify and WooCommerce share: a cart, a record of its writes, and faults on demand.
import { json } from 'node:stream/consumers';

export class StandIn {
  /** Variant id to quantity. */
  cart = new Map();
  /** The body of every write that arrived. */
  writes = [];
  /** Set it to answer in the shop's place, once a write has been carried out. */
  afterWrite;
  /** Set it to answer in the shop's place, with the cart untouched. */
  insteadOfWrite;
  /** May delay or answer a read; returns true if it answered. */
  onRead = async () => false;
  /** The requests for products, and a hook like `onRead` for them. */
  lookups = [];
  onLookup = async () => false;
  #hold;

  /** Writes arrive, but are carried out only once the returned function is called, and if their sender still waits. */
  holdWrites() {
    let release;
    this.#hold = new Promise((resolve) => (release = resolve));
    return release;
  }

  setLine(line, quantity) {
    if (quantity) this.cart.set(line, quantity);
    else this.cart.delete(line);
  }

  get count() {
    return [...this.cart.values()].reduce((sum, quantity) => sum + quantity, 0);
  }

  answer(response, status, body, headers = {}) {
    const type = typeof body === 'string' ? 'text/html' : 'application/json';
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  /** A handler for a route whose `read` gives `[status, body, headers]`. */
  reader(read) {
    return async (request, response) => (await this.onRead(response)) || this.answer(response, ...read());
  }

  /** The same, for a route that changes the cart. */
  writer(write) {
    return async (request, response) => {
      if (request.method !== 'POST' || request.headers['content-type'] !== 'application/json')
        return this.answer(response, 400, 'Bad request');
      const body = await json(request);
      this.writes.push(body);
      await this.#hold;
      if (response.destroyed) return;
      if (this.insteadOfWrite) return this.insteadOfWrite(response);
      const answer = write(body, request.headers);
      return this.afterWrite ? this.afterWrite(response) : this.answer(response, ...answer);
    };
  }
}

/** Starts an answer and drops the connection. */
export function dropConnection(response) {
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': 100 });
  response.write('{', () => response.destroy());
}

/** The source of a page script that runs `script(options)`. */
export const inPage = (script, options) => `(${script})(${JSON.stringify(options)});`;
