import { median } from 'd3-array';

/** The median time of `work`, after one run to warm up. */
export async function medianMs(work, runs = 15) {
  const timesMs = [];
  for (let run = 0; run <= runs; run++) timesMs.push(await elapsedMs(() => work(run)));
  return median(timesMs.slice(1));
}

export async function elapsedMs(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

export function printFigures(title, figures) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value);
  process.stdout.write(`${title}: ${JSON.stringify(figures, rounded)}\n`);
}
