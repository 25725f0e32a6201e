import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.tools', 'aisle-data', 'dist', 'lib', 'target', 'test-results'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['public/**', 'crates/{server,shops}/**', 'docs/examples/shop/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['public/aisle.js'],
    languageOptions: {
      sourceType: 'script',
      globals: Object.fromEntries(
        ['FILES', 'FOLDER', 'IS_MODULE', 'LABELS', 'PRESET', 'STYLE'].map((name) => [`AISLE_${name}`, 'readonly']),
      ),
    },
  },
  { files: ['*.js', 'crates/xtask/**', 'docs/examples/{ai-sdk,orders}/**'], languageOptions: { globals: globals.nodeBuiltin } },
  {
    // Tests run in Node and hand functions to the page.
    files: ['tests/**'],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
    // Playwright spells a fixture that needs no other as `({}, use)`.
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  {
    // The peers' pages get two globals from the benchmark's storefront.
    files: ['tests/bench/peers/pages/*.{js,jsx}'],
    languageOptions: {
      globals: { panel: 'readonly', setup: 'readonly' },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    // This rule does not see a component's use in JSX.
    rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^[A-Z]' }] },
  },
];
