// The licences that a dependency may have.
import satisfies from 'spdx-satisfies';

/** Each asks for a notice at most, and MPL-2.0 also for the source of its own files. The first that fits is ours. */
export const SHIPPED = [
  ...['MIT', 'Apache-2.0', 'ISC', 'BSD-2-Clause', 'BSD-3-Clause', 'Zlib', 'BSL-1.0', 'MIT-0', '0BSD', 'CC0-1.0'],
  ...['Unlicense', 'Unicode-3.0', 'CDLA-Permissive-2.0', 'MPL-2.0'],
];

/** For what only builds or tests Aisle. CC-BY-SA-4.0 is the CommonMark specification's, which tests only read. */
export const TOOLING = [...SHIPPED, 'BlueOak-1.0.0', 'CC-BY-3.0', 'CC-BY-SA-4.0', 'Python-2.0'];

/** @type {(expression: string | undefined, allowed: string[]) => boolean} */
export function isAllowed(expression, allowed) {
  try {
    return satisfies(expression ?? '', allowed);
  } catch {
    // It is missing, or not SPDX.
    return false;
  }
}
