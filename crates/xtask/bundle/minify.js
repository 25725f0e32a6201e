// Scripts and style sheets, made as small as they will go.
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import { minify } from 'terser';

const BROWSERS = ['chrome123', 'safari17.5', 'firefox125'];

/** Private custom properties and their short names, which all sheets must share. */
const shortNames = new Map();

/**
 * A style sheet with its imports inlined.
 * @param {string} file
 */
export async function bundleStyle(file) {
  const css = await esbuild({ entryPoints: [file], bundle: true, minify: true });
  return css.replaceAll(/--_[\w-]+/g, (name) => {
    if (!shortNames.has(name)) shortNames.set(name, `--_${shortNames.size.toString(36)}`);
    return shortNames.get(name);
  });
}

/**
 * wasm-bindgen's glue as one ES module that looks for the wasm beside itself, and the short names that it
 * gave the wasm's imports and exports. `entry` replaces its exports, so that what nobody calls falls away.
 * @type {(file: string, wasmName: string, entry: string) => Promise<{ code: string, names: Map<string, string> }>}
 */
export async function bundleGlue(file, wasmName, entry) {
  const contents = (await readFile(file, 'utf8'))
    .replaceAll(/(?<=new URL\(['"])[\w-]+_bg\.wasm/g, wasmName)
    .replaceAll(/^export (\{.*)?|^if \(Symbol\.dispose\).*/gm, '')
    // Without `Debug` output, a value is only ever described in a panic's message.
    .replace('= debugString(arg1)', '= String(arg1)')
    .replaceAll('new FinalizationRegistry', '/* @__PURE__ */ $&');
  const stdin = { contents: contents + entry, resolveDir: dirname(file) };
  /** @type {{ props?: { props: Record<string, string> } }} */
  const nameCache = {};
  const mangle = { properties: { regex: /^(__wb|__externref|wasm_bindgen)|_bg\.js$/ } };
  const code = await terser(await esbuild({ stdin, bundle: true, format: 'esm' }), { module: true, mangle, nameCache });
  const renamed = Object.entries(nameCache.props?.props ?? {});
  return { code, names: new Map(renamed.map(([long, short]) => [long.slice(1), short])) };
}

/**
 * The loader as a classic script that leaks no names, with each constant's value in place of its name.
 * @type {(file: string, constants: object) => Promise<string>}
 */
export async function bundleLoader(file, constants) {
  const values = Object.entries({ AISLE_IS_MODULE: false, ...constants });
  const define = Object.fromEntries(values.map(([name, value]) => [name, JSON.stringify(value)]));
  const code = await esbuild({ entryPoints: [file], format: 'iife', define, minifySyntax: true });
  const script = await terser(code, { mangle: { properties: { regex: /^_/ } } });
  // Without a byte order mark, the labels could be read in the encoding of the shop's page.
  // The server looks for this comment.
  return `\ufeff${replaceExpected(script, /AISLE_PRESET/g, '{/*preset*/}')}`;
}

/** @type {(text: string, pattern: RegExp, replacement: string) => string} */
function replaceExpected(text, pattern, replacement) {
  if (text.match(pattern)?.length !== 1) throw new Error(`the loader must hold ${pattern} exactly once`);
  return text.replace(pattern, replacement);
}

/** @param {import('esbuild').BuildOptions} options */
export async function esbuild(options) {
  const { outputFiles } = await build({ target: BROWSERS, legalComments: 'none', ...options, write: false });
  return outputFiles[0].text.trim();
}

/** @type {(source: string, options: import('terser').MinifyOptions) => Promise<string>} */
async function terser(source, options) {
  const { code = '' } = await minify(source, {
    ecma: 2020,
    compress: { passes: 4 },
    format: { comments: false, wrap_func_args: false },
    ...options,
  });
  return code;
}
