const MOST_TABLE_ROWS = 40;

export function printJson(result: object): void {
  const unpackArrays = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
  process.stdout.write(`${JSON.stringify(result, unpackArrays)}\n`);
}

/** Single values as lines, lists and nested counts as tables. */
export function printForPeople(result: object): void {
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined) continue;
    if (!isNested(value)) console.log(`${key}: ${brief(value)}`);
    else if (Object.values(value).some(isNested)) printTable(key, value);
    else if (Array.isArray(value))
      console.log([`${key}:${value.length > 0 ? '' : ' none'}`, ...value.map(brief)].join('\n  '));
    else
      console.log(
        `${key}: ${Object.entries(briefRow(value))
          .map((entry) => entry.join(' '))
          .join(', ')}`,
      );
  }
}

function printTable(title: string, rows: object): void {
  const entries = Object.entries(rows);
  const shown = entries
    .slice(0, MOST_TABLE_ROWS)
    .map(([name, row]) => [name, isNested(row) ? briefRow(row) : brief(row)]);
  console.log(`${title}:`);
  console.table(Object.fromEntries(shown));
  if (entries.length > shown.length) console.log(`${entries.length - shown.length} more; --json prints them all.`);
}

function briefRow(row: object): object {
  const cells = Object.entries(row).filter(([, value]) => value !== undefined && !isNested(value));
  return Object.fromEntries(cells.map(([key, value]) => [key, brief(value)]));
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
}

function brief(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return `${value.byteLength} bytes`;
  return typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;
}
