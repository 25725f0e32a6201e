// The loader: defines the elements, draws the launcher and an empty panel that takes typing, and fetches the
// widget once someone shows intent. Every visitor of a shop pays for these bytes.

/**
 * What the widget gets from the loader. A cached loader may meet a newer widget, so it only ever grows.
 * @typedef {object} Bridge
 * @property {() => Promise<[tag: string, fluent: string]>} locale
 * @property {(flag: string) => string} flagKey Where the widget notes that the next page should wake it.
 * @property {(cause: unknown) => void} fail
 * @property {(name: string) => Promise<unknown>} module Imports one of the release's later modules.
 */
/** @typedef {(command: string, argument?: unknown) => unknown} Widget */
/** @typedef {[mount: (host: Element, panel: Element, bridge: Bridge) => Promise<Widget>, folder: URL | '']} Release */

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const { src: presetAddress, ...preset } = AISLE_PRESET;
const address = presetAddress ?? script?.src;
const phone = matchMedia('(max-width:600px),(max-height:480px)');
const sheet = new CSSStyleSheet();
const ownStyle = AISLE_STYLE;

/** @type {Promise<Release> | undefined} */
let release;
/** @type {Record<string, string>} */
const texts = {};
/** Those on the page. Page-wide listeners go through this, to keep no discarded one alive. @type {Set<Chat>} */
const chats = new Set();

/** @type {(target: EventTarget | null, type: string, listener: (event: any) => unknown) => void} */
const on = (target, type, listener) => target?.addEventListener(type, listener);

const isNotOurs = (/** @type {Element} */ node) => !(node instanceof Chat);

/**
 * The box of the page's fixed or sticky bar, button or drawer row at a point, if there is one.
 * @type {(x: number, y: number) => DOMRect | undefined}
 */
const pinnedBoxAt = (x, y) => {
  /** @type {any} */
  let node = document;
  for (let root = node, inner; (inner = root?.elementsFromPoint(x, y).find(isNotOurs)) && inner !== node; ) {
    node = inner;
    root = node.shadowRoot;
  }
  // Some pages are one fixed layer, in which the main content scrolls.
  const main = document.querySelector('main') ?? document.body;
  let box, pinnedBox;
  for (; node && !node.contains(main); node = node.parentElement ?? node.parentNode?.host) {
    const own = node.getBoundingClientRect();
    if (own.height && own.height < innerHeight / 2) box = own;
    if (/fixed|sticky/.test(getComputedStyle(node).position)) pinnedBox ??= box;
  }
  return pinnedBox;
};

/** @type {(url: string | URL, options?: RequestInit) => Promise<string>} */
const download = async (url, options) => {
  const response = await fetch(url, options);
  if (!response.ok) throw Error(response.status + ' ' + url);
  return response.text();
};

/** A bundler renames the files, so the module has no folder, but a list. @type {(url: string) => Promise<string>} */
const file = async (url) => (texts[url] ??= await download(AISLE_IS_MODULE ? AISLE_FILES[url] : url));

/** A later module cannot find its renamed wasm, and must be told. @type {Bridge['module']} */
const importBundled = async (name) => {
  const [, stem, retry] = name.split(/(.+)\.js/);
  return (await import(AISLE_FILES[stem + '.js'] + retry)).default(AISLE_FILES[stem + '.wasm']);
};

/** @type {(path: string, language: string, retry?: string) => Promise<Release>} */
const loadRelease = async (path, language, retry = '') => {
  const folder = AISLE_IS_MODULE ? '' : new URL(path, address);
  const [wasm, glue, base, css] = await Promise.all([
    WebAssembly.compileStreaming(fetch(AISLE_IS_MODULE ? AISLE_FILES['widget.wasm'] : folder + 'widget.wasm')),
    // A browser remembers that an import failed, so a second try needs another address.
    import((AISLE_IS_MODULE ? AISLE_FILES['widget.js'] : folder + 'widget.js') + retry),
    retry && !AISLE_IS_MODULE ? file(folder + 'loader.css') : ownStyle,
    file(folder + 'widget.css'),
    file(folder + language + '.ftl'),
    // A page's first use of locks is slow, and would otherwise hold up its first message.
    void navigator.locks?.query().catch(() => {}),
  ]);
  await glue.default({ module_or_path: wasm });
  sheet.replaceSync(base + css);
  return [glue.mount, folder];
};

