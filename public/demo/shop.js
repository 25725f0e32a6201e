// The demo shop's script. The server draws every page; this hands the cart to the assistant and keeps the page current.

/** @typedef {{ lines: { variant_id: string, quantity: number }[] }} CartUpdate */
/** @typedef {{ lines: { quantity: number }[] }} Cart */
/** @typedef {(update: CartUpdate) => Promise<Cart>} CartHandler */
/** @typedef {HTMLElement & { cartHandler: CartHandler, cartChangeHandler: CartHandler, show(): void, send(text: string): unknown }} AisleChat */

/**
 * Sends lines to the cart and answers with all of it. This is the only thing that Aisle needs from a shop.
 * @param {'POST' | 'PATCH'} method POST adds the quantities, and PATCH sets them.
 * @param {CartUpdate} update
 * @returns {Promise<Cart>}
 */
async function updateCart(method, update) {
  const response = await fetch('/demo/cart.json', {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(update),
    keepalive: true,
  });
  if (!response.ok) throw new Error(`The cart answered ${response.status}`);

  /** @type {Cart} */
  const cart = await response.json();
  const badge = document.querySelector('[data-cart-count]');
  if (badge) badge.textContent = String(cart.lines.reduce((count, line) => count + line.quantity, 0));
  if (document.getElementById('cart')) redraw('/demo/cart');
  if (update.lines.length) tellOtherTabs();
  return cart;
}

const readCart = () => updateCart('POST', { lines: [] });

// Other tabs hear of a change in storage. An open BroadcastChannel could cost this page the back/forward cache.
const CHANGED = 'demo-cart-changed';
window.addEventListener('storage', ({ key, newValue }) => key === CHANGED && newValue && readCart());

function tellOtherTabs() {
  try {
    localStorage.setItem(CHANGED, 'now');
    localStorage.removeItem(CHANGED);
  } catch {
    // Storage is blocked, so they catch up when they next load.
  }
}

// The shop's own forms change the cart, and then lead to its page.
if (document.getElementById('cart')) tellOtherTabs();

// Unlike DOMParser, XMLHttpRequest parses HTML under Trusted Types. Opening it again drops an outdated request.
const pageRequest = new XMLHttpRequest();
pageRequest.responseType = 'document';
pageRequest.addEventListener('load', () => {
  for (const fresh of pageRequest.responseXML?.querySelectorAll('[data-live]') ?? []) {
    const shown = document.getElementById(fresh.id);
    // Replacing a part that has not changed would take the focus from it.
    if (!shown?.isEqualNode(fresh)) shown?.replaceChildren(...fresh.childNodes);
  }
});

/**
 * Takes the `data-live` parts from the page at `url`. A reload would interrupt the chat.
 * @param {string} url
 */
function redraw(url) {
  pageRequest.open('GET', url);
  pageRequest.send();
}

/** @param {EventTarget | null} image */
function markBroken(image) {
  if (image instanceof HTMLImageElement) image.closest('.photo')?.toggleAttribute('data-broken', true);
}

document.addEventListener('error', (event) => markBroken(event.target), { capture: true });
for (const image of document.images) {
  if (image.complete && image.naturalWidth === 0) markBroken(image);
}

const choices = document.querySelector('form[data-choices]');
choices?.addEventListener('change', () => {
  const chosen = [...choices.querySelectorAll('input')].filter((input) => input.checked);
  const url = `?${new URLSearchParams(chosen.map((input) => [input.name, input.value]))}`;
  history.replaceState(null, '', url);
  redraw(url);
});

// The Back button can restore a page from before the cart changed.
window.addEventListener('pageshow', (event) => {
  if (event.persisted) readCart();
});

// The checkout reports an order with the conversation that came before it. A real shop would ask for consent first.
document.addEventListener('aisle:message', (event) => {
  const id = /** @type {CustomEvent<{ conversation_id: string }>} */ (event).detail.conversation_id;
  document.cookie = `aisle_conversation=${id}; max-age=604800; path=/demo; samesite=lax`;
});

customElements.whenDefined('aisle-chat').then(() => {
  const chat = /** @type {AisleChat} */ (document.querySelector('aisle-chat'));
  chat.cartHandler = (update) => updateCart('POST', update);
  chat.cartChangeHandler = (change) => updateCart('PATCH', change);
  document.addEventListener('click', ({ target }) => {
    const message = target instanceof Element ? target.closest('[data-open-chat]')?.getAttribute('data-open-chat') : null;
    if (typeof message === 'string') chat.show();
    if (message) chat.send(message);
  });
});
