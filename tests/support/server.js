// The real `aisle serve`, on a free port with an empty database.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const BINARY = process.env.AISLE_BIN ?? new URL('../../target/debug/aisle', import.meta.url).pathname;
export const OWNER = { email: 'owner@shop.example', name: 'Owner', password: 'a long enough password' };

export const serve = (...flags) => serveWith({ flags });

/** `data` names a folder to reuse, which is then left in place. Tests come from one address, so limits are off. */
export async function serveWith(options = {}) {
  const { flags = [], env = {}, data, hasRateLimits = false, keepsLog = false, binary = BINARY } = options;
  const folder = data ?? (await mkdtemp(join(tmpdir(), 'aisle-')));
  const limits = hasRateLimits ? [] : ['--no-rate-limits'];
  const child = spawn(binary, ['serve', '--port', '0', '--data', folder, ...limits, ...flags], {
    stdio: ['ignore', 'pipe', keepsLog ? 'pipe' : 'inherit'],
    // Only a test of search by meaning pays for its model.
    env: { ...process.env, AISLE_SEARCH_MODEL: 'off', ...env },
  });
  let logged = '';
  child.stderr?.on('data', (more) => (logged += more));
  const exited = once(child, 'exit');
  const printed = await new Promise((resolve, reject) => {
    let text = '';
    child.stdout.on('data', (more) => (text += more).includes('</script>') && resolve(text));
    exited.then(() => reject(new Error(`aisle serve ended: ${text}`)), reject);
  });
  const url = `http://${/(?:Shop: http:\/\/|Listening on )([^\s/]+)/.exec(printed)[1]}`;
  const setupLink = /\S+\/welcome#\S+/.exec(printed)?.[0];
  const stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    const [code] = await exited;
    if (!data) await rm(folder, { recursive: true });
    return code;
  };
  const log = () => logged;
  return { url, printed, log, setupLink, data: folder, pid: child.pid, stop, owner: () => owner(url, setupLink) };
}

/** Creates the owner or signs them in. Returns `api(method, path, body)`; a relative path is under the first site. */
async function owner(url, setupLink) {
  const post = (path, body) => fetch(url + path, { method: 'POST', body: JSON.stringify(body) });
  let answer = await post('/api/links/redeem', { ...OWNER, token: setupLink?.split('#')[1] ?? '' });
  if (!answer.ok) answer = await post('/api/session', OWNER);
  const cookie = answer.headers.get('set-cookie').split(';')[0];
  const api = async (method, path, body) => {
    const address = new URL(path, `${url}/api/sites/default/`);
    const response = await fetch(address, { method, headers: { cookie }, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  };
  return Object.assign(api, { cookie });
}
