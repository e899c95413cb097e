import { FileError } from '@main/domain/errors';
import { numberAt, readTable } from './table';

/** A radar's own forward speed from a frame on. */
export interface RadarSpeed {
  frame: number;
  speedMps: number;
}

const FASTEST_MPS = 100;
const MPS_PER_UNIT: [RegExp, number][] = [
  [/km.?h|kph/i, 1 / 3.6],
  [/mph/i, 0.44704],
];

/** A table with the columns "frame" and "speed", which is in m/s unless its heading says km/h or mph. */
export function readSpeedTable(path: string, frameCount: number): RadarSpeed[] {
  const table = readTable(path);
  const columnOf = (cells: string[], name: RegExp): number => cells.findIndex((cell) => name.test(cell));
  const [FRAME, SPEED] = [/^\W*frame/i, /speed|velocity/i];
  const headerAt = table.rows.findIndex(
    ({ cells }) => cells.length > 1 && columnOf(cells, FRAME) >= 0 && columnOf(cells, SPEED) >= 0,
  );
  const rows = table.rows.slice(headerAt + 1);
  if (headerAt < 0 || rows.length === 0) {
    throw new FileError(
      path,
      'this is not a table of speeds. It needs the headings "frame" and "speed", and a row below them.',
    );
  }
  const { cells: headings } = table.rows[headerAt];
  const [frameColumn, speedColumn] = [columnOf(headings, FRAME), columnOf(headings, SPEED)];
  const scale = MPS_PER_UNIT.find(([unit]) => unit.test(headings[speedColumn]))?.[1] ?? 1;
  return rows.map((row) => {
    const [frame, speedMps] = [numberAt(table, row, frameColumn), scale * numberAt(table, row, speedColumn)];
    if (!Number.isInteger(frame) || frame < 0 || frame >= frameCount) {
      throw new FileError(
        path,
        `line ${row.line} names frame ${frame}, but the recording has frames 0 to ${frameCount - 1}.`,
      );
    }
    if (Math.abs(speedMps) > FASTEST_MPS) {
      throw new FileError(
        path,
        `line ${row.line} gives ${speedMps} m/s. If that is km/h or mph, say so in the heading.`,
      );
    }
    return { frame, speedMps };
  });
}
