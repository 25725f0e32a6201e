// What bundle/main.js writes into public/aisle.js.

/** The folder of this release's files, relative to the loader: `aisle/<hash>/`. */
declare const AISLE_FOLDER: string;

/** style/loader.css, minified. */
declare const AISLE_STYLE: string;

/** By language: open-chat, close-chat, message, send, heading, unavailable and fallback-link, joined by `|`. */
declare const AISLE_LABELS: Record<string, string>;

/** Whether this is the npm package's module, which package/module.js makes, and not the classic script. */
declare const AISLE_IS_MODULE: boolean;

/** In the module, the address of each of the release's files, by name. */
declare const AISLE_FILES: Record<string, string>;

/**
 * Empty as built. Aisle's server writes a site's attributes into its own copy of the loader, with `src` for where the
 * files are, so that the copy still works when a cache plugin moves it or a tag manager strips its tag.
 */
declare const AISLE_PRESET: Record<string, string>;
