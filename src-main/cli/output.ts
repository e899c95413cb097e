import Table from 'cli-table3';

const MOST_TABLE_ROWS = 40;

export function asJson(result: object): string {
  return JSON.stringify(result, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value,
  );
}

/** Single values as lines, lists and nested counts as tables. */
export function forPeople(result: object): string {
  const shown = Object.entries(result).filter(([, value]) => value !== undefined);
  return shown.map(([key, value]) => `${key}:${describe(value)}`).join('\n');
}

function describe(value: unknown): string {
  if (!isNested(value)) return ` ${brief(value)}`;
  const items = Object.values(value);
  if (items.length === 0) return ' none';
  if (items.every(isNested)) return `\n${tabulate(value)}`;
  if (!Array.isArray(value)) return `\n${forPeople(value)}`.replaceAll('\n', '\n  ');
  return items.map((item) => `${typeof item === 'number' ? ' ' : '\n  '}${brief(item)}`).join('');
}

function tabulate(rows: object): string {
  const all = Object.entries(rows).map(([name, row]) => (Array.isArray(rows) ? row : { '': name, ...row }));
  const shown = all.slice(0, MOST_TABLE_ROWS) as Record<string, unknown>[];
  const isPlain = (value: unknown): boolean => value !== undefined && value !== null && !isNested(value);
  const head = [...new Set(shown.flatMap((row) => Object.keys(row).filter((key) => isPlain(row[key]))))];
  const table = new Table({
    head: head.map(brief),
    colAligns: head.map((key) => (shown.some((row) => typeof row[key] === 'number') ? 'right' : 'left')),
    style: { head: [], border: [], compact: true },
  });
  table.push(...shown.map((row) => head.map((key) => (isPlain(row[key]) ? brief(row[key]) : ''))));
  const rest = all.length > shown.length ? `\n${all.length - shown.length} more; --json prints them all.` : '';
  return head.length > 0 ? table.toString() + rest : `${all.length}; --json prints them.`;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
}

/** Control characters in a name or a note would be commands to the terminal. */
function brief(value: unknown): string {
  if (ArrayBuffer.isView(value)) return `${value.byteLength} bytes`;
  if (typeof value === 'number' && !Number.isInteger(value)) return String(Number(value.toPrecision(5)));
  return String(value ?? 'none').replace(/\p{Cc}/gu, ' ');
}
