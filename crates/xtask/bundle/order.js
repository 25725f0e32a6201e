// Puts similar wasm functions side by side, where Brotli finds their repeats more cheaply.

/** How much of a function's pull on the next ones is left after each step. */
const MEMORY = 0.7;
/** Below 1, so that the first to come are not all tiny. */
const SIZE_WEIGHT = 0.8;

/**
 * The indexes of `bodies` in a better order. Each next one shares the most rare runs of bytes with those just before it.
 * @param {Buffer[]} bodies
 */
export function orderBySimilarity(bodies) {
  const runs = bodies.map(fourByteRuns);
  /** @type {Map<number, number[]>} */
  const holders = new Map();
  runs.forEach((own, index) => own.forEach((run) => holders.get(run)?.push(index) ?? holders.set(run, [index])));
  const sizes = runs.map((own) => (own.size + 1) ** SIZE_WEIGHT);
  const scores = new Float64Array(bodies.length);
  const left = new Set(bodies.keys());
  const order = [];
  while (left.size) {
    let next = -1;
    for (const index of left) {
      scores[index] *= MEMORY;
      if (next < 0 || scores[index] / sizes[index] > scores[next] / sizes[next]) next = index;
    }
    left.delete(next);
    order.push(next);
    for (const run of runs[next]) {
      const others = holders.get(run) ?? [];
      for (const index of others) scores[index] += 1 / Math.sqrt(others.length);
    }
  }
  return order;
}

/** @param {Buffer} body */
function fourByteRuns(body) {
  return new Set(Array.from({ length: Math.max(0, body.length - 3) }, (_, at) => body.readInt32LE(at)));
}