/** A release's files share one folder. If ours is gone, the current loader names the new one. */
const load = (/** @type {string} */ language) =>
  (release ??= loadRelease(AISLE_FOLDER, language)
    .catch(async () => {
      if (AISLE_IS_MODULE) return loadRelease('', language, '?' + Date.now());
      const [path] = /aisle\/\w+\//.exec(await download(address, { cache: 'reload' })) ?? [AISLE_FOLDER];
      return loadRelease(path, language, '?' + Date.now());
    })
    .catch((error) => {
      release = undefined;
      throw error;
    }));

/** @type {(tag: string, attributes?: Record<string, string>, ...children: (Node | string)[]) => any} */
const element = (tag, attributes, ...children) => {
  const isSvg = /svg|path/.test(tag);
  const made = isSvg ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
};

/** @type {(name: string, d: string) => HTMLButtonElement} */
const iconButton = (name, d) =>
  element(
    'button',
    { class: 'round ' + name, part: name },
    element('svg', { viewBox: '0 0 24 24' }, element('path', { d })),
  );

/** Safari ends a composition before the key that ends it, and only the key code tells. */
const isKey = (/** @type {KeyboardEvent} */ event, /** @type {string} */ key) =>
  event.key === key && !event.isComposing && event.keyCode !== 229;

class Transcript extends HTMLElement {
  static observedAttributes = ['open', 'layout', 'lang'];

  /** @type {HTMLElement} */
  _frame = element('div', { class: 'frame' });
  /** @type {HTMLElement} */
  _panel;
  /** @type {Promise<Widget | void> | undefined} */
  _starting;
  /** @type {Widget | undefined} */
  _widget;
  /** The widget holds it only weakly. @type {Bridge | undefined} */
  _bridge;
  /** Holds the widget back while an input method is composing. @type {Promise<unknown> | undefined} */
  _composing;
  /** What was set before the widget arrived. @type {unknown} */
  _messages = [];
  /** @type {string | undefined} */
  _strings;

  constructor(panel = element('div', { class: 'transcript' })) {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this._frame);
    this._frame.append((this._panel = panel));
    // Left running, it would cost something in every frame of a reply.
    new IntersectionObserver(
      async (entries, observer) => entries.pop()?.isIntersecting && (await this._start()) && observer.disconnect(),
    ).observe(panel);
    for (const type of ['keydown', 'keyup', 'keypress']) on(panel, type, (event) => event.stopPropagation());
  }

  connectedCallback() {
    // A property set before this script ran hides our accessor.
    const own = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (this));
    for (const name of ['strings', 'messages', 'open', 'headers']) {
      if (!Object.hasOwn(own, name)) continue;
      const value = own[name];
      delete own[name];
      own[name] = value;
    }
    this._sync();
    this._widget?.('refresh');
  }

  disconnectedCallback() {
    this._widget?.('refresh');
  }

  /** @type {(name: string, before: string | null) => void} */
  attributeChangedCallback() {
    this._sync();
  }

  _sync() {
    this._frame.lang = this._language()[0];
    this._frame.dir = /ar|he/.test(this._frame.lang) ? 'rtl' : 'ltr';
  }

  get messages() {
    this._start();
    return this._widget?.('messages') ?? this._messages;
  }

  set messages(messages) {
    this._messages = messages;
    this._call('load', messages);
  }

  get strings() {
    return this._strings;
  }

  set strings(strings) {
    this._strings = strings;
    this._call('refresh');
  }

  /** @param {string} name */
  _get(name) {
    return this.getAttribute(name);
  }

  /** The first wanted language that we speak, and its region for prices. */
  _language() {
    for (const wanted of [this.lang, document.documentElement.lang, ...navigator.languages, 'en']) {
      const [tag, language] = /^(\w\w)(-\w\w\d?)?\b/.exec(wanted.toLowerCase().replace('_', '-')) ?? [];
      if (AISLE_LABELS[language]) return /** @type {[string, string]} */ ([language, tag]);
    }
    return /** @type {never} */ (undefined);
  }

  _labels() {
    return AISLE_LABELS[this._language()[0]].split('|');
  }

  /** @param {string} flag */
  _flagKey(flag) {
    return `aisle.${flag}:${this._get('config') ?? this._get('storage-key') ?? this._get('endpoint')}`;
  }

  /** @type {(type: string, detail?: unknown) => void} */
  _emit(type, detail) {
    this.dispatchEvent(new CustomEvent('aisle:' + type, { bubbles: true, composed: true, detail }));
  }

  /** @type {(command: string, argument?: unknown) => Promise<unknown>} */
  async _call(command, argument) {
    return (this._widget ?? (await this._start()))?.(command, argument);
  }

  _start() {
    return (this._starting ??= this._mount().catch((error) => {
      this._starting = undefined;
      this._fail(error);
    }));
  }

  async _mount() {
    const config = this._get('config');
    const [[mount, folder], settings] = await Promise.all([
      load(this._language()[0]),
      config && download(config).then(JSON.parse),
    ]);
    for (const name in settings) {
      const value = settings[name];
      if ((value || value === '') && !/^(on|open|style|launcher)/i.test(name) && !this.hasAttribute(name)) {
        this.setAttribute(name, value.trim ? value : JSON.stringify(value));
      }
    }
    for (const name in settings?.tokens) this.style.setProperty('--aisle-' + name, settings.tokens[name]);
    this._bridge = {
      locale: async () => {
        const [language, tag] = this._language();
        const fluent = await file(folder + language + '.ftl');
        while (this._composing) await this._composing;
        // A slow file must not override a later choice.
        return tag === this._language()[1] ? [tag, fluent] : /** @type {Bridge} */ (this._bridge).locale();
      },
      flagKey: (flag) => this._flagKey(flag),
      fail: (cause) => this._fail(cause),
      module: AISLE_IS_MODULE ? importBundled : (name) => import(folder + name),
    };
    return (this._widget = await mount(this, this._panel, this._bridge));
  }

  /** @param {unknown} cause */
  _fail(cause) {
    const [, , , , , unavailable, help] = this._labels();
    const href = this._get('fallback-url');
    console.error('Aisle:', cause);
    this._panel.querySelector('.fault')?.remove();
    this._panel.append(
      element('p', { class: 'fault', role: 'alert' }, unavailable, ' ', href ? element('a', { href }, help) : ''),
    );
    this._emit('error', { message: '' + cause });
  }
}

