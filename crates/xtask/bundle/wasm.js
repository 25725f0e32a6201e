// Shrinks a wasm module and its glue together: each names the other's functions, at length and with a hash.
//
// The cards are not split into a later module. `wasm-split` cuts by function name after inlining, so nothing proves
// that the first module never calls the second too early, and a first reply with cards would download more in all.
import { execFileSync } from 'node:child_process';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { bundleGlue } from './minify.js';
import { orderBySimilarity } from './order.js';

const CUSTOM_SECTION = 0;
const IMPORT_SECTION = 2;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;
const HEADER_BYTES = 8;

/**
 * Functions that never run in the widget but that a vtable keeps: the streams behind Leptos's server functions. Short
 * ones stay, since the compiler may have merged them with a twin that does run. The build fails if the pattern finds
 * any other than `known`, so that someone checks it before it becomes a trap.
 * @typedef {{ pattern: RegExp, known: string[] }} NeverRun
 * @type {Record<string, NeverRun | undefined>}
 */
const NEVER_RUN = {
  widget: {
    pattern: /future_to_promise.*wasm_streams/,
    known: [
      'IntoUnderlyingByteSource>::pull',
      'IntoUnderlyingSource>::pull',
      ...['write', 'close', 'abort'].map((method) => `IntoUnderlyingSink>::${method}`),
    ],
  },
};
const SHORT_BYTES = 300;
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.of(0x00, 0x00, 0x0b);

const FEATURES = ['--enable-bulk-memory', '--enable-nontrapping-float-to-int'];
// The stack lies lowest in memory and grows down, so nothing lives in its first kilobyte.
const WASM_OPT = [
  ...[...FEATURES, '--low-memory-unused', '--zero-filled-memory'],
  // Brotli does better with similar functions left whole and side by side, and with repeats left in.
  ...['--skip-pass=merge-similar-functions', '--skip-pass=local-cse'],
  ...['-Oz', '--gufa', '--flatten', '--rereloop', '-Oz', '-Oz', '-Oz'],
  '--strip-debug',
];
const REORDER = [
  ...[...FEATURES, '--optimize-level=2', '--shrink-level=2', '--reorder-functions-by-name'],
  ...['--strip-debug', '--strip-producers', '--strip-target-features'],
];

/**
 * Turns wasm-bindgen's `${from}.js` and `${from}_bg.wasm` into `${to}.js` and `${to}.wasm`.
 * @type {(from: string, to: string, entry: string) => Promise<void>}
 */
export async function shrinkModule(from, to, entry) {
  const name = basename(to);
  const { code, names } = await bundleGlue(`${from}.js`, `${name}.wasm`, entry);
  await writeFile(`${to}.js`, code);
  await writeFile(`${to}.wasm`, rewrite(await readFile(`${from}_bg.wasm`), names, NEVER_RUN[name]));
  /** @param {string[]} passes */
  const optimise = (passes) => execFileSync('wasm-opt', [...passes, `${to}.wasm`, '-o', `${to}.wasm`], { stdio: 'inherit' });
  optimise(WASM_OPT);
  await appendFile(`${to}.wasm`, namesInBestOrder(await readFile(`${to}.wasm`)));
  optimise(REORDER);
}

/**
 * A name section that calls each function by its place in the wanted order, so that wasm-opt does the moving.
 * @param {Buffer<ArrayBuffer>} wasm
 */
function namesInBestOrder(wasm) {
  const code = new Reader(sections(wasm).find(({ id }) => id === CODE_SECTION)?.content ?? Buffer.of(0));
  const order = orderBySimilarity(Array.from({ length: code.number() }, () => code.bytes(code.number())));
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).length;
  const names = order.flatMap((_, index) => [
    encodeNumber(imported + index),
    encodeName(`f${String(order.indexOf(index)).padStart(6, '0')}`),
  ]);
  const functions = encodeSection(FUNCTION_NAMES, Buffer.concat([encodeNumber(order.length), ...names]));
  return encodeSection(CUSTOM_SECTION, Buffer.concat([encodeName('name'), functions]));
}

