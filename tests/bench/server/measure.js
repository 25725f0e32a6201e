// What the server's scenarios share.
import { readFile } from 'node:fs/promises';
import { hasPostgres, scratchDatabase } from '../../support/postgres.js';

/** With AISLE_TEST_DATABASE_URL, the servers that `work` starts use a new schema there, and not SQLite. */
export async function onEmptyDatabase(work) {
  if (!hasPostgres) return work();
  const database = scratchDatabase();
  Object.assign(process.env, database.env);
  await work().finally(database.drop);
}

/** Milliseconds that `work` takes. */
export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const spread = (times) =>
  `median ${percentile(times, 0.5).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`;

/** The most memory that a process has held, in MB. Linux only. */
export async function peakMemory(pid) {
  return Math.round(/VmHWM:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
}

/** The processor time that a process has used, which other work on the machine hardly changes. Linux only. */
export async function cpuSeconds(pid) {
  const fields = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(') ').at(-1).split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}