class Chat extends Transcript {
  _launcher = iconButton('launcher', 'M12 4a8 8 0 0 1 0 16H4v-8a8 8 0 0 1 8-8zM9 13a3.5 3.5 0 0 0 6 0');
  /** Who gets the focus back. @type {any} */
  _opener;
  /** @type {unknown} */
  _headers;
  /** Our own `history.back()` has yet to arrive. */
  _isGoingBack = false;

  constructor() {
    super(element('dialog', { class: 'panel', part: 'panel' }));
    const panel = this._panel;
    const launcher = this._launcher;
    this._frame.prepend(launcher);
    for (const type of ['pointerover', 'focus']) on(launcher, type, () => load(this._language()[0]).catch(() => {}));
    on(launcher, 'click', () => this.show());
    // Heard here, the close button outlives a panic.
    on(panel, 'click', (event) => event.target.closest('[part=close]') && this._dismiss());
    // A file picker's `cancel` bubbles.
    on(panel, 'cancel', (event) => event.target === panel && this._dismiss());
    on(panel, 'keydown', (event) => isKey(event, 'Escape') && this._dismiss());
  }

  connectedCallback() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    const isBackFromLink = !this._starting && arrival?.type === 'back_forward' && this._isInHistory();
    const reopens = isBackFromLink || (this._isFlagged('open') && !phone.matches);
    chats.add(this);
    if (this._isFlagged('busy')) this._start();
    if (reopens) this.setAttribute('open', '');
    super.connectedCallback();
    if (document.readyState === 'complete') this._checkCustomer();
  }

  /** Whether an earlier page left that flag, for a widget that has yet to start. @param {string} flag */
  _isFlagged(flag) {
    try {
      const expiry = localStorage[this._flagKey(flag)] ?? sessionStorage[this._flagKey(flag)];
      return !this._starting && this._get('storage') !== 'none' && expiry > Date.now();
    } catch {
      // Storage is blocked, so there is nothing to carry on.
      return false;
    }
  }

  /** Starts the widget if the conversation's customer seems to have signed in or out. The widget makes sure. */
  _checkCustomer() {
    const isSignedIn = /** @type {any} */ (window).__st?.cid || document.querySelector('body.logged-in');
    if (this._isFlagged(isSignedIn ? 'guest' : 'signed-in') || (!this._headers && this._isFlagged('token'))) this._start();
  }

  disconnectedCallback() {
    chats.delete(this);
    super.disconnectedCallback();
  }

  _drawEmptyPanel() {
    const [, closeChat, message, send, heading] = this._labels();
    const close = iconButton('close', 'M6 6l12 12M18 6L6 18');
    const submit = iconButton('send', 'M12 19V5M6 11l6-6 6 6');
    const box = element('textarea', { class: 'box', rows: '1', dir: 'auto', placeholder: message });
    const log = element('div', { class: 'early' });
    /** @type {((value?: unknown) => void) | undefined} */
    let resume;
    // The next syllable of a word may start in the same task that ends this one.
    const endComposing = () => {
      this._composing = undefined;
      if (resume) setTimeout(resume);
    };
    box.ariaLabel = message;
    close.ariaLabel = closeChat;
    submit.ariaLabel = send;
    on(submit, 'click', () => {
      const text = box.value.trim();
      endComposing();
      if (!text) return;
      box.value = '';
      const bubble = element('p', { class: 'bubble', dir: 'auto' }, text);
      log.append(bubble);
      this._call('send', text).then((taken) => {
        if (taken) return;
        bubble.remove();
        const current = this._box();
        current.value = `${current.value} ${text}`.trim();
      });
    });
    on(box, 'compositionstart', () => (this._composing = new Promise((resolve) => (resume = resolve))));
    on(box, 'compositionend', endComposing);
    on(box, 'keydown', (event) => {
      if (!isKey(event, 'Enter') || event.shiftKey) return;
      event.preventDefault();
      submit.click();
    });
    this._panel.prepend(
      element('div', { class: 'header' }, element('h2', {}, this._get('heading') ?? heading), close),
      log,
      element('div', { class: 'footer' }, element('div', { class: 'composer' }, box, submit)),
    );
  }

  /** @returns {any} */
  _box() {
    return this._panel.querySelector('.box');
  }

  /** @type {(name: string, before: string | null) => void} */
  attributeChangedCallback(name, before) {
    this._sync();
    if (chats.has(this) && name === 'open' && (before == null) === this.open) {
      this._emit(this.open ? 'open' : 'close');
    }
  }

  _sync() {
    if (!this.isConnected) return;
    super._sync();
    const launcher = this._launcher;
    const frame = this._frame;
    const panel = /** @type {HTMLDialogElement} */ (this._panel);
    if (this.open && !panel.open) this._start();
    const [openChat, , , , heading] = this._labels();
    const isInline = this._get('layout') === 'inline';
    const isShown = isInline || this.open;
    const isModal = !isInline && this.open && phone.matches;
    if (!this._widget) {
      launcher.ariaLabel = openChat;
      panel.ariaLabel = this._get('heading') ?? heading;
    }
    launcher.hidden = isShown;
    // A transform on the body would pin us to it; the top layer escapes that.
    frame.popover = isInline || getComputedStyle(document.body ?? this).transform === 'none' ? null : 'manual';
    if (frame.popover) frame.togglePopover(true);
    if (isShown && !this._box()) this._drawEmptyPanel();
    if (panel.matches(':modal') !== isModal) panel.close();
    if (isModal && !panel.open) {
      panel.showModal();
      this._addHistoryEntry();
    }
    // Unlike show(), this leaves the focus where it is.
    panel.open = isShown;
    // A phone's keyboard shrinks the visual viewport and leaves the layout as it was.
    panel.style.cssText = isModal ? `top:${visualViewport?.offsetTop}px;height:${visualViewport?.height}px` : '';
    this._placeLauncher();
  }

  /** Raises the launcher above whatever the page has pinned to its corner. */
  _placeLauncher() {
    const { style, hidden } = this._launcher;
    if (hidden || !document.body) return;
    style.translate = '';
    const { x, y, width } = this._launcher.getBoundingClientRect();
    let top = y;
    let firstTop;
    for (let isBlocked = width > 0; isBlocked; ) {
      const start = top;
      for (const across of [0, width / 2, width]) {
        for (const down of [0, width / 2, width]) {
          top = Math.min(top, (pinnedBoxAt(x + across, start + down)?.top ?? Infinity) - width - 12);
        }
      }
      isBlocked = top < start;
      firstTop ??= top;
      // With no clear place, it at least leaves the lowest thing free.
      if (top < innerHeight / 4) [top, isBlocked] = [firstTop, false];
    }
    if (top < y) style.translate = `0 ${top - y}px`;
  }

  /** Whether the history's current entry is the one that stands for this chat, open full screen. */
  _isInHistory() {
    return history.state?.aisle === this._flagKey('open');
  }

  /** Back then closes the chat. The page's own state is copied, since a router may reload without it. */
  _addHistoryEntry() {
    if (this._isInHistory() || this._isGoingBack || top !== window) return;
    history.pushState({ ...history.state, aisle: this._flagKey('open') }, '');
  }

  _followHistory() {
    const isModal = this._panel.matches(':modal');
    if (this._isGoingBack) {
      this._isGoingBack = false;
      if (isModal) this._addHistoryEntry();
    } else if (this._isInHistory()) this.open = true;
    else if (isModal) this.close();
  }

  /** The shopper's own closing. A page's `close()` leaves the history alone, since it may be about to navigate. */
  _dismiss() {
    if (this._isInHistory() && !this._isGoingBack) {
      this._isGoingBack = true;
      history.back();
    }
    this.close();
  }

  get headers() {
    return this._headers;
  }

  set headers(headers) {
    this._headers = headers;
    this._widget?.('headers');
  }

  get open() {
    return this.hasAttribute('open');
  }

  set open(open) {
    this.toggleAttribute('open', !!open);
  }

  show() {
    if (!this.open) this._opener = document.activeElement;
    this.open = true;
    this._box()?.focus();
  }

  close() {
    const hadFocus = this._get('layout') !== 'inline' && this._panel.matches(':focus-within');
    this.open = false;
    if (!hadFocus) return;
    this._launcher.focus();
    if (this._opener !== this) this._opener?.focus();
  }

  /** @param {string} text */
  send(text) {
    this.open = true;
    return this._call('send', text);
  }

  reset() {
    return this._call('reset');
  }
}

