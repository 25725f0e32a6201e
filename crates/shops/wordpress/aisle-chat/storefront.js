// Tells the chat who is signed in, and notes the conversation for the checkout. Neither happens until the chat is used.
(() => {
  const customerUrl = document.currentScript?.dataset.customerUrl ?? '';
  /** @type {Promise<string> | undefined} */
  let token;
  let askedAt = 0;

  const fetchToken = async () => {
    try {
      return (await (await fetch(customerUrl, { method: 'POST' })).json()).token;
    } catch (error) {
      token = undefined;
      // An empty token would end a customer's conversation, as a sign-out does.
      if (document.body.classList.contains('logged-in')) throw error;
      return '';
    }
  };
  const headers = async () => {
    if (!token || Date.now() - askedAt > 300_000) [token, askedAt] = [fetchToken(), Date.now()];
    return { 'x-aisle-customer': await token };
  };
  // The shopper may have signed in or out on another page.
  for (const type of ['focus', 'pageshow', 'visibilitychange']) addEventListener(type, () => (token = undefined));
  addEventListener('aisle:open', () => headers().catch(() => {}));
  addEventListener('DOMContentLoaded', async () => {
    await customElements.whenDefined('aisle-chat');
    for (const chat of /** @type {NodeListOf<any>} */ (document.querySelectorAll('aisle-chat'))) chat.headers ??= headers;
  });

  /** @param {string} id */
  const keepConversation = (id) => {
    const isAllowed = id && /** @type {any} */ (window).wp_has_consent?.('statistics') !== false;
    document.cookie = `aisle_conversation=${isAllowed ? id : ''};max-age=${isAllowed ? 604800 : 0};path=/;samesite=lax`;
  };
  addEventListener('aisle:message', (/** @type {any} */ { detail }) => keepConversation(detail.conversation_id));
  document.addEventListener('wp_listen_for_consent_change', (/** @type {any} */ { detail }) => {
    if (detail.statistics === 'deny') keepConversation('');
  });
})();
