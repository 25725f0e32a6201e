import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** Each message's id, and the variables that it uses. */
function messages(language) {
  const found = [...read(`locales/${language}/dashboard.ftl`).matchAll(/^([\w-]+) =(.*(?:\n .*)*)/gm)];
  return found.map(([, id, text]) => [id, [...new Set(text.match(/(?<=\$)\w+/g))].sort()]);
}

const files = readdirSync(new URL('../../crates/dashboard/src', import.meta.url), { recursive: true });
const source = files
  .filter((name) => name.endsWith('.rs'))
  .map((name) => read(`crates/dashboard/src/${name}`).replaceAll(/^\s*\/\/.*/gm, ''))
  .join('\n');
const english = Object.fromEntries(messages('en'));

test('French and German have the English messages, with the same variables', () => {
  for (const language of ['fr', 'de']) expect(Object.fromEntries(messages(language))).toEqual(english);
});

test('no message is defined twice', () => {
  for (const language of ['en', 'fr', 'de']) {
    const ids = messages(language).map(([id]) => id);
    expect(ids.filter((id, at) => ids.indexOf(id) !== at)).toEqual([]);
  }
});

test('every message that the code names exists', () => {
  const used = [...source.matchAll(/(?:\bt!\(\s*|\.listed\([\w:]+, )"([\w-]+)"/g)].map(([, id]) => id);
  expect(used.length).toBeGreaterThan(50);
  expect(used.filter((id) => !english[id])).toEqual([]);
});

test('every problem that the pages can meet has a message', () => {
  // The pages never send what leads to these.
  const neverMet = ['body', 'query', 'kind-fixed', 'no-field', 'first-site', 'language', 'cross-site'];
  const server = ['api/src', 'server/src/http/admin'].flatMap((folder) =>
    readdirSync(new URL(`../../crates/${folder}`, import.meta.url), { recursive: true })
      .filter((name) => name.endsWith('.rs'))
      .map((name) => read(`crates/${folder}/${name}`)),
  );
  const all = [source, ...server, read('crates/tools/src/custom/saving.rs')].join('\n');
  const codes = [...all.matchAll(/(?:Problem::new|Error::\w+|refuse)\(\s*"([\w-]+)",/g)].map(([, code]) => code);
  expect(codes.length).toBeGreaterThan(50);
  expect(codes.filter((code) => !english[`problem-${code}`] && !neverMet.includes(code))).toEqual([]);
});

test('every reason that is translated is one that the server gives', () => {
  const folder = new URL('../../crates', import.meta.url);
  const crates = readdirSync(folder, { recursive: true }).filter((name) => /\/src\/.*\.rs$/.test(name));
  const server = crates.map((name) => read(`crates/${name}`).replaceAll('\\"', '"').toLowerCase()).join('\n');
  const reasons = [...read('locales/en/dashboard.ftl').matchAll(/^(reason-[\w-]+) = (.*)/gm)];
  // A sentence is often put together from parts, so its longest run of words stands for it.
  const isGiven = (text) => {
    const words = text.toLowerCase().split(/\{ \$\w+ \}/).sort((a, b) => b.length - a.length)[0].split(' ');
    return server.includes(words.slice(-4).join(' ').replace(/^"/, '').trim());
  };
  expect(reasons.length).toBeGreaterThan(50);
  expect(reasons.filter(([, , text]) => !isGiven(text)).map(([, id]) => id)).toEqual([]);
});
