import { mode, range } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { isComment, numberAt, readTable, type Row, type Table } from './table';

export interface Grid {
  rows: number;
  columns: number;
  values: Float32Array;
}

const [LINE_FEED, RETURN, PLUS, COMMA, MINUS, POINT, ZERO, LETTER_E] = Buffer.from('\n\r+,-.0e');
const LOWER_CASE = 0x20;
const POWERS_OF_TEN = Float64Array.from({ length: 64 }, (_, exponent) => 10 ** exponent);

/** A rectangle of numbers from CSV. */
export function parseGrid(path: string, content: Buffer): Grid {
  const plain = parsePlainGrid(content);
  return plain && !countsUp(plain.values.subarray(0, plain.columns)) ? plain : tableGrid(readTable(path, content));
}

let scratch = new Float32Array(0);

/** The usual file, straight from its bytes: numbers, commas and line ends. It gives up on anything else. */
function parsePlainGrid(text: Buffer): Grid | undefined {
  const end = text.length;
  if (scratch.length < end) scratch = new Float32Array(end);
  const values = scratch;
  let [count, columns, rowStart] = [0, 0, 0];
  for (let at = 0; at < end; at++) {
    const isNegative = text[at] === MINUS;
    if (isNegative) at++;
    const start = at;
    let mantissa = 0;
    let pointAt = -1;
    let code = LINE_FEED;
    for (; at < end; at++) {
      code = text[at];
      if (code >= ZERO && code <= ZERO + 9) mantissa = mantissa * 10 + (code - ZERO);
      else if (code === POINT && pointAt < 0) pointAt = at;
      else break;
    }
    if (at - start === (pointAt < 0 ? 0 : 1)) return undefined;
    let exponent = pointAt < 0 ? 0 : pointAt + 1 - at;
    if ((code | LOWER_CASE) === LETTER_E) {
      // Two signed digits, as NumPy, MATLAB and C write them.
      const [sign, tens, units] = [text[at + 1], text[at + 2] - ZERO, text[at + 3] - ZERO];
      if (!((sign === PLUS || sign === MINUS) && tens >= 0 && tens <= 2 && units >= 0 && units <= 9)) return undefined;
      exponent += (sign === MINUS ? -1 : 1) * (10 * tens + units);
      at += 4;
    }
    const value = exponent < 0 ? mantissa / POWERS_OF_TEN[-exponent] : mantissa * POWERS_OF_TEN[exponent];
    if (!(value < 1e38)) return undefined;
    values[count++] = isNegative ? -value : value;

    if (at < end && text[at] === RETURN) at++;
    else if (at < end - 1 && text[at] === COMMA) continue;
    if (at < end && text[at] !== LINE_FEED) return undefined;
    columns ||= count;
    if (count - rowStart !== columns) return undefined;
    rowStart = count;
  }
  return count > 0 ? { rows: count / columns, columns, values: values.slice(0, count) } : undefined;
}

/** 0, 1, 2, ...: the column and row numbers that pandas writes. */
function countsUp(values: ArrayLike<number | undefined>, shortest = 3): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] !== index) return false;
  return values.length >= shortest;
}

function tableGrid(table: Table): Grid {
  const { path, numberOf } = table;
  const numbersIn = ({ cells }: Row): number => cells.filter((cell) => numberOf(cell) !== undefined).length;
  const numeric = table.rows.filter((row) => numbersIn(row) > 0 && !isComment(row));
  const width = mode(numeric, ({ cells }) => cells.length);
  if (!width) throw new FileError(path, 'there is no table of numbers in it.');
  // A title may hold a number too, but not a row's worth of cells.
  const first = numeric.find((row) => row.cells.length === width || numbersIn(row) === row.cells.length) ?? numeric[0];
  const headings = first.cells.map(numberOf);
  const hasCorner = first.cells[0] === '' && countsUp(headings.slice(1), 2);
  const start = table.rows.indexOf(first) + (hasCorner || countsUp(headings) ? 1 : 0);
  const rows = table.rows.slice(start);
  const firstCells = rows.map(({ cells }) => numberOf(cells[0]));
  const firstColumn = start > 0 && countsUp(firstCells, hasCorner ? 1 : 3) ? 1 : 0;

  const ragged = rows.find(({ cells }) => cells.length !== width);
  if (ragged) {
    const cause = `the table is ragged: line ${ragged.line} has ${ragged.cells.length} values where others have ${width}`;
    throw new FileError(path, `${cause}. Repair or remove the file.`);
  }
  const values = rows.flatMap((row) => range(firstColumn, width).map((column) => numberAt(table, row, column)));
  return { rows: rows.length, columns: width - firstColumn, values: Float32Array.from(values) };
}
