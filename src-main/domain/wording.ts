export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)} %`;
}

/** The name itself, or else "name (2)", "name (3)" and so on. */
export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As the numbers in files' names are written. */
export function numbered(index: number): string {
  return String(index).padStart(6, '0');
}

export function byteSize(bytes: number): string {
  const thousands = Math.min(4, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  return `${Number((bytes / 1000 ** thousands).toPrecision(2))} ${' kMGT'[thousands]}B`;
}

const MOST_NAMED = 3;

/** As in '"a", "b", "c", 5 more'. */
export function someNames(things: { name: string }[]): string {
  const names = things.slice(0, MOST_NAMED).map(({ name }) => `"${name}"`);
  if (things.length > MOST_NAMED) names.push(`${things.length - MOST_NAMED} more`);
  return names.join(', ');
}
