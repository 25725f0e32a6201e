// Checks the types of the PHP in the current folder with DEVSENSE's language server, installed in the given folder.
// Its own command, phpy, waits for a "loaded" notification that does not always come, and succeeds whatever it finds.
import { spawn } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

/** @typedef {{ message: string, range: { start: { line: number } } }} Diagnostic */

const TIME_LIMIT_MS = 180_000;

const modules = join(process.argv[2], 'node_modules');
const rpc = createRequire(join(modules, 'index.js'))('./vscode-jsonrpc/node');
const program = join(modules, `devsense-php-ls-${process.platform}-${process.arch}/dist/devsense.php.ls`);
// This is all that its install script does.
chmodSync(program, 0o755);
const server = spawn(program, [], { stdio: ['pipe', 'pipe', 'inherit'] });
process.on('exit', () => server.kill('SIGKILL'));
setTimeout(() => {
  throw new Error('The type checker never reported the mistake in types/mistake.php.');
}, TIME_LIMIT_MS);

const connection = rpc.createMessageConnection(server.stdout, server.stdin);
let isLoading = false;
connection.onNotification('devsense/loadStatus', (/** @type {Record<string, unknown>} */ status) => {
  isLoading = Boolean(status.isLoadPending || status.pendingParse || status.pendingAnalysis);
});
connection.listen();
await connection.sendRequest('initialize', {
  processId: process.pid,
  rootUri: pathToFileURL('.').href,
  capabilities: {},
  initializationOptions: {
    clientFeatures: ['devsense/loadStatus'],
    'files.associations': { '*.php': 'php' },
    'php.cache.enableOnlineCache': false,
    'php.problems.scope': 'all',
    'php.stubs': ['all'],
    'php.version': '8.2',
    'phpTools.language': 'en',
  },
});

async function findings() {
  /** @type {{ uri: string, diagnostics: Diagnostic[] }[]} */
  const files = await connection.sendRequest(new rpc.RequestType('workspace/diagnostics'), null);
  const lines = files.flatMap(({ uri, diagnostics }) =>
    diagnostics.map(({ range, message }) => `${uri}:${range.start.line + 1}: ${message}`),
  );
  return lines.sort().join('\n');
}

// It has finished once it reports the known mistake, and nothing changes any more.
let [before, report] = ['', ''];
while (isLoading || report !== before || !/mistake\.php.*type int/.test(report)) {
  await sleep(1000);
  [before, report] = [report, await findings()];
}
const faults = report.split('\n').filter((line) => /\/aisle-chat\//.test(line) && !/compiler optimization/.test(line));
for (const fault of faults) console.error(fault);
process.exit(faults.length ? 1 : 0);
