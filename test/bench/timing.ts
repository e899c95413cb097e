import { median } from 'd3-array';

/** The median time of `work`, after one run to warm up. */
export async function medianMs(work, runs = 15) {
  const timesMs = [];
  for (let run = 0; run <= runs; run++) {
    const startMs = performance.now();
    await work(run);
    timesMs.push(performance.now() - startMs);
  }
  return median(timesMs.slice(1));
}

export function printFigures(title, figures) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value);
  process.stdout.write(`${title}: ${JSON.stringify(figures, rounded)}\n`);
}