if (!customElements.get('aisle-chat')) {
  const sync = () => chats.forEach((chat) => chat._sync());
  // A bar or a drawer can come at any time. The observer rests while a look is due, so a busy page pays little.
  let isLookDue = false;
  const watch = () => changes.observe(document, { subtree: true, childList: true, attributes: true });
  const lookSoon = () => {
    if (isLookDue) return;
    isLookDue = true;
    changes.disconnect();
    setTimeout(() => {
      isLookDue = false;
      chats.forEach((chat) => chat._placeLauncher());
      watch();
    }, 150);
  };
  const changes = new MutationObserver(lookSoon);
  watch();
  for (const type of ['scroll', 'click', 'transitionend', 'animationend']) addEventListener(type, lookSoon, true);
  // The page's style sheets may arrive after this script.
  on(window, 'load', sync);
  on(window, 'load', () => chats.forEach((chat) => chat._checkCustomer()));
  on(window, 'popstate', () => chats.forEach((chat) => chat._followHistory()));
  for (const type of ['resize', 'scroll']) on(visualViewport, type, sync);
  // React and Vue set a property only if the element has it, and otherwise an attribute.
  if (AISLE_IS_MODULE) Object.assign(Chat.prototype, { cartHandler: undefined, cartChangeHandler: undefined });
  sheet.replaceSync(ownStyle);
  customElements.define('aisle-transcript', Transcript);
  customElements.define('aisle-chat', Chat);
}

/** The element's attributes. The tag's own win, less those that are meant for cache plugins. */
const attributes = { ...preset };
for (const { name, value } of (!AISLE_IS_MODULE && script?.attributes) || []) {
  if (/^data-(?!no|cf)/.test(name)) attributes[name.slice(5)] = value;
}
const { style, ...others } = attributes;
const { endpoint } = others;
if (endpoint) {
  const chat = element('aisle-chat', { 'data-script': endpoint, ...others });
  // A strict policy blocks the attribute, but not the property.
  if (style) chat.style.cssText = style;
  // Sites that navigate without a page load swap the body or all its children, and take us with them.
  const observer = new MutationObserver(
    (records) => records.some((record) => record.target !== document.body || record.removedNodes[1]) && place(),
  );
  const place = () => {
    const isPlaced = document.querySelector(`aisle-chat[data-script="${endpoint}"]`);
    if (!document.body) return;
    observer.observe(document.body, { childList: true });
    if (!isPlaced) document.body.append(chat);
  };
  observer.observe(document.documentElement, { childList: true });
  place();
}
