// Lays out dist/ around the widget's wasm. Trunk runs this after each build, on its staging folder;
// run alone, it redoes dist/ with the wasm of the last build, or with --dashboard, the dashboard.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compressTree } from './compress.js';
import { bundleDashboard, stageDashboard } from './dashboard.js';
import { hash } from './hash.js';
import { asFile, loaderLabels, readLocales } from './locales.js';
import { bundleLoader, bundleStyle } from './minify.js';
import { shrinkModule } from './wasm.js';

/** @import { File } from './hash.js' */

const LAST_MODULE = 'target/widget/module';
const COMPRESSED = 'target/widget/br';

/** An import of a module that exports `then` waits for it: here until the wasm has loaded, once for all elements. */
const LATER_MODULE = 'const ready = __wbg_init(); export const then = (done, fail) => ready.then(() => done(start), fail);';

/** Each wasm module: Trunk's name for it, ours, and what its glue exports. */
const MODULES = [
  // The loader compiles the wasm itself, so the glue's own ways of fetching it can go.
  [
    'aisle',
    'widget',
    `export { mount };
    export default async ({ module_or_path: module }) =>
      __wbg_finalize_init(await WebAssembly.instantiate(module, __wbg_get_imports()), module);`,
  ],
  ['aisle-agui-wasm', 'agui', LATER_MODULE],
  ['aisle-shops-wasm', 'shops', LATER_MODULE],
  ['aisle-team-wasm', 'team', LATER_MODULE],
];

const staging = process.env.TRUNK_STAGING_DIR;
try {
  if (process.argv.includes('--dashboard')) {
    await bundleDashboard({ isQuick: process.argv.includes('--quick') });
  } else {
    if (staging) await keepModule(join(staging, 'module'));
    await bundle(staging ?? 'dist');
    if (staging) await stageDashboard(staging);
  }
} catch (error) {
  // esbuild has already printed its own errors, with their source lines.
  if (!(error instanceof Error && 'errors' in error)) console.error(String(error));
  process.exitCode = 1;
}

/**
 * Shrinks wasm-bindgen's output and moves it out of what is served, to where a later run finds it.
 * @param {string} folder
 */
async function keepModule(folder) {
  await remove(LAST_MODULE);
  await mkdir(LAST_MODULE, { recursive: true });
  for (const [from, to, entry] of MODULES) await shrinkModule(join(folder, from), join(LAST_MODULE, to), entry);
  await remove(folder);
}

/** @param {string} dist */
async function bundle(dist) {
  if (!existsSync(LAST_MODULE)) throw new Error('there is no wasm yet: run `cargo xtask build --widget`');
  const locales = await readLocales();
  const loaderStyle = await bundleStyle('style/loader.css');
  const moduleFiles = MODULES.flatMap(([, name]) => [`${name}.js`, `${name}.wasm`]);
  /** @type {(name: string) => Promise<File>} */
  const read = async (name) => [name, await readFile(join(LAST_MODULE, name))];
  /** @type {File[]} */
  const files = [
    ...(await Promise.all(moduleFiles.map(read))),
    ['loader.css', loaderStyle],
    ['widget.css', await bundleStyle('style/widget.css')],
    ...locales.map(asFile),
  ];
  const constants = { AISLE_STYLE: loaderStyle, AISLE_LABELS: loaderLabels(locales) };
  /** @param {string} folder */
  const loaderFor = (folder) => bundleLoader('public/aisle.js', { ...constants, AISLE_FOLDER: folder });

  // The loader counts towards the name, so that it only ever meets the files it was built with.
  const folder = `aisle/${hash([...files, ['aisle.js', await loaderFor('')]])}/`;
  const loader = await loaderFor(folder);

  await remove(join(dist, 'aisle'));
  await mkdir(join(dist, folder), { recursive: true });
  for (const [name, content] of files) await writeFile(join(dist, folder, name), content);
  await writeFile(join(dist, 'aisle.js'), loader);
  await compressTree(dist, COMPRESSED, (name) => name.startsWith('aisle'));
}

/** @param {string} path */
function remove(path) {
  return rm(path, { recursive: true, force: true });
}
