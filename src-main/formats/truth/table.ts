import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { FileError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import { unixTimeS } from '../camera/pairing';
import { numberAt, readTable, type Row, type Table } from '../tables/table';
import { findColumns, type Columns, type Field } from './columns';
import { isOnEarth, type Fix, type TruthLog } from './log';
import { clockTimeS, DATE_EXAMPLE, dateTimeS, DAY_S, epochDayOf, splitSlashed } from './times';

const NOTHING = /^(|-|nan|na|n\/a|#n\/a|null|none|<na>|nat)$/i;

/** Rows of a time or frame, a target, and a range or position. */
export function readTruthTable(path: string): TruthLog {
  const table = readTable(path);
  const { header, columns } = findColumns(table);
  const tracks = new Map<string, Fix[]>();
  let clock: TruthLog['clock'] | undefined;
  let [placeless, originS] = [0, -Infinity];
  const slashedDays = new Set<string>();
  for (const [index, row] of table.rows.entries()) {
    if (row.line <= header.line || row.cells.join() === header.cells.join()) continue;
    if (table.rows[index - 1] === header && !/\d/.test(row.cells.join(''))) {
      requireUsualUnits(table, row);
      continue;
    }
    if (row.cells.length > header.cells.length)
      throw new FileError(
        path,
        `line ${row.line} has ${row.cells.length} cells under ${header.cells.length} headings.`,
      );
    const cells = cellsOf(table, row, columns);
    const place = placeOf(cells, columns);
    if (!place) {
      placeless++;
      continue;
    }
    const [own, at] = timeOf(cells, columns, slashedDays);
    // A stamp is cut to whole seconds, so the latest origin is the true one.
    if (own === 'seconds') originS = Math.max(originS, (dateTimeS(cells.text('stamp')) ?? -Infinity) - at);
    if (own !== (clock ??= own)) throw cells.refuse('counts time in another way than the lines above it');
    const name = cells.text('track') || '1';
    const fixes = tracks.get(name) ?? [];
    fixes.push({ at, ...place });
    tracks.set(name, fixes);
  }
  if (!clock) throw new FileError(path, 'no row under its headings has a range or a position.');
  const fixes = [...tracks.values()].flat();
  const epochDay = clock === 'seconds' ? epochDayOf(fixes.map(({ at }) => at)) : undefined;
  if (epochDay !== undefined || Number.isFinite(originS)) {
    clock = 'unix';
    for (const fix of fixes) fix.at = epochDay === undefined ? fix.at + originS : (fix.at - epochDay) * DAY_S;
  }
  return { clock, tracks, warnings: placeless > 0 ? [`Left out ${counted(placeless, 'row')} with no place.`] : [] };
}

/** A row of units may stand under the headings. */
function requireUsualUnits({ path }: Table, { line, cells }: Row): void {
  const odd = cells.find((cell) => !/^[[(]?(|-|s|m|m\/s|deg|°|db|utc)[\])]?$/i.test(cell));
  if (odd !== undefined)
    throw new FileError(path, `line ${line} holds "${odd.slice(0, 40)}". Put a unit in its heading, as in "range_km".`);
}

interface Cells {
  text(field: Field): string;
  /** In SI units and degrees. */
  number(field: Field): number | undefined;
  refuse(cause: string): FileError;
}

function cellsOf(table: Table, row: Row, columns: Columns): Cells {
  const text = (field: Field): string => row.cells[columns[field]?.index ?? -1] ?? '';
  return {
    text,
    number(field) {
      const column = columns[field];
      return column && !NOTHING.test(text(field)) ? column.scale * numberAt(table, row, column.index) : undefined;
    },
    refuse: (cause) => new FileError(table.path, `line ${row.line} ${cause}.`),
  };
}

function timeOf(
  { text, number, refuse }: Cells,
  columns: Columns,
  slashedDays: Set<string>,
): [TruthLog['clock'], number] {
  if (columns.frame) {
    const frame = number('frame') ?? NaN;
    if (Number.isInteger(frame) && frame >= 0) return ['frames', frame];
    throw refuse(`has frame "${text('frame')}", where a whole number from 0 is needed`);
  }
  const field = NOTHING.test(text('sent')) ? 'time' : 'sent';
  const written = `${text('date')} ${text(field)}`.trim();
  const dateS = dateTimeS(written) ?? dateTimeS(text(field));
  if (dateS !== undefined) return ['unix', dateS];
  // The order of day and month need not be known in a table of one day.
  const slashed = splitSlashed(written);
  const clockS = clockTimeS(slashed && slashedDays.add(slashed.day).size === 1 ? slashed.clock : written);
  if (clockS !== undefined) return ['day', clockS];
  const value = text(field).includes(':') ? undefined : number(field);
  if (value === undefined)
    throw refuse(`has the time "${written.slice(0, 40)}". Give seconds, Unix time, or a date as ${DATE_EXAMPLE}`);
  const unixS = unixTimeS(value);
  return unixS === undefined ? ['seconds', value] : ['unix', unixS];
}

function placeOf({ number, refuse }: Cells, columns: Columns): Omit<Fix, 'at'> | undefined {
  const snrDb = number('snr');
  // Beside a position, a "distance" may be from a drone's home, so a range counts only where there is none.
  if (!columns.latitude || !columns.longitude) {
    const rangeM = number('range');
    if (rangeM !== undefined && rangeM < 0) throw refuse('has a negative range');
    return rangeM === undefined
      ? undefined
      : { rangeM, velocityMps: number('velocity'), azimuthDeg: number('azimuth'), snrDb };
  }
  const [latitudeDeg, longitudeDeg] = [number('latitude'), number('longitude')];
  // A receiver with no fix writes zeros.
  if (latitudeDeg === undefined || longitudeDeg === undefined || (latitudeDeg === 0 && longitudeDeg === 0))
    return undefined;
  const position = { latitudeDeg, longitudeDeg, heightM: number('height') ?? number('pressureHeight') };
  if (!isOnEarth(position)) throw refuse('has a latitude or longitude out of bounds. Give decimal degrees');
  const courseDeg = number('course');
  const speedMps = courseDeg === undefined ? undefined : number('velocity');
  if (courseDeg === undefined || speedMps === undefined) return { position, snrDb };
  const courseRad = courseDeg / DEGREES_PER_RADIAN;
  return {
    position,
    snrDb,
    motionMps: [speedMps * Math.sin(courseRad), speedMps * Math.cos(courseRad), number('climb') ?? 0],
  };
}
