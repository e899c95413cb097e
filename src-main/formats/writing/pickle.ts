// Protocol 3 of Python's pickle (see its `pickletools`), for a dictionary of word lists and float64 matrices.

export interface Matrix {
  columns: number;
  rows: number[][];
}

const op = (codes: string): Buffer => Buffer.from(codes, 'latin1');
const [NONE, FALSE, TRUE, REDUCE, BUILD] = ['N', '\x89', '\x88', 'R', 'b'].map(op);

function integer(value: number, code = 'J'): Buffer {
  const bytes = op(`${code}\0\0\0\0`);
  bytes.writeInt32LE(value, 1);
  return bytes;
}

const sized = (code: string, bytes: Uint8Array): Buffer => Buffer.concat([integer(bytes.length, code), bytes]);
const text = (value: string): Buffer => sized('X', Buffer.from(value));
const tuple = (...items: Buffer[]): Buffer => Buffer.concat([op('('), ...items, op('t')]);
const named = (module: string, name: string): Buffer => op(`c${module}\n${name}\n`);

/** What `maker` returns for `parts`, with `state` set on it. */
const object = (maker: Buffer, parts: Buffer, state: Buffer): Buffer =>
  Buffer.concat([maker, parts, REDUCE, state, BUILD]);

const FLOAT64 = object(
  named('numpy', 'dtype'),
  tuple(text('f8'), FALSE, TRUE),
  tuple(integer(3), text('<'), NONE, NONE, NONE, integer(-1), integer(-1), integer(0)),
);

/** Under NumPy 1's name for the maker, which NumPy 2 reads too. */
function matrix({ columns, rows }: Matrix): Buffer {
  const bytes = sized('B', new Uint8Array(Float64Array.from(rows.flat()).buffer));
  return object(
    named('numpy.core.multiarray', '_reconstruct'),
    tuple(named('numpy', 'ndarray'), tuple(integer(0)), sized('B', op('b'))),
    tuple(integer(1), tuple(integer(rows.length), integer(columns)), FLOAT64, FALSE, bytes),
  );
}

export function pickled(entries: Record<string, string[] | Matrix>): Buffer {
  const items = Object.entries(entries).flatMap(([key, value]) => [
    text(key),
    Array.isArray(value) ? Buffer.concat([op(']('), ...value.map(text), op('e')]) : matrix(value),
  ]);
  return Buffer.concat([op('\x80\x03}('), ...items, op('u.')]);
}