/** @param {Buffer} wasm */
function sections(wasm) {
  const reader = new Reader(wasm.subarray(HEADER_BYTES));
  const all = [];
  while (!reader.isAtEnd) all.push({ id: reader.number(), content: reader.bytes(reader.number()) });
  return all;
}

/**
 * Gives imports and exports the glue's short names, and drops what nothing calls.
 * @type {(wasm: Buffer<ArrayBuffer>, names: Map<string, string>, neverRun?: NeverRun) => Buffer}
 */
function rewrite(wasm, names, neverRun) {
  /** @param {string} name */
  const short = (name) => encodeName(names.get(name) ?? name);
  const module = new WebAssembly.Module(wasm);
  const [functions, imported] = [functionNames(module), WebAssembly.Module.imports(module).length];
  /** @type {Record<number, (reader: Reader, index: number) => Buffer[] | undefined>} */
  const entries = {
    // wasm-bindgen imports only functions, each with a kind and a type index, as an export has.
    [IMPORT_SECTION]: (reader) => [short(reader.name()), short(reader.name()), reader.kindAndIndex()],
    [EXPORT_SECTION]: (reader) => {
      const [name, target] = [reader.name(), reader.kindAndIndex()];
      return names.has(name) || !/^(__wb|wasm_bindgen|intounderlying)/.test(name) ? [short(name), target] : undefined;
    },
    [CODE_SECTION]: (reader, index) => {
      const body = reader.bytes(reader.number());
      const kept = body.length > SHORT_BYTES && neverRuns(functions.get(imported + index), neverRun) ? TRAP : body;
      return [encodeNumber(kept.length), kept];
    },
  };
  const rewritten = sections(wasm).map(({ id, content }) => {
    if (!entries[id]) return encodeSection(id, content);
    const section = new Reader(content);
    const all = Array.from({ length: section.number() }, (_, index) => entries[id](section, index));
    const kept = all.filter((entry) => entry !== undefined);
    return encodeSection(id, Buffer.concat([encodeNumber(kept.length), ...kept.flat()]));
  });
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...rewritten]);
}

/** @type {(name: string, neverRun?: NeverRun) => boolean} */
function neverRuns(name, neverRun) {
  if (!neverRun?.pattern.test(name)) return false;
  if (neverRun.known.some((known) => name.includes(known))) return true;
  throw new Error(`NEVER_RUN in bundle/wasm.js matches a new function. If it never runs, list it there: ${name}`);
}

/** @param {WebAssembly.Module} module */
function functionNames(module) {
  const reader = new Reader(Buffer.from(WebAssembly.Module.customSections(module, 'name')[0] ?? []));
  while (!reader.isAtEnd) {
    const [id, part] = [reader.number(), new Reader(reader.bytes(reader.number()))];
    if (id === FUNCTION_NAMES)
      return new Map(Array.from({ length: part.number() }, () => [part.number(), part.name()]));
  }
  return new Map();
}

class Reader {
  #buffer;
  #at = 0;

  /** @param {Buffer} buffer */
  constructor(buffer) {
    this.#buffer = buffer;
  }

  get isAtEnd() {
    return this.#at >= this.#buffer.length;
  }

  /** @param {number} count */
  bytes(count) {
    return this.#buffer.subarray(this.#at, (this.#at += count));
  }

  /**
   * An unsigned LEB128.
   * @returns {number}
   */
  number() {
    const [byte] = this.bytes(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  name() {
    return this.bytes(this.number()).toString();
  }

  kindAndIndex() {
    return Buffer.concat([this.bytes(1), encodeNumber(this.number())]);
  }
}

/** @type {(number: number) => Buffer} */
function encodeNumber(number) {
  return number < 128 ? Buffer.of(number) : Buffer.of((number % 128) + 128, ...encodeNumber(number >>> 7));
}

/** @type {(id: number, content: Buffer) => Buffer} */
function encodeSection(id, content) {
  return Buffer.concat([encodeNumber(id), encodeNumber(content.length), content]);
}

/** @param {string} name */
function encodeName(name) {
  return Buffer.concat([encodeNumber(Buffer.byteLength(name)), Buffer.from(name)]);
}
